package board

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/standing"
)

// SweepJob deletes the lines of a board that are no part of its history, and that nobody is writing.
const SweepJob jobs.Kind = "board.sweep"

// editionLifetime is how long after its latest chunk an edition counts as abandoned.
const editionLifetime = 10 * time.Minute

// Sweep handles SweepJob.
func (s *Service) Sweep(ctx context.Context, key int64) error {
	board := id.Board(key)
	if err := db.Chunks(ctx, s.db, func(tx *db.Tx) (bool, error) { return forgetAbandoned(tx, board) }); err != nil {
		return err
	}
	for edition := int64(-1); ; {
		unused, err := db.Read(ctx, s.db, func(tx *db.Tx) (unusedLines, error) { return findUnused(tx, board, edition) })
		if errors.Is(err, db.ErrNoRow) {
			return db.Chunks(ctx, s.db, func(tx *db.Tx) (bool, error) { return deleteIfDropped(tx, board) })
		} else if err != nil {
			return err
		}
		for edition = unused.edition; unused.from != end; {
			deleted, err := db.Chunk(ctx, s.db, func(tx *db.Tx) (deletion, error) { return deleteLines(tx, board, edition, unused.from) })
			if err != nil {
				return err
			}
			unused.from = deleted.next
		}
	}
}

// SweepIfHidden deletes all the history of a board that was never shown.
func (s *Service) SweepIfHidden(ctx context.Context, board id.Board) error {
	err := db.DoChunk(ctx, s.db, func(tx *db.Tx) error {
		if err := tx.Row(`SELECT 1 FROM boards WHERE id = $1 AND hidden`, board).Scan(new(int)); err != nil {
			return err
		}
		return tx.Exec(`UPDATE editions SET touched_at = 0 WHERE board_id = $1`, board)
	})
	if err != nil {
		return db.Missing(err, nil)
	}
	return s.Sweep(ctx, int64(board))
}

// forgetAbandoned deletes some of the standings of an abandoned edition, and then its row.
func forgetAbandoned(tx *db.Tx, board id.Board) (done bool, err error) {
	abandoned, err := db.Column[int64](tx, `UPDATE editions SET touched_at = 0 WHERE board_id = $1 AND touched_at <= $2 RETURNING edition`,
		board, tx.Now().Add(-editionLifetime))
	if err != nil {
		return false, err
	}
	if len(abandoned) == 0 {
		underWay, err := tx.Row(`SELECT 1 FROM editions WHERE board_id = $1 LIMIT 1`, board).Find(new(int))
		if underWay {
			err = jobs.Queue(tx, SweepJob, int64(board), tx.Now().Add(editionLifetime))
		}
		return true, err
	}
	if rows, err := takeStaged(tx, board, abandoned[0], tx.ChunkRows()); err != nil || len(rows) > 0 {
		return false, err
	}
	return false, tx.Exec(`DELETE FROM editions WHERE board_id = $1 AND edition = $2`, board, abandoned[0])
}

// deleteIfDropped deletes some standings of a swept board that held splits, or that was never derived in the end, and then its row.
func deleteIfDropped(tx *db.Tx, board id.Board) (done bool, err error) {
	dropped, err := tx.Row(`
		SELECT 1 FROM boards WHERE id = $1 AND hidden AND derived_from IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM editions WHERE board_id = $1) AND NOT EXISTS (SELECT 1 FROM history WHERE board_id = $1)`,
		board).Find(new(int))
	if err != nil || !dropped {
		return true, err
	}
	deleted, err := tx.Changed(`
		DELETE FROM standings WHERE board_id = $1
			AND (season, entrant_id) IN (SELECT season, entrant_id FROM standings WHERE board_id = $1 LIMIT $2)`,
		board, linesPerWrite(tx.ChunkRows()))
	if err != nil || deleted {
		return false, err
	}
	return true, DeleteIfHidden(tx, board)
}

// unusedLines are those of an edition from a moment on. They never come into use again, since a span only shrinks.
type unusedLines struct {
	edition int64
	from    standing.Moment
}

// findUnused looks at the next edition that has any lines, or gives db.ErrNoRow.
func findUnused(tx *db.Tx, board id.Board, after int64) (u unusedLines, err error) {
	err = tx.Row(`SELECT edition FROM history WHERE board_id = $1 AND edition > $2 ORDER BY edition LIMIT 1`, board, after).Scan(&u.edition)
	if err != nil {
		return u, err
	}
	underWay, err := tx.Row(`SELECT 1 FROM editions WHERE board_id = $1 AND edition = $2`, board, u.edition).Find(new(int))
	if u.from = end; underWay || err != nil {
		return u, err
	}
	b, err := load(tx, board)
	u.from = beginning
	for _, s := range b.spans(beginning) {
		if s.edition == u.edition {
			u.from = s.until
		}
	}
	return u, err
}

// A deletion is some lines that were deleted, of which it knows only the standing, and where to go on.
type deletion struct {
	lines []line
	next  standing.Moment
}

// deleteLines deletes the first of an edition's entries from a moment on.
func deleteLines(tx *db.Tx, board id.Board, edition int64, from standing.Moment) (d deletion, err error) {
	const later = ` FROM history WHERE board_id = $1 AND edition = $2 AND (played_at, arrival) >= ($3, $4) `
	limit := linesPerWrite(tx.ChunkRows())
	last := end
	_, err = tx.Row(`SELECT played_at, arrival`+later+inOrder+`LIMIT 1 OFFSET $5`, board, edition, from.At, from.Arrival, limit).
		Find(&last.At, &last.Arrival)
	if err != nil {
		return d, err
	}
	if d.next = last; last != end {
		d.next.Arrival++
	}
	d.lines, err = db.All(tx, func(l *line) []any { return []any{&l.entrant, &l.player, &l.state.Season} },
		`DELETE`+later+`AND (played_at, arrival) <= ($5, $6) RETURNING entrant_id, player_id, season`,
		board, edition, from.At, from.Arrival, last.At, last.Arrival)
	return d, err
}
