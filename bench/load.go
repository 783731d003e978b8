package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// A workload is one kind of request, which checks its own answer.
type workload struct {
	name    string
	request func() error
	// beside, if set, runs besideRate times a second meanwhile.
	beside func() error
}

const besideRate = 100

// A measurement holds every request's latency, the shortest first.
type measurement struct {
	latencies []time.Duration
	elapsed   time.Duration
}

func (m measurement) rate() float64 { return float64(len(m.latencies)) / m.elapsed.Seconds() }

// percentile is in milliseconds.
func (m measurement) percentile(p int) float64 {
	return m.latencies[(len(m.latencies)-1)*p/100].Seconds() * 1000
}

// measure keeps every connection busy for the duration. A request under way at
// the end is waited for, so that each one sent is counted.
func (w workload) measure(ctx context.Context, o options) (measurement, error) {
	timed, cancel := context.WithTimeout(ctx, o.Duration)
	defer cancel()
	group, running := errgroup.WithContext(timed)
	if w.beside != nil {
		group.Go(func() error { return pace(running, group, w.beside) })
	}
	start, latencies := time.Now(), make([][]time.Duration, o.Connections)
	for i := range latencies {
		group.Go(func() error {
			for running.Err() == nil {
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
	m := measurement{slices.Concat(latencies...), time.Since(start)}
	slices.Sort(m.latencies)
	if err == nil && len(m.latencies) == 0 {
		err = errors.New("no request was sent")
	}
	return m, err
}

// pace starts requests on schedule, however long the earlier ones take.
func pace(ctx context.Context, group *errgroup.Group, request func() error) error {
	for next := time.Now(); ; next = next.Add(time.Second / besideRate) {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
			group.Go(request)
		}
	}
}
