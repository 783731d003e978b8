package board

import (
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// An Addition is entries for a board's history, in order.
type Addition struct {
	Board   *Locked
	Entries []Entry
	// Told, unless nil, is told what each entry did to its seats.
	Told func(entry int, steps []standing.Step)
	// ToldElsewhere, unless nil, is told what an entry did on each follower where it counts.
	ToldElsewhere func(entry int, o Outcome)
}

func (a Addition) change() change {
	c := change{from: a.Entries[0].Moment, added: a.Entries}
	for _, e := range a.Entries {
		a.Board.limitTo(&c, a.Board.lines(e))
	}
	return c
}

// Record puts entries into history, and brings everything after them up to date. Each addition is to another board.
// What they start from is read for all of them at once, and what they come to is stored at once.
func Record(tx *db.Tx, additions ...Addition) error {
	more, err := followersAdditions(tx, additions)
	if err != nil {
		return err
	}
	additions = slices.Concat(additions, more)
	replays := make([]pendingReplay, len(additions))
	for i, a := range additions {
		replays[i] = a.Board.queueReplay(tx, a.change())
	}
	if err := tx.Flush(); err != nil {
		return err
	}
	var rows replayedRows
	for i, a := range additions {
		all, err := replays[i](tx, &rows)
		if err != nil {
			return err
		}
		for entry, steps := range all {
			if a.Told != nil {
				a.Told(entry, steps)
			}
		}
	}
	return rows.store(tx)
}

// A pendingReplay runs once its reads are flushed. It adds to the rows that are to be stored,
// and gives what each added entry did to its seats.
type pendingReplay func(*db.Tx, *replayedRows) ([][]standing.Step, error)

// queueReplay starts a replay in place, unless the operation has been handed over.
func (l *Locked) queueReplay(tx *db.Tx, c change) pendingReplay {
	if p := db.Attached[plan](tx); p != nil && !l.changesOnlyPictures(c) {
		return func(tx *db.Tx, _ *replayedRows) ([][]standing.Step, error) { return p.note(tx, l, c) }
	}
	return l.queueInPlace(tx, c).run
}

// apply makes a change that adds nothing.
func (l *Locked) apply(tx *db.Tx, c change) error {
	run := l.queueReplay(tx, c)
	if err := tx.Flush(); err != nil {
		return err
	}
	var rows replayedRows
	if _, err := run(tx, &rows); err != nil {
		return err
	}
	return rows.store(tx)
}

// limitTo adds the entrants of lines to those whom a change concerns, unless it concerns everyone.
func (b Board) limitTo(c *change, lines []line) {
	for _, l := range lines {
		if !b.Type.Versus() && !slices.Contains(c.only, l.entrant) {
			c.only = append(c.only, l.entrant)
		}
	}
}

// Erase takes entries out of history, and brings everything after them up to date.
func (l *Locked) Erase(tx *db.Tx, entries ...Entry) error {
	if len(entries) == 0 {
		return nil
	}
	c := change{from: end}
	for _, e := range entries {
		c.from, c.erased = earlier(c.from, e.Moment), append(c.erased, Arrivals{e.Arrival, e.Arrival})
		l.limitTo(&c, l.lines(e))
	}
	if err := l.apply(tx, c); err != nil {
		return err
	}
	return l.eraseFromFollowers(tx, entries)
}

// EraseArrivals is Erase for a run of entries, none of which is before a time.
func (l *Locked) EraseArrivals(tx *db.Tx, a Arrivals, from time.Time) error {
	if err := l.apply(tx, change{from: startOf(from), erased: []Arrivals{a}}); err != nil {
		return err
	}
	return l.lockFollowers(tx, func(f *Locked) error {
		return f.rederive(tx, change{from: startOf(from), rederived: &rederivation{erased: a, erasedOn: l.ID}})
	})
}

// EraseResultsOf is Erase for all the results in which a player sat, none of which is before a time.
func (l *Locked) EraseResultsOf(tx *db.Tx, player id.Player, from time.Time) error {
	if err := l.apply(tx, change{from: startOf(from), erasedPlayers: []id.Player{player}}); err != nil {
		return err
	}
	return l.lockFollowers(tx, func(f *Locked) error { return f.EraseResultsOf(tx, player, from) })
}

// maxOnly is how many entrants a replay reads one by one. With more, it reads everyone's history.
const maxOnly = 64

// Merge gives each of some players' history to a survivor, who is not merged and with whom they share no entry.
func (l *Locked) Merge(tx *db.Tx, survivors map[id.Player]id.Player) error {
	c := change{from: end, merged: map[id.Player]id.Player{}}
	for _, from := range slices.Sorted(maps.Keys(survivors)) {
		if l.Type.Gallery() {
			if err := l.mergePictures(tx, from, survivors[from]); err != nil {
				return err
			}
			continue
		}
		l.queueLines(tx, beginning, []entrant{entrant(from)}, 1, func(first line) {
			c.from, c.merged[from] = earlier(c.from, first.Moment), survivors[from]
			l.limitTo(&c, []line{first, {entrant: entrant(survivors[from])}})
		})
	}
	if err := tx.Flush(); err != nil || len(c.merged) == 0 {
		return err
	}
	if len(c.only) > maxOnly {
		c.only = nil
	}
	if err := l.apply(tx, c); err != nil {
		return err
	}
	return l.onSplits(tx, func(splits *Locked) error {
		return splits.apply(tx, change{from: startOf(c.from.At), merged: c.merged})
	})
}

func (l *Locked) mergePictures(tx *db.Tx, from, into id.Player) error {
	moved, err := tx.Changed(`UPDATE standings SET player_id = $3, version = $4 WHERE board_id = $1 AND player_id = $2`,
		l.ID, from, into, l.Version)
	if err != nil || !moved {
		return err
	}
	if err := tx.Exec(`UPDATE history SET player_id = $3 WHERE board_id = $1 AND player_id = $2`, l.ID, from, into); err != nil {
		return err
	}
	return outdateEditions(tx, l.ID, beginning.At)
}
