package board

import (
	"slices"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// An Entry is an approved result, a rating that was set or a deduction, as history holds it.
type Entry struct {
	standing.Game
	// Result is zero for the other two.
	Result id.Result
	// Players holds the player of each seat.
	Players []id.Player
	// Tags are the result's own. History does not hold them: they say where else it counts.
	Tags tag.Set

	// split is the value under which it counts, on a board that holds splits.
	split id.Tag
}

// An entrant is whatever has a standing: a player, a player in one split, or on an image board a result.
type entrant int64

func (b Board) entrant(result id.Result, player id.Player) entrant {
	if b.Type.Gallery() {
		return entrant(result)
	}
	return firstOf(b.Split.ID) + entrant(player)
}

// A line is a row of history: one seat of an entry, and its state afterwards.
type line struct {
	board   id.Board
	edition int64
	standing.Moment
	number  int
	result  id.Result
	neutral bool
	entrant entrant
	player  id.Player
	standing.Seat
	ratingBefore float64
	state        standing.State
	// effect is not stored.
	effect effect
}

// An effect is what a replay has done to a line.
type effect int8

const (
	unchanged effect = iota
	recomputed
	added
	// moved is for a line that a merge has given to another player.
	moved
)

const (
	stateColumns = `rating, deviation, volatility, points, scored, conceded, played, won, drawn, lost, streak,
		reached_at, reached_arrival, last_played_at, counted`
	lineKey     = `board_id, edition, played_at, arrival, seat`
	lineOutcome = `rating_before, season, ` + stateColumns
	lineFacts   = `result_id, neutral, entrant_id, player_id, side, place, score, votes, set_rating, forfeited, deducted_for`
	lineColumns = lineKey + `, ` + lineFacts + `, ` + lineOutcome
)

// stateFields follows "season, " + stateColumns.
func stateFields(s *standing.State) []any {
	return []any{
		&s.Season, &s.Rating, &s.Deviation, &s.Volatility, &s.Points, &s.Scored, &s.Conceded,
		&s.Played, &s.Won, &s.Drawn, &s.Lost, &s.Streak, &s.Reached.At, &s.Reached.Arrival, &s.LastPlayed, db.Null(&s.Counted),
	}
}

func (l *line) fields() []any {
	key := []any{&l.board, &l.edition, &l.At, &l.Arrival, &l.number}
	return slices.Concat(key, l.factFields(), []any{&l.ratingBefore}, stateFields(&l.state))
}

// factFields follows lineFacts.
func (l *line) factFields() []any {
	return []any{
		db.Null(&l.result), &l.neutral, &l.entrant, &l.player, &l.Side, &l.Place, &l.Score, &l.Votes, &l.SetRating,
		&l.Forfeited, db.Null(&l.DeductedFor),
	}
}

func (b Board) lines(e Entry) []line {
	lines := make([]line, len(e.Seats))
	for i, seat := range e.Seats {
		lines[i] = line{
			board: b.ID, Moment: e.Moment, number: i, result: e.Result, neutral: e.Neutral,
			entrant: firstOf(e.split) + b.entrant(e.Result, e.Players[i]), player: e.Players[i], Seat: seat, effect: added,
		}
	}
	return lines
}

func gameOf(lines []line) standing.Game {
	game := standing.Game{Moment: lines[0].Moment, Neutral: lines[0].neutral, Seats: make([]standing.Seat, len(lines))}
	for i := range lines {
		game.Seats[i] = lines[i].Seat
	}
	return game
}

func entryOf(lines []line) Entry {
	e := Entry{Game: gameOf(lines), Result: lines[0].result, Players: make([]id.Player, len(lines))}
	for i := range lines {
		e.Players[i] = lines[i].player
	}
	return e
}

// byEntry splits lines that are in order.
func byEntry(lines []line) (entries [][]line) {
	for len(lines) > 0 {
		seats := 1
		for seats < len(lines) && lines[seats].Moment == lines[0].Moment {
			seats++
		}
		entries, lines = append(entries, lines[:seats:seats]), lines[seats:]
	}
	return entries
}

// A standingRow is an entrant's last state in a season.
type standingRow struct {
	entrant entrant
	player  id.Player
	state   standing.State
}

const standingColumns = `entrant_id, player_id, season, ` + stateColumns

func (r *standingRow) fields() []any {
	return append([]any{&r.entrant, &r.player}, stateFields(&r.state)...)
}

// A Change is what a result does to one seat's rating, as history stands now.
type Change struct{ Before, After float64 }

// Changes gives the change of each seat of the entry at a moment.
func (b Board) Changes(tx *db.Tx, at standing.Moment) (changes []Change, err error) {
	lines, err := b.linesAt(tx, at)
	for _, l := range lines {
		changes = append(changes, Change{l.ratingBefore, l.state.Rating})
	}
	return changes, err
}
