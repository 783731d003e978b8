package board

import (
	"iter"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// An Entry is an approved result, or a rating that was set, as history holds it.
type Entry struct {
	standing.Game
	// Result is zero for a rating that was set.
	Result id.Result
	// Players holds the player of each seat.
	Players []id.Player
}

// An entrant is whatever has a standing: a player, or on an image board a result.
type entrant int64

func (b Board) entrant(result id.Result, player id.Player) entrant {
	if b.Type.Gallery() {
		return entrant(result)
	}
	return entrant(player)
}

// A line is a row of history: one seat of an entry, and its state afterwards.
type line struct {
	board id.Board
	standing.Moment
	number  int
	result  id.Result
	neutral bool
	entrant entrant
	player  id.Player
	standing.Seat
	ratingBefore float64
	state        standing.State
}

const (
	stateColumns = `rating, deviation, volatility, points, scored, conceded, played, won, drawn, lost, streak,
		reached_at, reached_arrival, last_played_at`
	lineKey     = `board_id, played_at, arrival, seat`
	lineOutcome = `rating_before, season, ` + stateColumns
	lineColumns = lineKey + `, result_id, neutral, entrant_id, player_id, side, place, score, votes, set_rating, ` + lineOutcome
)

// stateFields follows "season, " + stateColumns.
func stateFields(s *standing.State) []any {
	return []any{
		&s.Season, &s.Rating, &s.Deviation, &s.Volatility, &s.Points, &s.Scored, &s.Conceded,
		&s.Played, &s.Won, &s.Drawn, &s.Lost, &s.Streak, &s.Reached.At, &s.Reached.Arrival, &s.LastPlayed,
	}
}

func (l *line) fields() []any {
	return append([]any{
		&l.board, &l.At, &l.Arrival, &l.number, db.Null(&l.result), &l.neutral, &l.entrant, &l.player,
		&l.Side, &l.Place, &l.Score, &l.Votes, &l.SetRating, &l.ratingBefore,
	}, stateFields(&l.state)...)
}

func (b Board) lines(e Entry) []line {
	lines := make([]line, len(e.Seats))
	for i, seat := range e.Seats {
		lines[i] = line{
			board: b.ID, Moment: e.Moment, number: i, result: e.Result, neutral: e.Neutral,
			entrant: b.entrant(e.Result, e.Players[i]), player: e.Players[i], Seat: seat,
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

// beginning is before all history.
var beginning = standing.Moment{At: time.Date(FirstYear-1, 1, 1, 0, 0, 0, 0, time.UTC)}

// linesPerRead is well above the seats of one entry.
const linesPerRead = 4096

// entriesFrom yields the lines of each entry from a moment on: all of them, or
// only one entrant's. It reads a stretch at a time, so that the caller can write
// in between and memory stays flat.
func (b Board) entriesFrom(tx *db.Tx, from standing.Moment, only entrant) iter.Seq2[[]line, error] {
	return func(yield func([]line, error) bool) {
		for more := true; more; {
			lines, err := b.readLines(tx, from, only)
			if err != nil {
				yield(nil, err)
				return
			}
			more = len(lines) == linesPerRead
			for len(lines) > 0 {
				from = lines[0].Moment
				seats := slices.IndexFunc(lines, func(l line) bool { return l.Moment != from })
				if seats < 0 && more {
					break // perhaps cut short, so read again
				}
				if seats < 0 {
					seats = len(lines)
				}
				if !yield(lines[:seats], nil) {
					return
				}
				lines = lines[seats:]
			}
		}
	}
}

// Entries yields the whole of history, in order.
func (b Board) Entries(tx *db.Tx) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for lines, err := range b.entriesFrom(tx, beginning, 0) {
			var e Entry
			if err == nil {
				e.Game, e.Result = gameOf(lines), lines[0].result
			}
			for _, l := range lines {
				e.Players = append(e.Players, l.player)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

func (b Board) readLines(tx *db.Tx, from standing.Moment, only entrant) ([]line, error) {
	const later = `SELECT ` + lineColumns + ` FROM history WHERE board_id = $1 AND (played_at, arrival) >= ($2, $3) `
	if only != 0 {
		return db.All(tx, (*line).fields, later+`AND entrant_id = $5 ORDER BY played_at, arrival LIMIT $4`,
			b.ID, from.At, from.Arrival, linesPerRead, only)
	}
	return db.All(tx, (*line).fields, later+`ORDER BY played_at, arrival, seat LIMIT $4`, b.ID, from.At, from.Arrival, linesPerRead)
}

// stateBefore is an entrant's state just before a moment.
func (b Board) stateBefore(tx *db.Tx, who entrant, moment standing.Moment) (row standingRow, err error) {
	row.entrant = who
	b.queueStateBefore(tx, who, moment, func(found standingRow) { row = found })
	err = tx.Flush()
	return row, err
}

func (b Board) queueStateBefore(tx *db.Tx, who entrant, moment standing.Moment, found func(standingRow)) {
	if moment == beginning {
		return
	}
	db.Queue(tx, (*standingRow).fields, found, `
		SELECT `+standingColumns+` FROM history
		WHERE board_id = $1 AND entrant_id = $2 AND (played_at, arrival) < ($3, $4)
		ORDER BY played_at DESC, arrival DESC LIMIT 1`, b.ID, who, moment.At, moment.Arrival)
}

// HasHistoryFrom reports whether an entry at a moment would have others after it, which it would take a replay to add.
func (b Board) HasHistoryFrom(tx *db.Tx, moment standing.Moment) (has bool, err error) {
	b.queueHasHistoryFrom(tx, moment, func() { has = true })
	err = tx.Flush()
	return has, err
}

func (b Board) queueHasHistoryFrom(tx *db.Tx, moment standing.Moment, found func()) {
	db.Queue(tx, db.Single, func(int) { found() }, `
		SELECT seat FROM history WHERE board_id = $1 AND (played_at, arrival) >= ($2, $3)
		ORDER BY played_at, arrival LIMIT 1`, b.ID, moment.At, moment.Arrival)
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
func (b Board) Changes(tx *db.Tx, at standing.Moment) ([]Change, error) {
	return db.All(tx, func(c *Change) []any { return []any{&c.Before, &c.After} }, `
		SELECT rating_before, rating FROM history WHERE board_id = $1 AND played_at = $2 AND arrival = $3 ORDER BY seat`,
		b.ID, at.At, at.Arrival)
}
