// Package standing folds a board's history into each entrant's state, and says
// how states are ordered. Each type of board is one declaration in types.go.
package standing

import (
	"cmp"
	"time"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
)

// A Moment is a place in a board's history.
type Moment struct {
	At time.Time // in UTC, to the millisecond
	// Arrival orders what was played at the same time.
	Arrival int64
}

// Compare orders moments as history does.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(m.At.Compare(other.At), cmp.Compare(m.Arrival, other.Arrival))
}

// A State is all that a board remembers of an entrant, so that a replay can
// start from it. The zero State is a newcomer's.
type State struct {
	Season int
	rating.Skill
	// Points are table points, a sum, a best score or time, or a picture's stars.
	Points           score.Score
	Scored, Conceded score.Score
	Counted          Counted
	// Played counts the season's results, or a picture's votes.
	Played, Won, Drawn, Lost int
	// Streak counts wins in a row, or losses below zero.
	Streak int
	// Reached is when the standing took its present value.
	Reached    Moment
	LastPlayed time.Time
}

// HasHistory reports whether there is any history behind the state.
func (s State) HasHistory() bool { return !s.Reached.At.IsZero() }

func (s *State) count(outcome match.Outcome) {
	switch outcome {
	case match.Won:
		s.Won, s.Streak = s.Won+1, max(s.Streak, 0)+1
	case match.Lost:
		s.Lost, s.Streak = s.Lost+1, min(s.Streak, 0)-1
	case match.Drawn:
		s.Drawn, s.Streak = s.Drawn+1, 0
	}
}

// A Game is one entry of history: an approved result, a rating that was set, or a deduction.
type Game struct {
	Moment
	Neutral bool
	Seats   []Seat
}

// A Seat is what one entrant did in a game.
type Seat struct {
	match.Finish
	// Votes is how many votes a picture's score adds up.
	Votes int
	// SetRating makes the game, of this one seat, a rating that was set.
	SetRating *float64
	// DeductedFor is a reason. It makes the game, of this one seat, a deduction of its score.
	DeductedFor string
}

// A Step is what a game did to one seat.
type Step struct {
	// Before is the state that the seat played with: after any decay, and any
	// pull of a new season.
	Before, After State
	// These are as in rating.Update, on a board with ratings.
	Expected, Actual, Multiplier float64
}
