package payout_test

import (
	"testing"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
	. "github.com/placar/placar/test/apptest"
)

func TestPrice(t *testing.T) {
	win, loss := payout.Performance{Score: 10_000, Expected: 5000}, payout.Performance{Expected: 5000}
	for name, c := range map[string]struct {
		performance payout.Performance
		past        payout.Past
		lines       payout.Lines
		total       money.Amount
	}{
		"a first win between equals": {win, payout.Past{Wins: 1, Meetings: 1}, payout.Lines{Base: 5, Outcome: 20, Upset: 10}, 35},
		"its loser":                  {loss, payout.Past{Meetings: 1}, payout.Lines{Base: 5}, 5},
		"a third upset in a row": {
			payout.Performance{Score: 10_000, Expected: 2403}, payout.Past{Wins: 3, Meetings: 3},
			payout.Lines{Base: 5, Outcome: 20, Upset: 15, Streak: 2, Repeat: -11}, 31,
		},
		"a long run, near the cap": {win, payout.Past{
			Wins: 40, Meetings: 2, Earned: 390,
		}, payout.Lines{Base: 5, Outcome: 20, Upset: 10, Streak: 7, Cap: -32}, 10},
		"past a lowered cap": {loss, payout.Past{Earned: 900}, payout.Lines{Base: 5, Cap: -5}, 0},
		"second of three": {payout.Performance{
			Position: 2, Players: 3,
		}, payout.Past{Meetings: 1}, payout.Lines{Base: 5, Position: 26}, 31},
	} {
		if got := payout.Competitive.Rates().Compute(c.performance, c.past); got != c.lines || got.Total() != c.total {
			t.Errorf("%s: %+v, in all %d", name, got, got.Total())
		}
	}
}

func TestEachRepeatKeepsThreeQuartersUntilNothingIsLeft(t *testing.T) {
	var factors []int
	for _, meetings := range []int{1, 2, 3, 4, 5, payout.MaxMeetings} {
		factors = append(factors, payout.RepeatFactor(meetings))
	}
	Equal(t, factors, []int{10_000, 10_000, 7500, 5625, 4218, 0})
}

func TestASidesScoreIsItsMeanAgainstTheOthers(t *testing.T) {
	table := []match.Finish{{Side: 0, Place: 2}, {Side: 1, Place: 1}, {Side: 0, Place: 2}, {Side: 2, Place: 2}, {Side: 3, Place: 4}}
	Equal(t, payout.VersusPerformance(table, 2, 0.24025), payout.Performance{Score: 5000, Expected: 2403})
	Equal(t, payout.VersusPerformance(table, 1, 0.5).Score, 10_000)
}
