package standing

import (
	"math"
	"time"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
)

// Rules are a board's type and those of its settings that shape standings.
type Rules struct {
	Type   Type
	Rating rating.Settings
	Table  Table
	// LowestWins is for a total, the best score or time, and the scores of a league.
	LowestWins bool
	// TieBreaks is nil for the default ones.
	TieBreaks []TieBreak
	// ForfeitScore is what a league gives the winner of a forfeit.
	ForfeitScore score.Score
	Places       PlacePoints
	// BestResults, unless zero, is how many of an entrant's points by place count.
	BestResults int
}

// A Table is what a league pays for each outcome.
type Table struct {
	Win  score.Score `json:"win" doc:"The table points for a win."`
	Draw score.Score `json:"draw" doc:"The table points for a draw."`
	Loss score.Score `json:"loss" doc:"The table points for a loss."`
}

// Play gives each seat's step, from its state before a game of the given season.
// It fails only where a total would pass its limit.
func (r Rules) Play(game Game, season int, states []State) ([]Step, error) {
	steps := make([]Step, len(states))
	for i, state := range states {
		steps[i].Before = r.BeforePlaying(state, season, game.At)
		steps[i].After = steps[i].Before
	}
	if set := game.Seats[0].SetRating; set != nil {
		after := &steps[0].After
		after.Rating, after.Reached = *set, game.Moment
		if !after.LastPlayed.IsZero() {
			after.LastPlayed = game.At // or the idle time so far would be charged to the new rating
		}
		return steps, nil
	}
	if seat := game.Seats[0]; seat.DeductedFor != "" {
		steps[0].After.Reached = game.Moment
		return steps, add(&steps[0].After.Points, -*seat.Score)
	}
	if err := r.Type.declaration().play(r, game, steps); err != nil {
		return nil, err
	}
	last := match.Last(game.Seats)
	for i, seat := range game.Seats {
		after := &steps[i].After
		after.count(match.Decide(seat.Place, last))
		after.LastPlayed = game.At
		if !after.HasHistory() || r.Key(*after) != r.Key(steps[i].Before) {
			after.Reached = game.Moment
		}
	}
	return steps, nil
}

// BeforePlaying is the state with which an entrant would play at a time in a season.
func (r Rules) BeforePlaying(state State, season int, at time.Time) State {
	if state.Season == season {
		return r.Age(state, at)
	}
	fresh := State{Season: season, LastPlayed: state.LastPlayed}
	switch {
	case !r.Type.Rated():
	case state.Season == 0:
		fresh.Skill = r.Rating.Initial()
	case state.LastPlayed.IsZero():
		fresh.Skill = state.Skill // a starting rating waits for the first result
	default:
		fresh.Skill = r.Rating.NewSeason(r.Age(state, at).Skill)
	}
	return fresh
}

// Age is the state after its entrant has been idle until a time.
func (r Rules) Age(state State, until time.Time) State {
	if r.Type.Rated() && !state.LastPlayed.IsZero() {
		state.Skill = r.Rating.Idle(state.Skill, until.Sub(state.LastPlayed))
	}
	return state
}

// SettledAfter is how many results of a season settle a rating whatever its deviation.
// Wins narrow a deviation less than losses do, so by that alone the best players would settle last.
const SettledAfter = 10

// Provisional reports whether a state's rating rests on too little to rank above the others.
func (r Rules) Provisional(state State) bool {
	return state.Played < SettledAfter && r.Rating.Provisional(state.Skill)
}

// A Key orders standings, the greatest first. Equal keys share a position.
type Key [5]int64

// Key is what a state is ordered by.
func (r Rules) Key(state State) Key { return r.Type.declaration().key(r, state) }

// Value is the number that a standing shows: a rating, points, seconds or stars.
func (r Rules) Value(state State) float64 { return r.Type.declaration().value(state) }

// Precision is how finely ratings are ordered and audited. Processors round
// a + b·c differently, so the last bits must not decide anything.
const Precision = 1e-6

func fixed(x float64) int64 { return int64(math.Round(x / Precision)) }
