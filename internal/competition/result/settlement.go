package result

import (
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// A Settlement is the record of what one revision of a result did. It never changes.
type Settlement struct {
	Revision int
	Settled  Attribution
	// Reversed is zero while the settlement stands.
	Reversed Attribution
	Breakdown
}

// Breakdown is the numbers and settings in force when a result was settled.
// It is stored as JSON, and later versions must read it.
type Breakdown struct {
	PlayedAt time.Time `json:"at"`
	Neutral  bool      `json:"neutral,omitempty"`
	// Rating has every default filled in.
	Rating rating.Settings      `json:"rating,omitzero"`
	Table  *standing.Table      `json:"table,omitempty"`
	Places standing.PlacePoints `json:"places,omitempty"`
	Seats  []SeatBreakdown      `json:"seats"`
	Unpaid Unpaid               `json:"unpaid,omitempty"`
	// EconomyPaused says why it paid no currency.
	EconomyPaused bool `json:"economy_paused,omitempty"`
}

// SeatBreakdown is one seat's part of a Breakdown.
type SeatBreakdown struct {
	Player    id.Player    `json:"player"`
	Side      int          `json:"side,omitempty"`
	Place     int          `json:"place,omitempty"`
	Score     *score.Score `json:"score,omitempty"`
	Forfeited bool         `json:"forfeited,omitempty"`
	// Before and After are the standing's value. Before is nil where there was no best yet.
	Before *float64 `json:"before,omitempty"`
	After  float64  `json:"after"`
	// These are as in rating.Update.
	Expected   float64 `json:"expected,omitempty"`
	Actual     float64 `json:"actual,omitempty"`
	Multiplier float64 `json:"multiplier,omitempty"`
	// These are the uncertainty of a system that has one.
	DeviationBefore float64 `json:"deviation_before,omitempty"`
	DeviationAfter  float64 `json:"deviation_after,omitempty"`
}

func breakdownOf(b board.Board, r *Result, steps []standing.Step) Breakdown {
	rules := b.Rules()
	breakdown := Breakdown{PlayedAt: r.At, Neutral: r.Neutral, Table: b.Settings.Table, Seats: make([]SeatBreakdown, len(steps))}
	if breakdown.Places = rules.Places; b.Type.Rated() {
		breakdown.Rating = rules.Rating.Explicit()
	}
	for i, step := range steps {
		seat, value := r.Seats[i], b.ValueChange(step)
		breakdown.Seats[i] = SeatBreakdown{
			Player: seat.Player.ID, Side: seat.Side, Place: seat.Place, Score: seat.Score, Before: value.Before, After: value.After,
			Forfeited: seat.Forfeited, Expected: step.Expected, Actual: step.Actual, Multiplier: step.Multiplier,
			DeviationBefore: step.Before.Deviation, DeviationAfter: step.After.Deviation,
		}
	}
	return breakdown
}

// entry is a result as its board's history holds it, but for a picture's votes.
func (r *Result) entry() board.Entry {
	entry := board.Entry{Game: standing.Game{Moment: r.Moment, Neutral: r.Neutral}, Result: r.ID, Players: r.players(), Tags: r.Tags}
	entry.Seats = make([]standing.Seat, len(r.Seats))
	for i, seat := range r.Seats {
		entry.Seats[i].Finish = seat.Finish
	}
	return entry
}

// entryOf is entry with those votes.
func entryOf(tx *db.Tx, b board.Board, r *Result) (entry board.Entry, err error) {
	if entry = r.entry(); b.Type.Gallery() {
		entry.Seats[0], err = votesAsSeat(tx, r.ID)
	}
	return entry, err
}
