package admin_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAForecastUnderThePresentTermsIsWhatWasPaid(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		rates := payout.Rates{Base: 5, Pool: 40, DailyCap: 100, StreakCap: 2000}
		s.Launch("club", func(e *currency.Settings) { e.Rates = rates })
		run := func() admin.Forecast {
			return Must(s.Forecasts.Run(t.Context(), s.Operator, "club", admin.MaxWeeks, nil, rates))(t)[0]
		}
		Equal(t, run(), admin.Forecast{Rates: rates, Typical: rates.TypicalWeek(), Top: rates.TypicalWeek()})

		ladder, arcade := s.Board("club/ladder", standing.Elo,
			board.Settings{}), s.Board("club/arcade", standing.Highscore, board.Settings{})
		for n := range 12 {
			s.Record(ladder, []string{"Ana > Bia", "Ana > Caio > Bia", "Ana = Caio"}[n%3])
			s.Record(arcade, fmt.Sprint([]string{"Bia ", "Caio "}[n%2], n%5))
			s.Clock.Advance(5 * time.Hour)
		}
		balances := slices.Sorted(slices.Values(s.Balances("club", "Ana", "Bia", "Caio")))
		f := run()
		Equal(t, []money.Amount{f.Typical, f.Top}, balances[1:])
		Equal(t, f.Capped > 0 && f.Capped < 1, true)

		health := Must(s.EconomyAdmin.Health(t.Context(), s.Operator, "club"))(t)
		supply := balances[0] + balances[1] + balances[2]
		Equal(t, health.Weeks, []admin.Week{{End: s.Clock.Now(), Earned: supply, Supply: supply}})
		Equal(t, health.Pairs[0].First.Name, "Ana")
	})
}

func TestTheBestWeekIsTheMostThatAnyoneEarnedInOne(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Launch("club", nil)
		ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
		best := func() money.Amount {
			rates := payout.Competitive.Rates()
			return Must(s.Forecasts.Run(t.Context(), s.Operator, "club", admin.MaxWeeks, nil, rates))(t)[0].Best
		}
		for n := range 6 {
			s.Record(ladder, fmt.Sprint("Ana > Rival", n))
		}
		busyWeek := s.Balances("club", "Ana")[0]
		Equal(t, best(), busyWeek) // too few results for the other figures

		for range 6 {
			s.Clock.Advance(7 * 24 * time.Hour)
			s.Record(ladder, "Bia > Ana")
		}
		Equal(t, best(), busyWeek)
	})
}
