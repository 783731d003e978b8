package duel_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	. "github.com/placar/placar/test/apptest"
)

func TestAChallengeIsFoughtOnTheTermsThatItShows(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, bia := t.Context(), s.Player("Ana"), s.Player("Bia")
		weak := s.Hatch(ana, Weakling(0))
		s.Hatch(bia, Champion(0))
		c := Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t)
		Must(s.Collections.SetTeam(ctx, ana, battle.TeamOf(s.Hatch(ana, Champion(1)))))(t)
		Equal(t, Must(s.Duels.Pending(ctx, bia))(t).Challenges[0].Team.Has(weak), true)
		Equal(t, Must(s.Duels.Accept(ctx, bia, c.ID))(t).Sides[0].Front, weak)

		c = Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t)
		for range bew.StakedDuels - 1 {
			Must(s.Duels.Arena(ctx, ana))(t)
		}
		Refused(t, Must(s.Duels.Pending(ctx, bia))(t).Challenges[0].Obstacle, "challenge_stakes_used")
		Refused(t, Err(s.Duels.Accept(ctx, bia, c.ID)), "challenge_stakes_used")
		s.Wait(24 * time.Hour)
		Equal(t, Must(s.Duels.Accept(ctx, bia, c.ID))(t).Staked, true)

		c = Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t)
		Must(s.Collections.Release(ctx, ana, Champion(1)))(t)
		Refused(t, Err(s.Duels.Accept(ctx, bia, c.ID)), "challenge_team_changed")
	})
}

func TestADuelSaysAllThatItDid(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, bia := t.Context(), s.Player("Ana"), s.Player("Bia")
		s.Hatch(ana, Weakling(0))
		s.Wait(19*24*time.Hour + 12*time.Hour)
		s.Hatch(bia, Champion(0))
		lost := Must(s.Duels.Arena(ctx, ana))(t)
		name := lost.Battle.Teams[0].Bews[0].Name
		Equal(t, i18n.English.Say(lost.Consequences(0)[0]),
			name+" had no happiness left after this loss, and has fled permanently.")
		s.RequireTold("Ana", name+" lost the last of its happiness in a duel")
		s.RequireTold("Bia", "Ana attacked your team in the arena. Your rating went from 1500 to 1516.")

		s.Hatch(ana, Weakling(1))
		var won duel.Duel
		for range 4 {
			won = Must(s.Duels.Accept(ctx, ana, Must(s.Duels.Challenge(ctx, bia, "Ana", true))(t).ID))(t)
		}
		Equal(t, i18n.English.Say(won.Consequences(0)[0]), "Mission done, for 30 XP: Fight 4 duels in the Arena")
		Equal(t, i18n.English.Say(won.Consequences(0)[1]), "Reaching level 2 paid 100 rewbs.")
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: won.Result}))(t)
		s.RequireTold("Bia", "you fell to level 1, so 100 rewbs of level prizes were taken back")
	})
}
