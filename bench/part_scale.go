package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	smallBoard = 5000
	// playersPerCommunity makes 1,000 communities stand beside a board of a million.
	playersPerCommunity = 1000
	pageTarget          = 50 * time.Millisecond
)

// scale compares a small board with a very large one, on which everyone has played, and opens every page beside that.
func (b *bench) scale(ctx context.Context, d database) error {
	var sites [2]*site
	for i, players := range []int{min(smallBoard, b.Large), b.Large} {
		s, err := b.populated(ctx, d, 1, players)
		if err != nil {
			return err
		}
		defer s.close()
		if err := s.readEveryRow(); err != nil {
			return err
		}
		sites[i] = s
	}
	b.row("\na second on %s\t%d players\t%d\ttimes dearer", d, sites[0].players, sites[1].players)
	for _, kind := range []int{topTen, aroundOne, settlement} {
		var rounds [2][]measurement
		for turn := range 2 * b.Rounds {
			m, err := b.measure(ctx, sites[turn%2].workloads()[kind], b.Connections)
			if err != nil {
				return err
			}
			rounds[turn%2] = append(rounds[turn%2], m)
		}
		small, large := middle(rounds[0]).rate(), middle(rounds[1]).rate()
		b.row("%s\t%.0f\t%.0f\t%.2f", sites[0].workloads()[kind].name, small, large, small/large)
	}
	if err := b.pages(ctx, sites[1]); err != nil {
		return err
	}
	return b.audit(ctx, sites[1])
}

// readEveryRow brings a board's members into memory, as a few seconds of reading do.
func (s *site) readEveryRow() error {
	_, err := s.send(http.MethodGet, boardPath(0)+"/standings/export", "", http.StatusOK)
	return err
}

// pages opens each page as the operator. It lists the slowest, and all that miss the target.
func (b *bench) pages(ctx context.Context, s *site) error {
	for n := range b.Large / playersPerCommunity {
		if _, err := s.send(http.MethodPost, "/api/v1/communities",
			fmt.Sprintf(`{"slug":"club-%d","name":"Club %[1]d"}`, n), http.StatusCreated); err != nil {
			return err
		}
	}
	browser, err := signUp(ctx, s)
	if err != nil {
		return err
	}
	type timing struct {
		path string
		took time.Duration
	}
	var timings []timing
	for _, path := range pagePaths(s.players) {
		var tries [3]time.Duration
		for i := range tries {
			sent := time.Now()
			if err := browser.open(path); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			tries[i] = time.Since(sent)
		}
		slices.Sort(tries[:])
		timings = append(timings, timing{path, tries[1]})
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(b.took, a.took) })
	b.row("\nthe slowest of %d pages\tms", len(timings))
	for i, t := range timings {
		if i < 3 || t.took >= pageTarget {
			b.row("%s\t%.1f", t.path, t.took.Seconds()*1000)
		}
	}
	return nil
}

func pagePaths(players int) (paths []string) {
	for _, area := range [][2]string{
		{"", "/ /communities /about /help /ranks /ranks/richest /ranks/arena " +
			"/guide /market /u/Boss /lobby /inbox /dashboard /settings /results/1"},
		{"/operator", ". /requests /keys /billing /orders /communities /players"},
		{"/c/c0", fmt.Sprint(". /shop /pending /members /members?search=p4321 /members?page=", players/100)},
		{"/c/c0/b/ladder", fmt.Sprint(". /embed /results /p/1 /chances /teams /report /image.png ?around=p77 ?search=p4321 ?page=",
			players/50, " /results?page=", players/100)},
		{"/c/c0/admin", ". /log /settings /keys /imports /discord /join /guests /members /members/1 /boards /boards/new"},
		{"/c/c0/admin/boards/b/ladder", "/settings /ratings /seasons"},
		{"/c/c0/admin/economy", ". /advanced /health /auctions /balances /balances/1 /products"},
	} {
		for page := range strings.FieldsSeq(area[1]) {
			paths = append(paths, area[0]+strings.TrimSuffix(page, "."))
		}
	}
	return paths
}
