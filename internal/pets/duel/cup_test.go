package duel_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
	. "github.com/placar/placar/test/apptest"
)

// awaitCup lets a cup start, and then waits out its rounds.
func awaitCup(t *testing.T, s *Site, who actor.Actor, which id.Tournament) cup.Cup {
	t.Helper()
	s.Wait(Must(s.Cups.Get(t.Context(), who, which))(t).StartsAt.Sub(s.Clock.Now()))
	for range 4 {
		s.Wait(cup.RoundEvery)
	}
	return Must(s.Cups.Get(t.Context(), who, which))(t)
}

func TestTheWeeklyCupIsFilledWithRegularsAndPlaysItself(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		Refused(t, Err(s.Cups.Enter(ctx, ana, cup.Weekly, nil)), "cup_no_bew")
		s.Hatch(ana, Weakling(0))
		entered := Must(s.Cups.Enter(ctx, ana, cup.Weekly, nil))(t)
		Equal(t, Must(s.Cups.Enter(ctx, ana, cup.Weekly, nil))(t).Count(), 1)
		over := awaitCup(t, s, ana, entered.ID)
		Equal(t, []any{over.Status, over.Count(), len(over.Battles)}, []any{tournament.Finished, 4, 3})
		Equal(t, Must(s.Cups.Get(ctx, ana, cup.Weekly))(t).StartsAt.Sub(over.StartsAt), 7*24*time.Hour)
	})
}

func TestACommunitysCupKeepsToItsRuleAndIsCalledOffIfTooFewEnter(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		s.Community("club")
		ana, bia := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Bia", community.Ordinary)
		s.Hatch(ana, Champion(0))
		s.Hatch(bia, Weakling(0))
		Equal(t, Err(s.Cups.Open(ctx, ana, "club", cup.Draft{Name: "Mine"})) != nil, true)
		small := Must(s.Cups.Open(ctx, s.Operator, "club", cup.Draft{Name: "Small", Hours: 1, Rule: cup.Rule{MaxRank: 5}}))(t)
		open := Must(s.Cups.Open(ctx, s.Operator, "club", cup.Draft{Name: "Open", Hours: 2}))(t)
		Refused(t, Err(s.Cups.Enter(ctx, ana, small.ID, nil)), "cup_no_bew")
		Must(s.Cups.Enter(ctx, bia, small.ID, nil))(t)
		Must(s.Cups.Enter(ctx, ana, open.ID, nil))(t)
		Must(s.Cups.Enter(ctx, bia, open.ID, nil))(t)

		Equal(t, awaitCup(t, s, bia, small.ID).Status, tournament.Cancelled)
		over := awaitCup(t, s, bia, open.ID)
		final := over.Battles[0]
		Equal(t, []any{over.Status, final.Sides[final.Outcome.Winner].Nickname}, []any{tournament.Finished, "Ana"})
	})
}
