package duel_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/leveling"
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

func TestLosingTheOnlyBattleOfACupIsNoSuccess(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		s.Hatch(ana, Weakling(0))
		// Three others, so that no regular is needed and she meets a far stronger team.
		for i, nickname := range []string{"Bia", "Caio", "Davi"} {
			s.Hatch(s.Player(nickname), Champion(i))
			Must(s.Cups.Enter(ctx, s.Player(nickname), cup.Weekly, nil))(t)
		}
		over := awaitCup(t, s, ana, Must(s.Cups.Enter(ctx, ana, cup.Weekly, nil))(t).ID)
		own, _ := over.Own(ana.Player)
		Equal(t, []any{own.Trophy, i18n.English.Say(over.Outcome(ana.Player))}, []any{0, "Knocked out: Semi-finals"})
		for _, line := range Must(s.Progress.Statement(ctx, ana, pagination.Request{}))(t).Items[0].Lines {
			Equal(t, line.Reason == leveling.ReasonSurvived, false)
		}
		s.RequireTold("Ana", "was knocked out of Sunday Cup")
		Equal(t, s.Told("Ana", "was recorded"), 0)
		final := over.Battles[0]
		Equal(t, i18n.English.Say(over.Outcome(final.Sides[final.Outcome.Winner].Player)), "You won the cup!")

		Equal(t, Must(s.Cups.Recent(ctx, ana))(t).ID, over.ID)
		s.Wait(48 * time.Hour)
		Equal(t, Must(s.Cups.Recent(ctx, ana))(t).Entered, false)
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
