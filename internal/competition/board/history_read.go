package board

import (
	"iter"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

const (
	// inSpan picks the lines of board $1 in the span with edition $2 and end $3.
	inSpan = ` FROM history WHERE board_id = $1 AND edition = $2 AND played_at < $3 `
	// fromMoment follows inSpan.
	fromMoment = `AND (played_at, arrival) >= ($4, $5) `
	inOrder    = `ORDER BY played_at, arrival, seat `
)

// linesPerRead keeps the memory of a walk through history flat.
const linesPerRead = 4096

// readEntries reads whole entries from a moment on, up to about a number of lines, and says where to go on.
func (b Board) readEntries(tx *db.Tx, from standing.Moment, limit int) (entries [][]line, next standing.Moment, err error) {
	for _, s := range b.spans(from) {
		lines, err := db.All(tx, (*line).fields, `SELECT `+lineColumns+inSpan+fromMoment+inOrder+`LIMIT $6`,
			b.ID, s.edition, s.until.At, from.At, from.Arrival, limit)
		if err != nil {
			return nil, from, err
		}
		entries = append(entries, byEntry(lines)...)
		if limit -= len(lines); limit == 0 {
			last := lines[len(lines)-1].Moment
			entries[len(entries)-1], err = b.linesAt(tx, last) // which the limit may have cut short
			return entries, standing.Moment{At: last.At, Arrival: last.Arrival + 1}, err
		}
	}
	return entries, end, nil
}

func (b Board) linesAt(tx *db.Tx, at standing.Moment) ([]line, error) {
	return db.All(tx, (*line).fields, `
		SELECT `+lineColumns+` FROM history WHERE board_id = $1 AND edition = $2 AND played_at = $3 AND arrival = $4 ORDER BY seat`,
		b.ID, b.editionAt(at.At), at.At, at.Arrival)
}

// queueLines asks each span for its first lines from a moment on: of all entrants, or else of each that is given.
func (b Board) queueLines(tx *db.Tx, from standing.Moment, only []entrant, limit int, visit func(line)) {
	for _, s := range b.spans(from) {
		if only == nil {
			db.Lookup(tx, (*line).fields, visit, `SELECT `+lineColumns+inSpan+fromMoment+inOrder+`LIMIT $6`,
				b.ID, s.edition, s.until.At, from.At, from.Arrival, limit)
		}
		for _, who := range only {
			db.Lookup(tx, (*line).fields, visit,
				`SELECT `+lineColumns+inSpan+fromMoment+`AND entrant_id = $7 ORDER BY played_at, arrival LIMIT $6`,
				b.ID, s.edition, s.until.At, from.At, from.Arrival, limit, who)
		}
	}
}

// countLines counts from a moment on, and stops at about a limit.
func (b Board) countLines(tx *db.Tx, from standing.Moment, limit int) (count int, err error) {
	for _, s := range b.spans(from) {
		db.Queue(tx, db.Single, func(lines int) { count += lines }, `SELECT COUNT(*) FROM (SELECT 1`+inSpan+fromMoment+`LIMIT $6) few`,
			b.ID, s.edition, s.until.At, from.At, from.Arrival, limit)
	}
	err = tx.Flush()
	return count, err
}

// HasHistoryFrom reports whether an entry at a moment would have others after it, which it would take a replay to add.
func (b Board) HasHistoryFrom(tx *db.Tx, moment standing.Moment) (bool, error) {
	count, err := b.countLines(tx, moment, 1)
	return count > 0, err
}

// entries yields the lines of each entry. The caller may run statements in between.
func (b Board) entries(tx *db.Tx) iter.Seq2[[]line, error] {
	return func(yield func([]line, error) bool) {
		for from := beginning; from != end; {
			entries, next, err := b.readEntries(tx, from, linesPerRead)
			if from = next; err != nil {
				yield(nil, err)
				return
			}
			for _, lines := range entries {
				if !yield(lines, nil) {
					return
				}
			}
		}
	}
}

// Entries yields the whole of history, in order.
func (b Board) Entries(tx *db.Tx) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for lines, err := range b.entries(tx) {
			var e Entry
			if err == nil {
				e = entryOf(lines)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// queueStateBefore asks for an entrant's state just before a moment. Of the rows that are found, the last is it.
func (b Board) queueStateBefore(tx *db.Tx, who entrant, moment standing.Moment, found func(standingRow)) {
	if moment == beginning {
		return
	}
	for _, s := range b.spans(beginning) {
		until := earlier(moment, s.until)
		db.Lookup(tx, (*standingRow).fields, found, `
			SELECT `+standingColumns+` FROM history
			WHERE board_id = $1 AND edition = $2 AND entrant_id = $3 AND (played_at, arrival) < ($4, $5)
			ORDER BY played_at DESC, arrival DESC LIMIT 1`, b.ID, s.edition, who, until.At, until.Arrival)
		if until == moment {
			return
		}
	}
}

// FirstOf is the time of the earliest entry of some arrivals. It may read all of history, so it is not for a write.
func (b Board) FirstOf(tx *db.Tx, a Arrivals) (first time.Time, err error) {
	for _, s := range b.spans(beginning) {
		found, err := tx.Row(`SELECT played_at`+inSpan+`AND arrival BETWEEN $4 AND $5 `+inOrder+`LIMIT 1`,
			b.ID, s.edition, s.until.At, a.First, a.Last).Find(&first)
		if found || err != nil {
			return first, err
		}
	}
	return end.At, nil
}

// Results lists those in history, in order. It reads all of it, so it is not for a write.
func (b Board) Results(tx *db.Tx) (results []id.Result, err error) {
	for _, s := range b.spans(beginning) {
		db.Queue(tx, db.Single, func(r id.Result) { results = append(results, r) },
			`SELECT result_id`+inSpan+`AND seat = 0 AND result_id IS NOT NULL AND entrant_id + 0 BETWEEN $4 AND $5 `+inOrder,
			b.ID, s.edition, s.until.At, firstOf(b.Split.ID), lastOf(b.Split.ID))
	}
	err = tx.Flush()
	return results, err
}
