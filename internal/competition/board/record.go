package board

import (
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// An Addition is entries for a board's history, in order.
type Addition struct {
	Board   *Locked
	Entries []Entry
	// Told, unless nil, is told what each entry did to its seats.
	Told func(entry int, steps []standing.Step) error
}

// Record puts entries into history, and brings everything after them up to date. Each addition is to another board.
// What they start from is read for all of them at once.
func Record(tx *db.Tx, additions ...Addition) error {
	replays := make([]*replay, len(additions))
	for i, a := range additions {
		replays[i] = a.Board.replayAdding(tx, pendingEntries{
			count: len(a.Entries), next: a.Entries[0], onPlayed: a.Told,
			entry: func(i int) (Entry, error) { return a.Entries[i], nil },
		})
		replays[i].queueStart(a.Entries)
	}
	if err := tx.Flush(); err != nil {
		return err
	}
	for _, r := range replays {
		if err := r.run(); err != nil {
			return err
		}
	}
	return nil
}

// RecordEach is Record for more entries than are worth holding. It asks for each once the one before is told.
func (l *Locked) RecordEach(tx *db.Tx, count int, entry func(int) (Entry, error),
	told func(entry int, steps []standing.Step) error) error {
	if count == 0 {
		return nil
	}
	first, err := entry(0)
	if err != nil {
		return err
	}
	return l.replayAdding(tx, pendingEntries{count: count, next: first, entry: entry, onPlayed: told}).run()
}

func (l *Locked) replayAdding(tx *db.Tx, added pendingEntries) *replay {
	r := l.replayFrom(tx, added.next.Moment)
	r.added, r.appendsReports = added, l.reserved == 0
	if added.count == 1 {
		r.limitToEntrant(l.lines(added.next))
	}
	return r
}

// Erase takes entries out of history, and brings everything after them up to date.
func (l *Locked) Erase(tx *db.Tx, moments ...standing.Moment) error {
	if len(moments) == 0 {
		return nil
	}
	r := l.replayFrom(tx, slices.MinFunc(moments, standing.Moment.Compare))
	var erased []line
	for _, at := range moments {
		lines, err := db.All(tx, (*line).fields,
			`DELETE FROM history WHERE board_id = $1 AND played_at = $2 AND arrival = $3 RETURNING `+lineColumns,
			l.ID, at.At, at.Arrival)
		if err != nil {
			return err
		}
		erased = append(erased, lines...)
	}
	r.markRemoved(erased...)
	r.limitToEntrant(erased)
	return r.run()
}

// Merge gives one player's history to another, with whom they share no entry.
func (l *Locked) Merge(tx *db.Tx, from, into id.Player) error {
	if l.Type.Gallery() {
		if err := tx.Exec(`UPDATE history SET player_id = $3 WHERE board_id = $1 AND player_id = $2`,
			l.ID, from, into); err != nil {
			return err
		}
		return tx.Exec(`UPDATE standings SET player_id = $3, version = $4 WHERE board_id = $1 AND player_id = $2`,
			l.ID, from, into, l.Version)
	}
	moved, err := db.All(tx, (*line).fields,
		`UPDATE history SET entrant_id = $3, player_id = $3 WHERE board_id = $1 AND entrant_id = $2 RETURNING `+lineColumns,
		l.ID, from, into)
	if err != nil || len(moved) == 0 {
		return err
	}
	r := l.replayFrom(tx, slices.MinFunc(moved, func(a, b line) int { return a.Compare(b.Moment) }).Moment)
	r.limitToEntrant(moved[:1])
	for _, l := range moved {
		r.markRemoved(l)
		l.entrant, l.player = entrant(from), from
		r.markRemoved(l)
	}
	return r.run()
}
