package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A task is something ordinary that one person does on a board with a long history.
type task struct {
	name string
	run  func() error
}

func (b *bench) longWork(s *site) []task {
	const community = "/api/v1/communities/c0"
	request := func(method, path, body string, status int) func() error {
		return func() error {
			_, err := s.send(method, path, body, status)
			return err
		}
	}
	post := func(path, body string) func() error { return request(http.MethodPost, path, body, http.StatusOK) }
	cancel := func(later int) task {
		path := fmt.Sprintf("/api/v1/results/%d/cancel", b.Large-later)
		return task{fmt.Sprint("cancelling a result with ", later, " after it"), post(path, "")}
	}
	backDated := func() error {
		s.results.Add(1)
		const game = `{"played_at":"2010-01-02T12:00:00Z","seats":[{"name":"p1","place":1},{"name":"p2","place":2}]}`
		return request(http.MethodPost, boardPath(0)+"/results", game, http.StatusCreated)()
	}
	return []task{
		cancel(b.Large / 100),
		{"previewing a file of one old row", post(community+"/imports?board=ladder&dry_run=true", "date,winner,loser\n2010-01-01,p1,p2\n")},
		{"ten forecasts at once", atOnce(10, request(http.MethodGet, community+"/economy/forecast?weeks=52", "", http.StatusOK))},
		{"six reports at once, dated before all the rest", atOnce(6, backDated)},
		{"changing K", request(http.MethodPatch, boardPath(0), `{"settings":{"rating":{"k":24}}}`, http.StatusOK)},
		{"merging ten guests", func() error { return mergeGuests(s) }},
		{fmt.Sprint("importing ", b.Large/10, " through the API"), func() error {
			s.results.Add(int64(b.Large / 10))
			return post(community+"/imports?board=other", string(matches(b.Large/10)))()
		}},
		{"undoing that import", post(community+"/imports/3/undo", "")},
		{"banning a player, and cancelling their results", func() error { return ban(s) }},
		{fmt.Sprint("importing ", b.Large/100, " balances"), post(community+"/imports", balances(b.Large/100))},
		{"resetting all balances, as a halving halves them",
			request(http.MethodPost, community+"/economy/reset", `{"reason":"Bench"}`, http.StatusNoContent)},
	}
}

func balances(count int) string {
	file := []byte("player,balance\n")
	for i := range count {
		file = fmt.Appendf(file, "saver%d,%d\n", i, 1+i)
	}
	return string(file)
}

func atOnce(times int, work func() error) func() error {
	return func() error {
		var all errgroup.Group
		for range times {
			all.Go(work)
		}
		return all.Wait()
	}
}

// member finds or adds a guest of the first community.
func (s *site) member(name string) (int64, error) {
	answer, err := s.send(http.MethodPost, "/api/v1/communities/c0/members", fmt.Sprintf(`{"name":%q}`, name), http.StatusCreated)
	if err != nil {
		return 0, err
	}
	var member struct {
		ID int64 `json:"player_id"`
	}
	err = json.Unmarshal(answer, &member)
	return member.ID, err
}

// mergeGuests gives each of ten players' whole history to a newcomer.
func mergeGuests(s *site) error {
	pairs, err := pairUp(s, 10, 10)
	if err != nil {
		return err
	}
	return s.merge(pairs)
}

// pairUp adds a newcomer for each of some players, and gives the pairs as a merge takes them.
func pairUp(s *site, first, count int) (pairs []string, err error) {
	for i := range count {
		if _, err := s.member(fmt.Sprint("new", i)); err != nil {
			return nil, err
		}
		guest, err := s.member(fmt.Sprint("p", first+i))
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, fmt.Sprintf(`{"guest_id":%d,"into":{"name":"new%d"}}`, guest, i))
	}
	return pairs, nil
}

func (s *site) merge(pairs []string) error {
	_, err := s.send(http.MethodPost, "/api/v1/communities/c0/merges", `{"merges":[`+strings.Join(pairs, ",")+`]}`, http.StatusOK)
	return err
}

func ban(s *site) error {
	player, err := s.member("p30")
	if err != nil {
		return err
	}
	_, err = s.send(http.MethodPost, fmt.Sprintf("/api/v1/communities/c0/members/%d/ban", player), `{"cancel_results":true}`, http.StatusOK)
	return err
}

// meanwhile times long work in the first community, and what the second's reads and writes meet during it.
func (b *bench) meanwhile(ctx context.Context, s *site, name string, work func() error) error {
	working, done := context.WithCancel(ctx)
	var others errgroup.Group
	var reads, writes bystander
	others.Go(func() error { return reads.repeat(working, func() error { return s.lookUp(1, "", nil) }) })
	others.Go(func() error { return writes.repeat(working, func() error { return s.settleIn(1) }) })
	began := time.Now()
	err := work()
	took := time.Since(began)
	done()
	err = errors.Join(err, others.Wait())
	b.row("%s\t%.2f s\twrites: %s\treads: %s", name, took.Seconds(), &writes, &reads)
	return errors.Join(err, b.out.Flush())
}

// A bystander makes one request after another.
type bystander struct {
	waits   []time.Duration
	refused int
}

func (b *bystander) repeat(ctx context.Context, request func() error) error {
	for ; len(b.waits) == 0 || ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		sent := time.Now()
		err := request()
		if b.waits = append(b.waits, time.Since(sent)); errors.Is(err, errBusy) {
			b.refused++
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (b *bystander) String() string {
	slices.Sort(b.waits)
	p99, slowest := b.waits[len(b.waits)*99/100], b.waits[len(b.waits)-1]
	return fmt.Sprintf("p99 %d ms, slowest %d ms, %d refused", p99.Milliseconds(), slowest.Milliseconds(), b.refused)
}
