package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// A workload is one kind of request, which checks its own answer.
type workload struct {
	name    string
	request func() error
	// background, if set, runs backgroundRate times a second meanwhile.
	background func() error
	// server, if set, is ours, and can be looked into.
	server *server
}

const backgroundRate = 100

// The kinds of load.
const (
	topTen = iota
	aroundOne
	aroundWhileSettling
	settlement
	kinds
)

func workloads(top, around, settle func() error) []workload {
	return []workload{
		topTen:              {name: "top 10", request: top},
		aroundOne:           {name: "around one player", request: around},
		aroundWhileSettling: {name: fmt.Sprintf("the same, while %d a second settle", backgroundRate), request: around, background: settle},
		settlement:          {name: "settlement", request: settle},
	}
}

// A measurement holds every request's latency, the shortest first.
type measurement struct {
	latencies []time.Duration
	elapsed   time.Duration
	// processor is the server's own time, or zero if that is unknown.
	processor time.Duration
}

func middle(rounds []measurement) measurement {
	return slices.SortedFunc(slices.Values(rounds), func(a, b measurement) int {
		return cmp.Compare(a.rate(), b.rate())
	})[len(rounds)/2]
}

func (m measurement) cost() string {
	if m.processor == 0 {
		return ""
	}
	return fmt.Sprint(m.processor.Microseconds() / int64(len(m.latencies)))
}

func (m measurement) rate() float64 { return float64(len(m.latencies)) / m.elapsed.Seconds() }

// percentile is in milliseconds.
func (m measurement) percentile(p int) float64 {
	if len(m.latencies) == 0 {
		return math.NaN()
	}
	return m.latencies[(len(m.latencies)-1)*p/100].Seconds() * 1000
}

// measure keeps every connection busy for the duration. A request under way at
// the end is waited for, so that each one sent is counted.
func (b *bench) measure(ctx context.Context, w workload, connections int) (measurement, error) {
	timed, cancel := context.WithTimeout(ctx, b.Duration)
	defer cancel()
	group, running := errgroup.WithContext(timed)
	if w.background != nil {
		group.Go(func() error { return pace(running, group, w.background) })
	}
	if w.server != nil && b.Profiles != "" {
		group.Go(func() error { return w.server.profile(b.Profiles, w.name, b.Duration) })
	}
	start, used, latencies := time.Now(), w.server.processor(), make([][]time.Duration, connections)
	for i := range latencies {
		group.Go(func() error {
			for len(latencies[i]) == 0 || running.Err() == nil {
				sent := time.Now()
				if err := w.request(); err != nil {
					return err
				}
				latencies[i] = append(latencies[i], time.Since(sent))
			}
			return nil
		})
	}
	err := errors.Join(group.Wait(), ctx.Err())
	m := measurement{slices.Concat(latencies...), time.Since(start), w.server.processor() - used}
	slices.Sort(m.latencies)
	return m, err
}

// pace starts requests on schedule, however long the earlier ones take.
func pace(ctx context.Context, group *errgroup.Group, request func() error) error {
	for next := time.Now(); ; next = next.Add(time.Second / backgroundRate) {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
			group.Go(request)
		}
	}
}
