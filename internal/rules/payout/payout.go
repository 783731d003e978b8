// Package payout computes what one seat of a result earns in a community's currency. All of
// it is in integers, and each division rounds down.
package payout

import (
	"math"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/money"
)

// HundredPercent is one, in basis points.
const HundredPercent = 10_000

// StreakStep is the bonus for each win in a streak, in basis points.
const StreakStep = 200

// RepeatDays is how far back meetings with an opponent count.
const RepeatDays = 7

// Rates are the numbers that an admin sets.
type Rates struct {
	// Base is paid for taking part.
	Base money.Amount `json:"base"`
	// Pool is the most that one player gets on top of that for how they did. Players do not share it.
	Pool     money.Amount `json:"pool"`
	DailyCap money.Amount `json:"daily_cap"`
	// StreakCap is in basis points.
	StreakCap int `json:"streak_cap"`
}

// A Pace is a named set of rates.
type Pace string

// The paces. Custom stands for any other rates.
const (
	Casual      Pace = "casual"
	Competitive Pace = "competitive"
	Grind       Pace = "grind"
	Custom      Pace = "custom"
)

// Paces lists those that have rates.
func Paces() []Pace { return []Pace{Casual, Competitive, Grind} }

// Name gives the name of the pace.
func (p Pace) Name() i18n.Message { return i18n.M("pace." + string(p)) }

// Rates gives the rates that the pace stands for.
func (p Pace) Rates() Rates {
	const streakCap = 2000
	switch p {
	case Casual:
		return Rates{10, 20, 200, streakCap}
	case Grind:
		return Rates{15, 30, 800, streakCap}
	default:
		return Rates{5, 40, 400, streakCap}
	}
}

// WithPace gives the rates of a pace that someone chose. Custom, or no choice, keeps the present rates.
func (r Rates) WithPace(p Pace) (Rates, error) {
	if p == "" || p == Custom {
		return r, nil
	}
	return p.Rates(), apperr.CheckChoice("pace", p, Paces()...)
}

// Pace gives the pace that has exactly these rates, or else Custom.
func (r Rates) Pace() Pace {
	for _, p := range Paces() {
		if p.Rates() == r {
			return p
		}
	}
	return Custom
}

// A Performance is what a seat did. Position is zero on a versus board, and only there.
type Performance struct {
	// Score is the side's average against each other side, with a win as 100% and a draw as 50%.
	// Expected is what the ratings predicted of that. Both are in basis points.
	Score    int `json:"score,omitempty"`
	Expected int `json:"expected,omitempty"`
	// Position is the player's just after the result, of Players on the board.
	Position int `json:"position,omitempty"`
	Players  int `json:"players,omitempty"`
}

// VersusPerformance is the performance of a seat on a versus board, whose side was expected to
// score from zero to one.
func VersusPerformance(seats []match.Finish, seat int, expected float64) Performance {
	places := make([]int, match.Sides(seats))
	for _, s := range seats {
		places[s.Side] = s.Place
	}
	sum := -HundredPercent / 2 // the side's tie with itself
	for _, place := range places {
		if own := seats[seat].Place; own < place {
			sum += HundredPercent
		} else if own == place {
			sum += HundredPercent / 2
		}
	}
	return Performance{Score: sum / (len(places) - 1), Expected: int(math.Round(expected * HundredPercent))}
}

// A Past is what a member did before, as far as it bears on a payout.
type Past struct {
	// Wins counts the streak that this result is the latest win of, or is zero.
	Wins int `json:"wins,omitempty"`
	// Meetings counts this and the week's other results against the most-met
	// opponent, or this and the day's other entries on the board.
	Meetings int `json:"meetings,omitempty"`
	// Earned is what the day's other payouts came to.
	Earned money.Amount `json:"earned,omitempty"`
}

// MaxWins is the length of streak past which the rates pay no more.
func (r Rates) MaxWins() int { return (r.StreakCap + StreakStep - 1) / StreakStep }

// StreakRate is the bonus for a streak, in basis points.
func (r Rates) StreakRate(wins int) int { return min(StreakStep*wins, r.StreakCap) }

// MaxMeetings is the count at which RepeatFactor has reached zero.
const MaxMeetings = 32

// RepeatFactor is the share of a payout that a repeat keeps, in basis points.
// The first two meetings pay in full, and each later one three quarters of the one before.
func RepeatFactor(meetings int) int {
	factor := HundredPercent
	for range min(meetings, MaxMeetings) - 2 {
		factor = factor * 3 / 4
	}
	return factor
}

// Lines are a payout. Repeat and Cap are zero or negative.
type Lines struct {
	Base     money.Amount `json:"base,omitempty"`
	Outcome  money.Amount `json:"outcome,omitempty"`
	Upset    money.Amount `json:"upset,omitempty"`
	Position money.Amount `json:"position,omitempty"`
	Streak   money.Amount `json:"streak,omitempty"`
	Repeat   money.Amount `json:"repeat,omitempty"`
	Cap      money.Amount `json:"cap,omitempty"`
}

// Subtotal is what the streak is a share of.
func (l Lines) Subtotal() money.Amount { return l.Base + l.Outcome + l.Upset + l.Position }

// Total is the sum of the lines.
func (l Lines) Total() money.Amount { return l.Subtotal() + l.Streak + l.Repeat + l.Cap }

// Compute works out a payout. On a versus board, half the pool is paid by the score and half by how far that beat
// the expectation, and a streak adds a share of the sum. On other boards, the pool is paid by position.
// The total is then reduced for a repeat, and cut to what is left of the daily cap.
func (r Rates) Compute(performance Performance, past Past) Lines {
	l := Lines{Base: r.Base}
	if versus := performance.Position == 0; versus {
		l.Outcome = share(r.Pool, performance.Score, 2*HundredPercent)
		l.Upset = share(r.Pool, max(0, performance.Score-performance.Expected), 2*HundredPercent)
		l.Streak = share(l.Subtotal(), r.StreakRate(past.Wins), HundredPercent)
	} else {
		l.Position = share(r.Pool, performance.Players-performance.Position+1, performance.Players)
	}
	l.Repeat = share(l.Total(), RepeatFactor(past.Meetings), HundredPercent) - l.Total()
	l.Cap = min(0, max(0, r.DailyCap-past.Earned)-l.Total())
	return l
}

func share(of money.Amount, parts, whole int) money.Amount {
	return of * money.Amount(parts) / money.Amount(whole)
}
