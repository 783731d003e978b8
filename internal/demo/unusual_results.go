package demo

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/competition/result"
)

// planUnusualResults leaves a result in every state that is not plain approval.
func (s *Site) planUnusualResults(ctx context.Context, c *club) []event {
	wait := func() error {
		_, _, err := s.claim(ctx, c)
		return err
	}
	return []event{
		{3 * day, func() error { return s.cancel(ctx, c) }},
		{20 * time.Hour, func() error { return s.dispute(ctx, c) }},
		{9 * time.Hour, func() error { return s.appeal(ctx, c) }},
		{5 * time.Hour, func() error { return s.edit(ctx, c) }},
		{3 * time.Hour, func() error { return s.awaitMajority(ctx, c) }},
		{2 * time.Hour, wait},
		{25 * time.Minute, wait},
	}
}

// advanceClock moves the clock on by as long as it takes to notice a mistake.
func (s *Site) advanceClock() { s.setClock(s.now().Add(4 * time.Minute)) }

func (s *Site) cancel(ctx context.Context, c *club) error {
	played, err := s.play(ctx, c, c.games[0])
	if err != nil {
		return err
	}
	s.advanceClock()
	_, err = s.Results.Cancel(ctx, c.moderator(), result.Decision{Result: played.ID, Reason: c.reasons.cancel})
	return err
}

func (s *Site) dispute(ctx context.Context, c *club) error {
	pending, opponent, err := s.claim(ctx, c)
	if err != nil {
		return err
	}
	s.advanceClock()
	_, err = s.Results.Dispute(ctx, opponent, result.Decision{Result: pending.ID, Reason: c.reasons.dispute})
	return err
}

func (s *Site) appeal(ctx context.Context, c *club) error {
	t, g := s.tableOf(c, c.ordinary()), c.games[0]
	played, err := s.Results.Report(ctx, c.moderator(), c.ref(g.slug), g.deal(t))
	if err != nil {
		return err
	}
	s.advanceClock()
	_, err = s.Results.Appeal(ctx, t.people[1].actor, result.Decision{Result: played.ID, Reason: c.reasons.dispute})
	return err
}

// awaitMajority leaves a table of four with one of the two approvals that it needs.
func (s *Site) awaitMajority(ctx context.Context, c *club) error {
	i := slices.IndexFunc(c.games, func(g game) bool { return g.slug == "property" })
	if i < 0 {
		return nil
	}
	t := s.tableOf(c, c.ordinary())
	draft := seated(t.placed(0, 1), t.placed(1, 2), t.placed(2, 3), t.placed(3, 4))
	pending, err := s.Results.Report(ctx, t.people[0].actor, c.ref(c.games[i].slug), draft)
	if err != nil {
		return err
	}
	s.advanceClock()
	_, err = s.Results.Approve(ctx, t.people[1].actor, result.Decision{Result: pending.ID})
	return err
}

func (s *Site) edit(ctx context.Context, c *club) error {
	t := s.tableOf(c, c.people)
	mistaken, err := s.Results.Report(ctx, c.moderator(), c.ref(c.games[0].slug), seated(t.placed(0, 1), t.placed(1, 2)))
	if err != nil {
		return err
	}
	s.advanceClock()
	mended := seated(t.placed(0, 2), t.placed(1, 1))
	mended.Note = c.reasons.edit
	_, err = s.Results.Edit(ctx, c.moderator(), result.Decision{Result: mistaken.ID}, mended)
	return err
}
