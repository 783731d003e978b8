package board

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/panics"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/rules/standing"
)

// transactions are where the steps of a long replay run: all in one, or else each in its own.
type transactions struct {
	read, write func(func(*db.Tx) error) error
	// readAhead starts a read that may run beside a write, and gives the function that waits for it.
	readAhead func(func(*db.Tx) error) (wait func() error)
	chunkRows int
}

// inChunks gives each step a transaction of its own, so that only storing enters the writer.
func (e *Edition) inChunks(ctx context.Context, d *db.DB) transactions {
	read := func(work func(*db.Tx) error) error {
		_, err := db.Read(ctx, d, func(tx *db.Tx) (bool, error) { return true, work(tx) })
		return err
	}
	readAhead := func(work func(*db.Tx) error) func() error {
		outcome := make(chan error, 1)
		go func() { outcome <- panics.Catch(func() error { return read(work) }) }()
		return func() error { return <-outcome }
	}
	write := func(work func(*db.Tx) error) error {
		return db.Chunks(ctx, d, func(tx *db.Tx) (bool, error) {
			if err := work(tx); err != nil {
				return false, err
			}
			if e.EachChunk != nil {
				if err := e.EachChunk(tx); err != nil {
					return false, err
				}
			}
			return true, e.touch(tx) // last, since settlements on the board wait for this lock
		})
	}
	return transactions{read, write, readAhead, d.ChunkRows()}
}

func within(tx *db.Tx) transactions {
	run := func(work func(*db.Tx) error) error { return work(tx) }
	later := func(work func(*db.Tx) error) func() error { return func() error { return work(tx) } }
	return transactions{run, run, later, tx.ChunkRows()}
}

// Write writes the whole edition, and reports how many entries are done.
func (e *Edition) Write(ctx context.Context, d *db.DB) error {
	w := e.walkFrom(startOf(e.start))
	total, err := db.Read(ctx, d, func(tx *db.Tx) (int, error) { return e.countStored(tx, w.from) })
	if err != nil {
		return err
	}
	done, total := 0, total+e.source.Count
	err = e.write(e.inChunks(ctx, d), w, false, func(s stretch) {
		done += len(byEntry(s.lines)) + len(byEntry(s.erased))
		progress.Report(ctx, min(done, total), total)
	})
	if err != nil {
		return err
	}
	for _, f := range e.followers {
		f.EachChunk = e.EachChunk
		if err := f.Write(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// countStored counts the stored entries from which the edition is written.
func (e *Edition) countStored(tx *db.Tx, from standing.Moment) (count int, err error) {
	boards, err := e.sourcesRead(tx)
	if err == nil && boards == nil {
		boards = make([]Board, 1)
		boards[0], err = load(tx, e.board.ID)
	}
	if err != nil {
		return 0, err
	}
	for _, b := range boards {
		for _, s := range b.spans(from) {
			db.Queue(tx, db.Single, func(entries int) { count += entries }, `SELECT COUNT(*)`+inSpan+fromMoment+`AND seat = 0`,
				b.ID, s.edition, s.until.At, from.At, from.Arrival)
		}
	}
	err = tx.Flush()
	return count, err
}

func (e *Edition) walkFrom(from standing.Moment) *walk {
	c := e.change
	c.from = from
	return newWalk(e.board, c, e.source)
}

func (e *Edition) writeChanged(ctx context.Context, d *db.DB) error {
	changed, err := db.Chunk(ctx, d, e.takeChanged)
	if err != nil {
		return err
	}
	return e.rewrite(e.inChunks(ctx, d), changed)
}

// rewrite writes the edition again from a moment on.
func (e *Edition) rewrite(in transactions, from standing.Moment) error {
	if from == end {
		return nil
	}
	e.start = earlier(startOf(e.start), from).At
	w := e.walkFrom(from)
	for from != end {
		var deleted deletion
		err := in.write(func(tx *db.Tx) (err error) {
			deleted, err = deleteLines(tx, e.board.ID, e.number, from)
			return err
		})
		if err != nil {
			return err
		}
		w.markRemoved(deleted.lines...)
		from = deleted.next
	}
	return e.write(in, w, true, func(stretch) {})
}

// write stores the lines of a walk, and stages its standings. Written again, even those that come out as
// they are on the board must be staged, in place of what was staged before.
func (e *Edition) write(in transactions, w *walk, again bool, stored func(stretch)) error {
	var next stretch
	var standings []standingRow
	replayNext := func(tx *db.Tx) error {
		current, err := load(tx, e.board.ID)
		if err != nil {
			return err
		}
		w.board = e.replacing(current)
		if next, err = w.step(tx, current); err != nil || !w.done() {
			return err
		}
		standings, err = w.standings(tx, again)
		return err
	}
	if err := in.read(replayNext); err != nil {
		return err
	}
	for last := false; !last; {
		s, firstAdded := next, w.taken-len(next.steps)
		replayed := func() error { return nil }
		if last = w.done(); !last {
			replayed = in.readAhead(replayNext)
		}
		err := in.write(func(tx *db.Tx) error { return e.store(tx, s, firstAdded, again) })
		readErr := replayed()
		if err := cmp.Or(err, readErr); err != nil {
			return err
		}
		stored(s)
	}
	for rows := range slices.Chunk(standings, in.chunkRows) {
		if err := in.write(func(tx *db.Tx) error { return e.stage(tx, rows) }); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edition) store(tx *db.Tx, s stretch, firstAdded int, again bool) error {
	for i := range s.lines {
		s.lines[i].edition = e.number
	}
	if err := db.Insert(tx, intoHistory, s.lines, (*line).fields, ""); err != nil || e.Store == nil || len(s.steps) == 0 {
		return err
	}
	return e.Store(tx, firstAdded, s.steps, again)
}
