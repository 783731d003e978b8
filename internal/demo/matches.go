package demo

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
)

// planMatches leaves last week's club night, one under way, a queue that lacks one player, a match, and a challenge to Player.
func (s *Site) planMatches(ctx context.Context, c *club) []event {
	return []event{
		{7 * day, func() error {
			d, err := s.holdNight(ctx, c, c.people, 6)
			if err == nil {
				_, err = s.Matches.EndNight(ctx, c.moderator(), d.Ref())
			}
			return err
		}},
		{50 * time.Minute, func() error {
			_, err := s.holdNight(ctx, c, c.people[7:], 3)
			return err
		}},
		{5 * time.Minute, func() error { return s.openQueues(ctx, c) }},
	}
}

// holdNight plays some rounds at two tables.
func (s *Site) holdNight(ctx context.Context, c *club, here []person, rounds int) (matchmaking.Desk, error) {
	by := c.moderator()
	d, err := s.Matches.StartNight(ctx, by, c.ref(c.games[0].slug), matchmaking.Layout{Tables: 2, SideSize: 1})
	for i := 0; err == nil && i < len(here); i++ {
		d, err = s.Matches.Attend(ctx, by, d.Ref(), true, community.Who{Name: here[i].name})
	}
	for game := 0; err == nil && game < 2*rounds; game++ {
		table := d.AtTables[game%2]
		var players []id.Player
		for _, p := range slices.Concat(table.Proposal...) {
			players = append(players, p.ID)
		}
		if d, err = s.Matches.StartGame(ctx, by, d.Ref(), table.Number, players); err != nil {
			return d, err
		}
		s.advanceClock()
		if _, err = s.Matches.Decide(ctx, by, d.AtTables[game%2].Match.Ref(), matchmaking.Report{Winner: 1 + s.random.IntN(2)}); err == nil {
			d, err = s.Matches.Desk(ctx, by, d.Ref())
		}
	}
	return d, err
}

func (s *Site) openQueues(ctx context.Context, c *club) error {
	for _, queue := range []struct {
		plan    matchmaking.Plan
		waiting []person
	}{
		{matchmaking.Plan{Name: "Blitz", Settings: matchmaking.Settings{ReadyCheck: new(false)}}, c.people[4:7]},
		{matchmaking.Plan{Name: "Hand and brain", Settings: matchmaking.Settings{SideSize: 2}}, c.people[1:3]},
	} {
		q, err := s.Matches.CreateQueue(ctx, c.owner(), c.slug, matchmaking.NewQueue{Board: c.games[0].slug, Plan: queue.plan})
		for i := 0; err == nil && i < len(queue.waiting); i++ {
			_, err = s.Matches.Join(ctx, queue.waiting[i].actor, q.Ref(), matchmaking.Entry{})
		}
		if err != nil {
			return err
		}
	}
	_, err := s.Matches.Challenge(ctx, c.owner(), c.slug, matchmaking.Challenge{Board: c.games[0].slug, Opponent: community.Who{Name: Player}})
	return err
}
