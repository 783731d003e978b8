package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
)

const batchSize = 100

// batches has one connection send results in batches, in turn with all the connections sending them singly.
func (b *bench) batches(ctx context.Context, d database) error {
	s, err := b.populated(ctx, d, 1, b.Players)
	if err != nil {
		return err
	}
	defer s.close()
	var singly, together []measurement
	var ratios []float64
	for range b.Rounds {
		one, err := b.measure(ctx, workload{name: "singly", request: s.settle, server: &s.server}, b.Connections)
		if err != nil {
			return err
		}
		many, err := b.measure(ctx, workload{name: "batches", request: s.settleBatch, server: &s.server}, 1)
		if err != nil {
			return err
		}
		singly, together, ratios = append(singly, one), append(together, many), append(ratios, batchSize*many.rate()/one.rate())
	}
	one, many := middle(singly), middle(together)
	b.row("\n%d players on %s\tresults a second\tp50 ms\tits processor, µs a request", b.Players, d)
	b.row("singly, on %d connections\t%.0f\t%.1f\t%s", b.Connections, one.rate(), one.percentile(50), one.cost())
	b.row("in batches of %d, on one\t%.0f\t%.1f\t%s", batchSize, batchSize*many.rate(), many.percentile(50), many.cost())
	b.row("times as fast, by round\t%s", strings.Trim(fmt.Sprintf("%.2f", ratios), "[]"))
	return b.audit(ctx, s)
}

// settleBatch leaves its answer to the audit, which counts the results.
func (s *site) settleBatch() error {
	games := make([]string, batchSize)
	for i := range games {
		games[i] = s.randomGame()
	}
	_, err := s.send(http.MethodPost, boardPath(0)+"/results/batch", `{"results":[`+strings.Join(games, ",")+`]}`, http.StatusCreated)
	if err == nil {
		s.results.Add(batchSize)
	}
	return err
}
