package main

import (
	"context"
	"fmt"
	"strings"
)

// postgresCommunities share the load on PostgreSQL, where one board's settlements go in single file.
const postgresCommunities = 16

// A serverUnderTest is one server's way of doing each kind of work.
type serverUnderTest struct {
	name      string
	workloads []workload
	// measured holds each workload's rounds.
	measured [kinds][]measurement
}

// load has every server do each kind of work in turn, so that all meet the same noise.
func (b *bench) load(ctx context.Context) error {
	var sites []*site
	var contenders []*serverUnderTest
	for _, d := range b.databases() {
		communities := map[bool]int{true: 1, false: postgresCommunities}[d == ""]
		s, err := b.populated(ctx, d, communities, b.Players/communities)
		if err != nil {
			return err
		}
		defer s.close()
		sites, contenders = append(sites, s), append(contenders, &serverUnderTest{name: d.String(), workloads: s.workloads()})
	}
	var rival *serverUnderTest
	if b.Nakama != "" {
		n, err := b.enterNakama()
		if err != nil {
			return fmt.Errorf("nakama: %w", err)
		}
		rival = &serverUnderTest{name: "Nakama", workloads: n.workloads()}
		contenders = append(contenders, rival)
	}
	for turn := range b.Rounds * kinds {
		for _, c := range contenders {
			w := c.workloads[turn%kinds]
			m, err := b.measure(ctx, w, b.Connections)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", c.name, w.name, err)
			}
			c.measured[turn%kinds] = append(c.measured[turn%kinds], m)
		}
	}
	b.compare(contenders, rival)
	for _, s := range sites {
		if err := b.drawAndOverload(ctx, s); err != nil {
			return err
		}
		if err := b.audit(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) compare(contenders []*serverUnderTest, rival *serverUnderTest) {
	b.row("\n%d players\tserver\ta second\tp50 ms\tp99 ms\tits processor, µs each\ttimes Nakama, by round", b.Players)
	for kind := range kinds {
		for _, c := range contenders {
			var ratios []float64
			for round := 0; rival != nil && c != rival && round < b.Rounds; round++ {
				ratios = append(ratios, c.measured[kind][round].rate()/rival.measured[kind][round].rate())
			}
			m := middle(c.measured[kind])
			b.row("%s\t%s\t%.0f\t%.1f\t%.1f\t%s\t%s", c.workloads[kind].name,
				c.name, m.rate(), m.percentile(50), m.percentile(99), m.cost(),
				strings.Trim(fmt.Sprintf("%.1f", ratios), "[]"))
		}
	}
}

// drawAndOverload draws pictures, and then offers ten times the settlements that the site can take.
func (b *bench) drawAndOverload(ctx context.Context, s *site) error {
	b.row("\non %s\t", s.program.database)
	b.row("memory\t%d MiB empty, %d MiB at most under that load", s.emptyMiB, s.mebibytes("VmHWM"))
	picture, err := b.measure(ctx, workload{name: "picture", request: s.picture}, 1)
	if err != nil {
		return err
	}
	b.row("a board's picture, 25 rows\t%.1f ms", picture.percentile(50))
	return b.overload(ctx, s)
}
