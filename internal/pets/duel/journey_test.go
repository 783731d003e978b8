package duel_test

import (
	"testing"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

func winStage(t *testing.T, s *Site, who actor.Actor, n journeystage.Number) duel.Duel {
	t.Helper()
	for range 20 {
		if d := Must(s.Journeys.Fight(t.Context(), who, n, new(n.Stage().Answer)))(t); d.Sides[0].Stars > 0 {
			return d
		}
	}
	t.Fatalf("stage %d was never won", n)
	return duel.Duel{}
}

func TestTheJourneyIsWonWithLentBewsAndEachStagePaysOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		Refused(t, Err(s.Journeys.Fight(ctx, ana, 2, nil)), "stage_locked")
		Equal(t, Err(s.Journeys.Fight(ctx, ana, 1, new(battle.TeamOf(Champion(0))))) != nil, true)
		var paid money.Amount
		for _, n := range journeystage.Numbers() {
			paid += winStage(t, s, ana, n).Sides[0].Rewbs
		}
		Equal(t, paid, 2000)
		Equal(t, winStage(t, s, ana, 1).Sides[0].Rewbs, 0)
		Equal(t, Must(s.Journeys.Progress(ctx, ana))(t).Next(), 0)
	})
}

func TestMergedAccountsKeepOnePrizeForWhatBothEarned(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		const account = "123456789012345678"
		ctx := t.Context()
		ana, _ := s.SignUp("Ana", "")
		bia := actor.Actor{Player: Must(s.Players.Create(ctx, s.Operator, player.Draft{Nickname: "Twin", DiscordID: account}))(t).ID}
		winStage(t, s, ana, 1)
		winStage(t, s, bia, 1)
		winStage(t, s, bia, 2)
		s.Link(ana, identity(account))
		Equal(t, len(Must(s.Journeys.Progress(ctx, ana))(t)), 2)
		Equal(t, winStage(t, s, ana, 2).Sides[0].Rewbs, 0)
	})
}

func TestAPageOfTheAlbumPaysOnceAndOutlastsItsBews(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		for colour := range 4 {
			s.Hatch(ana, Weakling(colour))
		}
		Must(s.Collections.Release(ctx, ana, Weakling(0)))(t)
		take := func() error { return Err(s.Collections.TakeAlbumPrizes(ctx, ana)) }
		before := s.Collection(ana).Balance
		Race(t, take, take)
		Equal(t, s.Collection(ana).Balance-before, 2*120) // the first four bews, and four colours
		Equal(t, Must(s.Collections.Album(ctx, ana))(t).Gone[0].ID, Weakling(0))
	})
}
