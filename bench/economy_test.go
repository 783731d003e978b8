package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func launched(b *testing.B, change func(*currency.Settings)) (*Site, board.Ref) {
	b.Helper()
	s := Open(b, dbtest.SQLite(b), dbtest.NewClock())
	s.Launch("club", change)
	return s, s.Board("club/ladder", standing.Elo, board.Settings{})
}

// BenchmarkPayoutAfter is the worst case for streak, repeat and cap: all the
// history is one player beating another, on one day. Each measured payout is
// rolled back, untimed, so that the history stays as long as it is named.
func BenchmarkPayoutAfter(b *testing.B) {
	for _, results := range []int{10, 100_000} {
		b.Run(fmt.Sprint(results), func(b *testing.B) {
			s, ref := launched(b, nil)
			var reporters sync.WaitGroup
			for range 10 {
				reporters.Go(func() {
					for range results / 10 {
						if _, err := s.Results.Report(b.Context(), s.Operator, ref, Game("Ana > Bia")); err != nil {
							b.Error(err)
						}
					}
				})
			}
			reporters.Wait()
			r := s.Record(ref, "Ana > Bia")
			game := currency.Game{
				Access: r.Board.Access, Board: r.BoardID, Versus: true, Result: r.ID + 1, Revision: 1, ApprovedAt: r.ApprovedAt,
				Players:  []id.Player{r.Seats[0].Player.ID, r.Seats[1].Player.ID},
				Finishes: []match.Finish{r.Seats[0].Finish, r.Seats[1].Finish},
			}
			var paying time.Duration
			for b.Loop() {
				Must(db.Write(db.DryRun(b.Context()), s.DB, func(tx *db.Tx) ([][]currency.Payout, error) {
					defer func(began time.Time) { paying += time.Since(began) }(time.Now())
					e, err := currency.Load(tx, game.Access.Community)
					if err != nil {
						return nil, err
					}
					performances := []payout.Performance{r.VersusPerformance(r.Board.Board, 0), r.VersusPerformance(r.Board.Board, 1)}
					return currency.Pay(tx, currency.Claim{Game: game, Economy: e, Performances: performances})
				}))(b)
			}
			b.ReportMetric(float64(paying.Nanoseconds())/float64(b.N), "ns/op")
		})
	}
}

func BenchmarkHalving100000Balances(b *testing.B) {
	s, _ := launched(b, func(e *currency.Settings) { e.SeasonDays, e.Halving = 1, true })
	Must(shop.Run(b.Context(), s.DB, s.Operator, "club", community.ManageEconomy, func(t *shop.Checkout) (last int64, err error) {
		for player := id.Player(1); player <= 100_000 && err == nil; player++ {
			last, err = t.Post(ledger.Transfer{
				Source: ledger.Mint, Destination: ledger.Wallet(player), Amount: 1 << 39,
				Reason: ledger.Adjustment, Cause: ledger.Cause("bench", int64(player)),
			})
		}
		return last, err
	}))(b)
	for b.Loop() {
		s.Wait(24 * time.Hour)
	}
}

// BenchmarkForecastOfAYear has 200 members who play 50 matches a day.
func BenchmarkForecastOfAYear(b *testing.B) {
	const results = 364 * 50
	s, ref := launched(b, nil)
	var file strings.Builder
	file.WriteString("date,winner,loser\n")
	for n := range results {
		winner := below(200)
		fmt.Fprintf(&file, "%s,p%d,p%d\n", s.Clock.Now().AddDate(0, 0, -n/50).Format(time.DateOnly),
			winner, (winner+1+below(199))%200)
	}
	Must(s.Imports.Import(b.Context(), s.Operator, importer.Request{Board: ref, File: strings.NewReader(file.String())}))(b)
	for b.Loop() {
		Equal(b, Must(s.Forecasts.Run(b.Context(), s.Operator, "club", admin.MaxWeeks, nil, payout.Grind.Rates()))(b)[0].Seats,
			2*results)
	}
}
