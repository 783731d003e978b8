package demo

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/casualgame"
)

// planTables has members play a Casual table of each mode, and leaves Player in the middle of one.
func (s *Site) planTables(ctx context.Context) (events []event) {
	c := s.clubs[0]
	for i, mode := range casualgame.Modes() {
		events = append(events, event{time.Duration(i+1) * day, func() error {
			return s.playTable(ctx, mode, mode.Rounds(), c.people[i:i+3])
		}})
	}
	return append(events, event{time.Hour, func() error {
		i := slices.Index(c.nicknames, Player)
		return s.playTable(ctx, casualgame.Standard, 2, c.people[i:i+1])
	}})
}

// playTable has friends play up to so many rounds of a new table.
func (s *Site) playTable(ctx context.Context, mode casualgame.Mode, rounds int, friends []person) error {
	host := friends[0].actor
	opened, err := s.Tables.Open(ctx, host, casual.Options{Mode: mode})
	if err != nil {
		return err
	}
	for _, p := range friends[1:] {
		if _, err := s.Tables.Join(ctx, p.actor, opened.Code, 0); err != nil {
			return err
		}
	}
	if _, err := s.Tables.Start(ctx, host, opened.Code); err != nil {
		return err
	}
	for range rounds {
		for _, p := range friends {
			if err := s.takeTurn(ctx, p.actor, opened.Code); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Site) takeTurn(ctx context.Context, by actor.Actor, code string) error {
	v, err := s.Tables.Get(ctx, by, code)
	for round := v.Round; err == nil && v.Hand != nil && v.Round == round && v.Own().Deciding; {
		v, err = s.Tables.Move(ctx, by, code, v.Hand.Seat, v.Hand.Advice())
	}
	return err
}
