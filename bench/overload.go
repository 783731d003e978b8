package main

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

// floodConnections is about twice as many as may wait for the database.
const floodConnections = 2 * db.MaxUnderWay

// overload offers ten times the settlements that a site can take, or as many as this
// machine can send, and requires that each is stored or refused, and that the site recovers.
func (b *bench) overload(ctx context.Context, s *site) error {
	settling := workload{name: "overload", request: s.settle}
	before, err := b.measure(ctx, settling, b.Connections)
	if err != nil {
		return err
	}
	pause := time.Duration(float64(time.Second) * (floodConnections - db.MaxUnderWay) / (9 * before.rate()))
	var mu sync.Mutex
	var refusals measurement
	flood, err := b.measure(ctx, workload{name: "overload", request: func() error {
		sent := time.Now()
		err := s.settle()
		if !errors.Is(err, errBusy) {
			return err
		}
		mu.Lock()
		refusals.latencies = append(refusals.latencies, time.Since(sent))
		mu.Unlock()
		time.Sleep(pause - time.Since(sent))
		return nil
	}}, floodConnections)
	if err != nil {
		return err
	}
	s.idle.closeAll()
	after, err := b.measure(ctx, settling, b.Connections)
	slices.Sort(refusals.latencies)
	stored := float64(len(flood.latencies)-len(refusals.latencies)) / flood.elapsed.Seconds()
	b.row("overload\t%.0f a second offered, %.0f stored; refused in %.0f ms (p99 %.0f); %d MiB at most; %.0f a second before, %.0f after",
		flood.rate(), stored, refusals.percentile(50), refusals.percentile(99), s.mebibytes("VmHWM"), before.rate(), after.rate())
	return err
}
