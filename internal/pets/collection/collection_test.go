package collection_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const day = 24 * time.Hour

func TestTheFirstSummonIsFreeAndLaterOnesCostWhatWasShown(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		Equal(t, s.Collection(ana).Balance, 1000)
		first := Must(s.Collections.Summon(ctx, ana, new(money.Amount(0))))(t)
		Equal(t, []int{int(first.Price), first.Bew.Happiness}, []int{0, 100})
		Refused(t, Err(s.Collections.Summon(ctx, ana, new(money.Amount(0)))), "rewbs_price_changed")
		Equal(t, Must(s.Collections.Summon(ctx, ana, nil))(t).Price, 400)
		Equal(t, s.Collection(ana).Balance, 600)

		s.Grant(ana, -300)
		Refused(t, Err(s.Collections.Summon(ctx, ana, nil)), "too_few_rewbs")
		for len(s.Collection(ana).Bews) < bew.MaxOwned {
			s.Summon(ana)
		}
		Refused(t, Err(s.Collections.Summon(ctx, ana, nil)), "collection_full")
		Equal(t, s.Collection(ana).Balance, 300)

		// Each summon is drawn afresh. By chance alone, this fails once in ten million runs.
		colors, races := map[bew.Color]bool{}, map[bew.Race]bool{}
		for _, b := range s.Collection(ana).Bews {
			colors[b.ID.Color], races[b.ID.Race] = true, true
		}
		if len(colors) < 5 || len(races) < 5 {
			t.Errorf("30 summons brought only %v and %v", colors, races)
		}
	})
}

func TestRacingSummonsOfOneIDMakeOneBew(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		location := kind(t)
		s := Open(t, location, dbtest.NewClock())
		loaded := Must(app.Open(t.Context(), db.Options{Location: location, Now: s.Clock.Now, Roll: func() uint64 { return 7 }},
			app.Connections{}))(t)
		defer loaded.Close()
		var born atomic.Int32
		var steps []func() error
		for _, nickname := range []string{"Ana", "Bia", "Caio", "Davi"} {
			who := s.Player(nickname)
			s.Summon(who)
			steps = append(steps, func() error {
				done, err := loaded.Collections.Summon(t.Context(), who, nil)
				if done.Bew != nil {
					born.Add(1)
				}
				return err
			})
		}
		Equal(t, Race(t, steps...), make([]string, 4))
		Equal(t, born.Load(), 1)
		Equal(t, s.Collection(s.Player("Davi")).Balance, 600)

		// A free summon rolls on until it finds a free id.
		for _, nickname := range []string{"Eva", "Fabi"} {
			Equal(t, Must(loaded.Collections.Summon(t.Context(), s.Player(nickname), nil))(t).Bew.OwnerName, nickname)
		}
		s.RequireSound()
	})
}

func TestBreedingCostsBothParentsUnlessNoChildIsFree(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, bia := t.Context(), s.Player("Ana"), s.Player("Bia")
		a, b := s.Hatch(ana, Champion(0)), s.Hatch(ana, Champion(1))
		Refused(t, Err(s.Collections.Breed(ctx, ana, a, a)), "breed_same_bew")
		Refused(t, Err(s.Collections.Breed(ctx, bia, a, b)), "bew_not_owned")
		Refused(t, Err(s.Collections.Breed(ctx, ana, a, b)), "breed_no_child") // they differ in one gene
		Equal(t, s.Collection(ana).Balance, 1000)

		c := s.Hatch(ana, Weakling(2))
		Equal(t, Must(s.Collections.Preview(ctx, ana, a, c))(t).Litter.Possible, 32)
		Must(s.Collections.Breed(ctx, ana, a, c))(t)
		Refused(t, Err(s.Collections.Bew(ctx, a)), "bew_not_alive")
		Equal(t, []int{len(s.Collection(ana).Bews), int(s.Collection(ana).Balance)}, []int{2, 450})
	})
}

func TestRacingBreedingsOfOneIDMakeOneBew(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		// Four bews make a square of two genes. Each diagonal can have only the other's parents.
		var square [4]bew.ID
		for i := range square {
			square[i] = Champion(i % 2)
			square[i].Shade = i / 2
		}
		ana, bia := s.Player("Ana"), s.Player("Bia")
		s.Hatch(ana, square[0])
		s.Hatch(ana, square[3])
		s.Hatch(bia, square[1])
		breed := func() error { return Err(s.Collections.Breed(t.Context(), ana, square[0], square[3])) }
		Equal(t, Race(t, breed, breed), []string{"", "bew_not_alive"})
		Equal(t, s.Collection(ana).Bews[0].ID, square[2])
	})
}

func TestAnUnhappyBewWarnsTwiceAndFlees(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		cat := s.Hatch(ana, Champion(0))
		event := func() (kinds []notification.Kind) {
			for _, n := range Must(s.Inbox.List(ctx, ana, pagination.Request{}))(t).Items {
				kinds = append(kinds, n.Kind)
			}
			return kinds
		}
		Refused(t, Err(s.Collections.Feed(ctx, ana, cat, "sardine")), "bew_full")
		s.Wait(16*day - time.Minute)
		Equal(t, event(), nil)
		s.Wait(time.Minute)
		Equal(t, event(), []notification.Kind{notification.BewSad})

		Refused(t, Err(s.Collections.Feed(ctx, ana, cat, "banana")), "bew_wrong_diet")
		Equal(t, Must(s.Collections.Feed(ctx, ana, cat, "sardine"))(t).Happiness, 30)
		for range 3 {
			s.Wait(2 * day)
		}
		Equal(t, event(),
			[]notification.Kind{notification.BewFled, notification.BewMiserable, notification.BewSad, notification.BewSad})
		Equal(t, s.Collection(ana).Bews, nil)
	})
}

func TestWhileTheGameIsOffEverythingIsRefusedAndNoBewFlees(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		cat := s.Summon(ana)
		turn := func(off bool) {
			Must(s.Site.Update(ctx, s.Operator, func(st *settings.Settings) { st.RewbsOff = off }))(t)
		}
		turn(true)
		for _, err := range []error{
			Err(s.Collections.Own(ctx, ana)), Err(s.Collections.Summon(ctx, ana, nil)),
			Err(s.Collections.Bew(ctx, cat)), Err(s.Wallets.Daily(ctx, ana)),
			Err(s.Duels.Arena(ctx, ana)), Err(s.Duels.Standings(ctx, pagination.Request{})),
			Err(s.Market.Browse(ctx, market.Filter{})), Err(s.Market.Trades(ctx, ana)),
		} {
			Refused(t, err, "rewbs_off")
		}
		s.Wait(40 * day)
		turn(false)
		Equal(t, len(s.Collection(ana).Bews), 1)
	})
}

func TestATeamHoldsOnlyWhatItsOwnerHas(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		weak, strong, theirs := s.Hatch(ana, Weakling(0)), s.Hatch(ana, Champion(0)), s.Summon(s.Player("Bia"))
		Equal(t, s.Collection(ana).Team, battle.TeamOf(strong, weak))

		s.Deal(ana, "dagger")
		team := battle.TeamOf(weak, strong)
		team.Bews[0].Item, team.Bews[1].Item = "dagger", "dagger"
		Refused(t, Err(s.Collections.SetTeam(ctx, ana, team)), "card_not_owned")
		Refused(t, Err(s.Collections.SetTeam(ctx, ana, battle.TeamOf(weak, weak))), "bew_twice")
		Refused(t, Err(s.Collections.SetTeam(ctx, ana, battle.TeamOf(theirs))), "bew_not_owned")
		team.Bews[1].Item = ""
		Equal(t, Must(s.Collections.SetTeam(ctx, ana, team))(t), team)

		Must(s.Collections.Release(ctx, ana, weak))(t)
		own := s.Collection(ana)
		Equal(t, []int{len(own.Team.Bews), own.Cards["dagger"], int(own.Balance)}, []int{1, 1, 1020})
	})
}

func TestCosmeticsAreBoughtOnceAndWornOnlyIfOwned(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		cat, outfit := s.Summon(ana), bew.Outfit{Hat: "party"}
		Refused(t, Err(s.Collections.Dress(ctx, ana, cat, outfit)), "cosmetic_not_owned")
		Refused(t, Err(s.Collections.BuyCosmetic(ctx, ana, "crown", terms.Unseen)), "too_few_rewbs")
		Must(s.Collections.BuyCosmetic(ctx, ana, "party", terms.Unseen))(t)
		Refused(t, Err(s.Collections.BuyCosmetic(ctx, ana, "party", terms.Unseen)), "cosmetic_owned")
		Must(s.Collections.Dress(ctx, ana, cat, outfit))(t)
		Must(s.Collections.Rename(ctx, ana, cat, " Rex "))(t)
		Equal(t, s.Collection(ana).Team.Bews, []battle.Fighter{{ID: cat, Name: "Rex", Outfit: outfit}})
	})
}

func TestARunIsScoredOnceAndTheNextCanStartAtOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		cat := s.Summon(ana)
		s.Wait(10 * day)
		run := Must(s.Collections.StartRun(ctx, ana, cat, minigame.Boop))(t)
		var moves []minigame.Move
		for _, cue := range run.Course.Cues {
			if !cue.Bad {
				moves = append(moves, minigame.Move{At: cue.From + 200, Key: cue.Key})
			}
		}
		Refused(t, Err(s.Collections.FinishRun(ctx, ana, run.ID, moves)), "run_too_soon")
		s.Wait(30 * time.Second)
		Refused(t, Err(s.Collections.FinishRun(ctx, s.Player("Bia"), run.ID, moves)), "run_over")
		Refused(t, Err(s.Collections.FinishRun(ctx, ana, run.ID, append(moves, moves[0]))), "run_impossible")
		Equal(t, Must(s.Collections.FinishRun(ctx, ana, run.ID, moves))(t).Bew.Happiness, 70)
		Refused(t, Err(s.Collections.FinishRun(ctx, ana, run.ID, moves)), "run_over")
		Equal(t, Must(s.Collections.MinigameBoard(ctx, ana, minigame.Boop))(t)[0].Percent, 100)
		Must(s.Collections.StartRun(ctx, ana, cat, minigame.Snack))(t)
	})
}

func TestTheDailyGiftComesOnceAndShrinksWithWealth(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana := s.Player("Ana")
		take := func() error { return Err(s.Wallets.Daily(t.Context(), ana)) }
		Equal(t, Race(t, take, take), []string{"", "daily_taken"})
		s.Wait(bew.DailyEvery)
		Check(t, take())
		var amounts []money.Amount
		for _, line := range Must(s.Wallets.Statement(t.Context(), ana, pagination.Request{}))(t).Items {
			amounts = append(amounts, line.Amount)
		}
		Equal(t, amounts, []money.Amount{190, 200, 1000})
	})
}

func TestLevelPrizesFollowTheLevelAndAMilestonesPackComesOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{})
		ana := s.Member("club", "Ana", community.Ordinary)
		won := s.Record(ref, "Ana > Bia") // level 3, before she has a wallet
		Equal(t, s.Collection(ana).Balance, 1250)
		Equal(t, Must(s.Collections.OpenPack(ctx, ana, nil))(t).Price, 0)
		s.Grant(ana, -1200)

		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: won.ID}))(t)
		Equal(t, s.Collection(ana).Balance, -200)
		Refused(t, Err(s.Collections.OpenPack(ctx, ana, nil)), "too_few_rewbs")
		s.Record(ref, "Ana > Bia")
		Equal(t, []int{int(s.Collection(ana).Balance), s.Collection(ana).FreePacks}, []int{50, 0})
	})
}
