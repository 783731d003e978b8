package currency_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

type amounts = []money.Amount

func eachEconomy(t *testing.T, change func(*currency.Settings), test func(*testing.T, *Site, board.Ref)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		s.Launch("club", change)
		test(t, s, s.Board("club/ladder", standing.Elo, board.Settings{}))
	})
}

func first(r result.Receipt) currency.Payout { return *r.Payout(r.Seats[0].Player.ID) }

func decision(r result.Receipt) result.Decision { return result.Decision{Result: r.ID} }

func TestTheTwoWorkedPayouts(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		s.Record(ref, "Ana > Bia")
		Equal(t, s.Balances("club", "Ana", "Bia"), amounts{35, 5})
		s.Record(ref, "Ana > Bia")
		for name, value := range map[string]float64{"Ana": 1400, "Bia": 1600} {
			Must(s.Boards.SetRating(t.Context(), s.Operator, ref, community.Who{Name: name}, value, time.Time{}))(t)
		}
		third := first(s.Record(ref, "Ana > Bia"))
		Equal(t, third.Performance.Expected, 2403)
		Equal(t, third.Lines, payout.Lines{Base: 5, Outcome: 20, Upset: 15, Streak: 2, Repeat: -11})

		s.Wait(7 * 24 * time.Hour)
		Equal(t, first(s.Record(ref, "Ana > Bia")).Past, payout.Past{Wins: 4, Meetings: 1})
	})
}

func TestAnEntryPaysByPositionAndRepeatsByTheDay(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, _ board.Ref) {
		ref := s.Board("club/arcade", standing.Highscore, board.Settings{})
		var totals amounts
		for _, game := range []string{"Ana 10", "Bia 5", "Caio 7", "Bia 20", "Bia 1"} {
			totals = append(totals, first(s.Record(ref, game)).Total())
		}
		s.Wait(12 * time.Hour)
		Equal(t, append(totals, first(s.Record(ref, "Bia 1")).Total()), amounts{45, 25, 31, 45, 33, 45})
	})
}

func TestACalendarDayHasOneCapWhenTheClocksChange(t *testing.T) {
	eachEconomy(t, func(e *currency.Settings) { e.Rates.DailyCap = 40 }, func(t *testing.T, s *Site, ref board.Ref) {
		zone := Must(s.Communities.Update(t.Context(), s.Operator, "club", func(c *community.Settings) {
			c.TimeZone = "America/New_York"
		}))(t).Zone()
		s.Wait(time.Date(2026, time.November, 1, 0, 10, 0, 0, zone).Sub(s.Clock.Now()))
		early := s.Record(ref, "Ana > Bia")
		s.Wait(24*time.Hour + 30*time.Minute) // still the 25-hour day
		late := s.Record(ref, "Ana > Caio")
		Equal(t, s.Balances("club", "Ana"), amounts{40})
		s.Wait(time.Hour)
		Equal(t, first(s.Record(ref, "Ana > Dora")).Lines.Cap, 0)

		// The room comes back on the day that it was used, and an edit is priced then.
		Must(s.Results.Cancel(t.Context(), s.Operator, decision(early)))(t)
		s.Launch("club", func(e *currency.Settings) { e.Rates = payout.Grind.Rates() })
		edited := first(Must(s.Results.Edit(t.Context(), s.Operator, decision(late), Game("Ana > Eva")))(t))
		Equal(t, edited.Past, payout.Past{Wins: 1, Meetings: 1})
		Equal(t, edited.Total(), 35)
	})
}

func TestAReversalTakesBackExactlyWhatWasPaid(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		ana := s.Member("club", "Ana", community.Ordinary)
		r := s.Record(ref, "Ana > Bia")
		gold, fire := s.Product("club", shop.Color, "#ffcc00",
			shop.Offer{Price: 30}), s.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 1})
		Must(s.Shop.Buy(t.Context(), ana, "club", community.Who{}, gold.ID, 30, ""))(t)

		noted := Game("Ana > Bia")
		noted.Note = "Only a note"
		Must(s.Results.Edit(t.Context(), s.Operator, decision(r), noted))(t)
		Must(s.Results.Cancel(t.Context(), s.Operator, decision(r)))(t)
		Equal(t, s.Balances("club", "Ana", "Bia"), amounts{-30, 0})
		Refused(t, Err(s.Shop.Buy(t.Context(), ana, "club", community.Who{}, fire.ID, 1, "")), "balance_too_low")

		lines := Must(s.Economy.Statement(t.Context(), ana, "club", community.Who{}, pagination.Request{}))(t).Items
		var read []string
		for _, l := range lines {
			read = append(read, fmt.Sprint(l.Reason, " ", l.Amount, l.Balance, l.Payout != nil))
		}
		Equal(t, read, []string{"reversal -35 -30 true", "purchase -30 5 false", "payout 35 35 true"})
		Equal(t, lines[0].Undoes, lines[2].ID)
		Refused(t, Err(s.Economy.Wallet(t.Context(), ana, "club", community.Who{Name: "Bia"})), "role_required")
	})
}

func TestAResetWaivesEarlierPayouts(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		r := s.Record(ref, "Ana > Bia")
		Must(s.EconomyAdmin.Reset(t.Context(), s.Operator, "club", community.Who{Name: "Ana"}, "A fresh start"))(t)
		edited := Must(s.Results.Edit(t.Context(), s.Operator, decision(r), Game("Ana > Caio")))(t)
		Equal(t, first(edited).NoPayReason, currency.WalletWasReset)
		Equal(t, s.Balances("club", "Ana", "Bia", "Caio"), amounts{0, 0, 5})
	})
}

func TestAWaivedPayoutFollowsAMerge(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		r := s.Record(ref, "Visitor > Bia")
		Must(s.EconomyAdmin.Reset(t.Context(), s.Operator, "club", community.Who{Name: "Visitor"}, "A fresh start"))(t)
		Must(s.Results.Edit(t.Context(), s.Operator, decision(r), Game("Caio > Bia")))(t)
		Must(s.Merges.Guests(t.Context(), s.Operator, "club",
			lifecycle.Pair{Guest: r.Seats[0].Player.ID, Into: community.Who{Name: "Caio"}}))(t)
		edited := Must(s.Results.Edit(t.Context(), s.Operator, decision(r), Game("Caio > Dora")))(t)
		Equal(t, first(edited).NoPayReason, currency.WalletWasReset)
	})
}

func TestASeatThatEarnsNothingSaysWhy(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		excluded := s.Member("club", "Out", community.Ordinary)
		s.Member("club", "Boss", community.Admin)
		Must(s.Players.Create(t.Context(), s.Operator, player.Draft{Nickname: "Robo", Regular: true}))(t)
		s.Member("club", "Robo", community.Ordinary)
		yesterday := (s.Clock.Now().AddDate(0, 0, -1).UnixMilli() - 1_420_070_400_000) << 22
		Must(s.Communities.Add(t.Context(), s.Operator, "club",
			community.Who{DiscordID: strconv.FormatInt(yesterday, 10), Username: "fresh"}))(t)
		off := s.Board("club/friendly", standing.Elo, board.Settings{})
		offID := Must(s.Boards.Get(t.Context(), s.Operator, off, community.See))(t).ID
		s.Launch("club", func(e *currency.Settings) {
			e.ExcludedMembers, e.ExcludedRoles, e.ExcludedBoards = []id.Player{excluded.Player},
				[]string{"admin"}, []id.Board{offID}
		})
		var bars []currency.NoPayReason
		r := s.Record(ref, "Out > Boss > Robo > fresh > Guest")
		for _, seat := range r.Seats {
			bars = append(bars, r.Payout(seat.Player.ID).NoPayReason)
		}
		Equal(t, append(bars, first(s.Record(off, "Guest > Other")).NoPayReason),
			[]currency.NoPayReason{
				currency.IsExcluded, currency.HasWrongRole, currency.IsRegular, currency.AccountTooNew, "", currency.BoardIsOff,
			})
		Equal(t, s.Balances("club", "Out", "Boss", "fresh", "Guest"), amounts{0, 0, 0, 5})

		Must(s.Imports.Import(t.Context(), s.Operator,
			importer.Request{Board: ref, File: strings.NewReader("winner,loser\nGuest,Other\n")}))(t)
		Must(s.EconomyAdmin.Configure(t.Context(), s.Operator, "club", admin.Change{Enabled: new(false)}))(t)
		s.Record(ref, "Guest > Other")
		Equal(t, s.Balances("club", "Guest"), amounts{5})
	})
}

func TestAMergeMovesTheBalanceTheRunAndTheMeetings(t *testing.T) {
	eachEconomy(t, nil, func(t *testing.T, s *Site, ref board.Ref) {
		s.Member("club", "Ana", community.Ordinary)
		asGuest := s.Record(ref, "Guest > Bia")
		s.Record(ref, "Ana > Bia")
		before := s.Balances("club", "Ana")[0]
		Must(s.Merges.Guests(t.Context(), s.Operator, "club",
			lifecycle.Pair{Guest: asGuest.Seats[0].Player.ID, Into: community.Who{Name: "Ana"}}))(t)
		Equal(t, s.Balances("club", "Ana"), amounts{before + 35})
		third := first(s.Record(ref, "Ana > Bia"))
		Equal(t, []int{third.Past.Wins, third.Past.Meetings}, []int{3, 3})
		pairs := Must(s.EconomyAdmin.Health(t.Context(), s.Operator, "club"))(t).Pairs
		Equal(t, []int{len(pairs), pairs[0].Results}, []int{1, 3})

		Must(s.Results.Cancel(t.Context(), s.Operator, decision(asGuest)))(t)
		Equal(t, s.Balances("club", "Ana"), amounts{before + third.Total()})
		Equal(t, first(s.Record(ref, "Ana > Bia")).Past.Meetings, 3)
	})
}
