package duel_test

import (
	"testing"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/rules/bew"
	. "github.com/placar/placar/test/apptest"
)

func TestAnOfferStaysUntilItIsFought(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		s.Summon(ana)
		offered := Must(s.Duels.Offer(ctx, ana))(t)
		Equal(t, len(offered), 3)
		Equal(t, Must(s.Duels.Offer(ctx, ana))(t), offered)
		Refused(t, Err(s.Duels.Opponent(ctx, s.Player("Bia"), offered[2].Target)), "offer_over")
		d := Must(s.Duels.Attack(ctx, ana, offered[2].Target, nil))(t)
		Equal(t, d.Battle.Teams[1].Bews[0].ID, offered[2].Team.Bews[0].ID)
		Refused(t, Err(s.Duels.Attack(ctx, ana, offered[2].Target, nil)), "offer_over")
	})
}

func TestAnAttackIsStruckBackAtOnceAndCancellingItTakesBackItsTitle(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, both := t.Context(), s.Traders("Ana", "Bia")
		ana, bia := both[0], both[1]
		champion := s.Hatch(ana, Champion(0))
		s.Hatch(bia, Weakling(0))
		attack := Must(s.Duels.Arena(ctx, ana))(t)
		Equal(t, Must(s.Stories.Get(ctx, champion))(t).Title(), bew.Title("rookie"))
		Equal(t, Must(s.Duels.Pending(ctx, bia))(t).Attacks[0].ID, attack.ID)

		target := duel.Target{StrikeBack: attack.ID}
		Refused(t, Err(s.Duels.Attack(ctx, ana, target, nil)), "strike_back_over")
		answer := Must(s.Duels.Attack(ctx, bia, target, nil))(t)
		Refused(t, Err(s.Duels.Attack(ctx, bia, target, nil)), "strike_back_over")
		Equal(t, len(Must(s.Duels.Pending(ctx, ana))(t).Attacks), 0)

		for _, d := range []duel.Duel{attack, answer} {
			Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: d.Result}))(t)
		}
		Equal(t, Must(s.Stories.Get(ctx, champion))(t).Title(), "")
		Refused(t, Err(s.Stories.WearTitle(ctx, ana, champion, "rookie")), "title_not_earned")
	})
}
