package market_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func give(bews ...bew.ID) market.Exchange { return market.Exchange{Give: market.Offer{Bews: bews}} }

func TestTradingWaitsForLevelDaysAndTheOperator(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, fresh := t.Context(), s.Traders("Ana")[0], s.Player("Fresh")
		Refused(t, Err(s.Market.Send(ctx, fresh, "Ana", 1000)), "trading_locked")
		Refused(t, Err(s.Market.Offer(ctx, ana, "Fresh", market.Exchange{Get: market.Offer{Rewbs: 1000}})), "trading_locked")
		Refused(t, Err(s.Market.Send(ctx, ana, "Fresh", -5)), "out_of_range")
		Refused(t, Err(s.Market.Send(ctx, ana, "Fresh", 1_000_000)), "too_few_rewbs")
		send := func() error { return Err(s.Market.Send(ctx, ana, "Fresh", 1000)) }
		Equal(t, Race(t, send, send), []string{"", "too_few_rewbs"})
		Equal(t, s.Collection(fresh).Balance, 2000)

		Must(s.Site.Update(ctx, s.Operator, func(st *settings.Settings) { st.TradingOff = true }))(t)
		Refused(t, Err(s.Market.Send(ctx, ana, "Fresh", 1)), "trading_off")
	})
}

func TestOnlyDaysWithAMatchThatStandsOpenTrading(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Member("club", "Ana", community.Ordinary)
		chess, darts := s.Board("club/chess", standing.Elo,
			board.Settings{}), s.Board("club/darts", standing.Classic, board.Settings{})
		var last result.Receipt
		for range bew.TradeDays {
			s.Clock.Advance(24 * time.Hour)
			s.Record(darts, "Ana 180")
			last = s.Record(chess, "Ana > Bia")
		}
		Check(t, s.Market.Admit(ctx, ana))
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: last.ID}))(t)
		Refused(t, s.Market.Admit(ctx, ana), "trading_locked")
	})
}

func TestATradeSwapsWhatBothLastSaw(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, both := t.Context(), s.Traders("Ana", "Bia")
		ana, bia := both[0], both[1]
		cat, spare, dog := s.Summon(ana), s.Summon(ana), s.Summon(bia)
		s.Deal(ana, "dagger", "hospital")
		team := battle.TeamOf(spare, cat)
		team.Bews[0].Item, team.Map = "dagger", "hospital"
		Must(s.Collections.SetTeam(ctx, ana, team))(t)
		before := s.Collection(ana).Balance

		Refused(t, Err(s.Market.Offer(ctx, ana, "Bia", give(cat, cat))), "bew_twice")
		Refused(t, Err(s.Market.Offer(ctx, ana, "Bia", give(dog))), "bew_not_owned")
		Refused(t, Err(s.Market.Offer(ctx, ana, "Bia", give())), "trade_empty")
		Refused(t, Err(s.Market.Offer(ctx, ana, "Bia", market.Exchange{Get: market.Offer{Cards: []battle.Card{"dagger"}}})),
			"trade_lacks_card")
		first := Must(s.Market.Offer(ctx, ana, "Bia", give(cat)))(t)
		Refused(t, Err(s.Market.Trade(ctx, s.Player("Caio"), first.ID)), "trade_unknown")
		second := Must(s.Market.Change(ctx, bia, first.ID, market.Exchange{
			Give: market.Offer{Bews: []bew.ID{dog}, Rewbs: 70},
			Get:  market.Offer{Bews: []bew.ID{cat}, Cards: []battle.Card{"dagger", "hospital"}},
		}))(t)
		Equal(t, []bool{second.Sides[0].Confirmed, second.Sides[1].Confirmed}, []bool{false, true})
		Refused(t, Err(s.Market.Confirm(ctx, ana, first.ID, first.Version)), "trade_changed")
		Equal(t, Must(s.Market.Confirm(ctx, ana, first.ID, second.Version))(t).Done, true)

		Equal(t, s.Collection(ana).Team, battle.TeamOf(spare, dog))
		Equal(t, s.Collection(ana).Balance, before+70)
		Equal(t, s.Collection(bia).Team, battle.TeamOf(cat))
		Equal(t, s.Collection(bia).Cards, collection.CountCards("dagger", "hospital"))
	})
}

func TestATradeEndsWhenOneOfItsBewsLeavesAndSaysWhy(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, all := t.Context(), s.Traders("Ana", "Bia", "Caio")
		ana, bia := all[0], all[1]
		s.Grant(ana, bew.BreedPrice)
		for i, leave := range []func(bew.ID){
			func(b bew.ID) { Must(s.Collections.Release(ctx, ana, b))(t) },
			func(b bew.ID) { Must(s.Market.List(ctx, ana, b, 10))(t) },
			func(b bew.ID) { Must(s.Collections.Breed(ctx, ana, b, s.Hatch(ana, Weakling(7))))(t) },
			func(b bew.ID) {
				other := Must(s.Market.Offer(ctx, ana, "Caio", give(b)))(t)
				Must(s.Market.Confirm(ctx, all[2], other.ID, other.Version))(t)
			},
		} {
			cat := s.Hatch(ana, Champion(i))
			Must(s.Collections.SetTeam(ctx, ana, battle.TeamOf(cat)))(t)
			offer := Must(s.Market.Offer(ctx, bia, "Ana", market.Exchange{Give: market.Offer{Rewbs: 100}, Get: give(cat).Give}))(t)
			name := offer.Sides[1].Bews[0].Name
			leave(cat)

			Equal(t, s.Collection(ana).Team.Has(cat), false)
			Equal(t, Must(s.Market.Trades(ctx, bia))(t), nil)
			Refused(t, Err(s.Market.Confirm(ctx, ana, offer.ID, offer.Version)), "trade_unknown")
			why := []string{"was released", "was put on the market", "was used for breeding", "went to another owner"}[i]
			s.RequireTold("Bia", "Your trade with Ana has ended, because "+name+" "+why)
		}
		Equal(t, s.Told("Caio", "has ended"), 0)
		s.Wait(bew.OfferLifetime)
		Equal(t, Must(s.Market.Trades(ctx, ana))(t), nil)
	})
}

func TestASaleCancelledWhileItIsAcceptedLeavesOneOwnerAndTheMoneyAgrees(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, all := t.Context(), s.Traders("Ana", "Bia", "Caio")
		for range 8 {
			cat := s.Summon(all[0])
			Must(s.Market.List(ctx, all[0], cat, 100))(t)
			Refused(t, Err(s.Market.Buy(ctx, all[1], cat, 99)), "rewbs_price_changed")
			var before [3]money.Amount
			for i, who := range all {
				before[i] = s.Collection(who).Balance
			}
			codes := Race(t,
				func() error { return Err(s.Market.Buy(ctx, all[1], cat, 100)) },
				func() error { return Err(s.Market.Buy(ctx, all[2], cat, 100)) },
				func() error { return Err(s.Market.Unlist(ctx, all[0], cat)) })
			Equal(t, []bool{codes[0] == "", codes[1] == ""}, []bool{true, false})
			owner := Must(s.Collections.Bew(ctx, cat))(t).Owner
			before[0] += 100
			for i, who := range all {
				if who.Player == owner {
					before[i] -= 100
				}
				Equal(t, s.Collection(who).Balance, before[i])
			}
		}
	})
}

func TestTheMarketFiltersAndSorts(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana := s.Traders("Ana")[0]
		weak, odd := Weakling(0), bew.MustParse("CUR001F03G2ETFER3000002011502")
		rare := bew.MustParse("INS000H12C1REEPS1S2I115151545")
		for i, b := range []bew.ID{weak, rare, odd} {
			s.Clock.Advance(time.Second)
			Must(s.Market.List(t.Context(), ana, s.Hatch(ana, b), money.Amount(10+i)))(t)
		}
		for filter, want := range map[market.Filter][]bew.ID{
			{}: {odd, rare, weak}, {Order: market.Cheapest}: {weak, rare, odd}, {Order: market.Strongest}: {rare, odd, weak},
			{Race: "000"}: {rare}, {Type: "FE"}: {odd}, {Skill: "I1"}: {rare}, {MinRank: 3}: {odd, rare}, {MaxPrice: 10}: {weak},
		} {
			var got []bew.ID
			for _, b := range Must(s.Market.Browse(t.Context(), filter))(t).Items {
				got = append(got, b.ID)
			}
			Equal(t, got, want)
		}
		Refused(t, Err(s.Market.Browse(t.Context(), market.Filter{Type: "ZZ"})), "choice_unknown")
	})
}

func TestTheAuditFindsABewInAnOfferOrATeamThatItShouldHaveLeft(t *testing.T) {
	for statement, want := range map[string]string{
		`UPDATE bews SET owner_id = (SELECT id FROM players WHERE nickname = 'Caio')`: "rewbs/Caio: the bew",
		`INSERT INTO listings SELECT id, 1, 0 FROM bews`:                              "is in an offer that it should have left",
		`UPDATE bews SET place = 1, item = 'dagger'`:                                  "the team could not be chosen now",
	} {
		s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
		ana := s.Traders("Ana", "Bia", "Caio")[0]
		Must(s.Market.Offer(t.Context(), ana, "Bia", give(s.Summon(ana))))(t)
		s.Tamper(statement)
		if found := s.Findings(); !strings.Contains(found, want) {
			t.Errorf("after %s the audit says: %s", statement, found)
		}
	}
}
