package admin

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// How far back a forecast looks.
const (
	MaxWeeks    = 52
	RecentWeeks = 8      // for choosing a pace
	MaxResults  = 50_000 // the latest, of each board
)

// minSeats is the least history that says more than the typical week does.
const minSeats = 20

const forecastWeek = 7 * 24 * time.Hour

// A Forecast is what rates would have paid.
type Forecast struct {
	Rates payout.Rates
	// Seats counts what was replayed. It is zero where there was too little, and
	// the figures are those of payout.Terms.TypicalWeek.
	Seats   int
	Members int
	// Typical is the median of what a member earned in a week that they played in.
	// Top is the mean of such weeks for the member who earned most.
	Typical, Top money.Amount
	// Best is the most that any member earned in one week, however few results there were.
	Best money.Amount
	// Capped is the share, from zero to one, of members' days on which the cap bit.
	Capped float64
}

// DaysToAfford is how long a weekly income takes to reach a price, or zero if it never does.
func DaysToAfford(price, weekly money.Amount) int {
	if weekly <= 0 {
		return 0
	}
	return int(math.Ceil(7 * float64(price) / float64(weekly)))
}

// Forecasts holds the forecast.
type Forecasts struct {
	db *db.DB
	// line keeps forecasts, which read a long history, from taking all of the database's readers.
	line *limiter.Queue
}

// NewForecasts makes the service.
func NewForecasts(d *db.DB) *Forecasts { return &Forecasts{db: d, line: limiter.NewQueue(2)} }

// Run replays the last weeks under each of the rates. Change, unless nil, is
// to who earns: of that, it heeds excluded boards and members.
func (s *Forecasts) Run(ctx context.Context, by actor.Actor, slug string, weeks int,
	change func(*currency.Settings), terms ...payout.Rates) ([]Forecast, error) {
	leave, err := s.line.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	return db.Read(ctx, s.db, func(tx *db.Tx) (forecasts []Forecast, err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageEconomy)
		if err := cmp.Or(err, apperr.CheckRange("weeks", weeks, 1, MaxWeeks)); err != nil {
			return nil, err
		}
		e, err := currency.Load(tx, a.Community)
		if err != nil {
			return nil, err
		}
		if change != nil {
			change(&e.Settings)
		}
		seats, err := history(tx, a, e.Settings, tx.Now().Add(-time.Duration(weeks)*forecastWeek))
		for _, t := range terms {
			if err = cmp.Or(err, currency.CheckRates(t)); err != nil {
				return nil, err
			}
			forecasts = append(forecasts, simulate(t, seats, a.Zone(), tx.Now()))
		}
		return forecasts, err
	})
}

func simulate(rates payout.Rates, seats []payout.Seat, zone *time.Location, now time.Time) Forecast {
	type span struct {
		player int64
		number int
	}
	weeks, days, capped := map[span]money.Amount{}, map[span]bool{}, map[span]bool{}
	rehearsal := rates.Simulate(zone)
	for _, seat := range seats {
		lines, day := rehearsal.Compute(seat), span{seat.Player, payout.Day(seat.At, zone)}
		weeks[span{seat.Player, int(now.Sub(seat.At) / forecastWeek)}] += lines.Total()
		if days[day] = true; lines.Cap < 0 {
			capped[day] = true
		}
	}
	earned, active := map[int64]money.Amount{}, map[int64]money.Amount{}
	var best money.Amount
	for w, amount := range weeks {
		best = max(best, amount)
		earned[w.player] += amount
		active[w.player]++
	}
	if len(seats) < minSeats {
		return Forecast{Rates: rates, Typical: rates.TypicalWeek(), Top: rates.TypicalWeek(), Best: best}
	}
	top := slices.MaxFunc(slices.Sorted(maps.Keys(earned)), func(a, b int64) int { return cmp.Compare(earned[a], earned[b]) })
	return Forecast{
		Rates: rates, Seats: len(seats), Members: len(earned), Capped: float64(len(capped)) / float64(len(days)),
		Typical: slices.Sorted(maps.Values(weeks))[len(weeks)/2], Top: earned[top] / active[top], Best: best,
	}
}
