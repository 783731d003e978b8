package board

import (
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/standing"
)

// An Edition is a new copy of the later part of a board's history, with a change made to it. It is
// written in chunks that nobody reads, and then takes the place of that part in one small commit.
//
// The board goes on changing meanwhile. Each change notes in the edition's row how far back it
// reached, and the edition is written again from there. So it needs neither a lock nor one snapshot.
type Edition struct {
	// board has the rules under which it is written.
	board  Board
	number int64
	start  time.Time
	change change
	source Source
	// Store, unless nil, stores more in the chunk of some of the source's entries, with what they did to their seats.
	// Again says that it has been given them before.
	Store func(tx *db.Tx, first int, steps [][]standing.Step, again bool) error
	// EachChunk, unless nil, runs at the end of every chunk.
	EachChunk func(*db.Tx) error
}

// ErrOutdated says that what an edition was made for has changed, so that the work must start again.
var ErrOutdated = errors.New("the edition is out of date")

// StartEdition starts one that adds entries to a board, under the rules that the board has in b.
func StartEdition(tx *db.Tx, b Board, source Source) (*Edition, error) {
	return startEdition(tx, b, change{from: source.Moment(0)}, source)
}

func startEdition(tx *db.Tx, b Board, c change, source Source) (*Edition, error) {
	current, err := raiseVersion(tx, b.ID)
	if err != nil {
		return nil, err
	}
	e := &Edition{board: b, number: current.Version, change: c, source: source}
	if e.start, err = current.startOfEdition(tx, c.from.At); err != nil {
		return nil, err
	}
	if err := tx.Exec(`INSERT INTO editions (board_id, edition, touched_at) VALUES ($1, $2, $3)`, b.ID, e.number, tx.Now()); err != nil {
		return nil, err
	}
	return e, jobs.Queue(tx, SweepJob, int64(b.ID), tx.Now().Add(editionLifetime))
}

// outdateEditions tells those that are being written that history has changed from a time on.
func outdateEditions(tx *db.Tx, board id.Board, from time.Time) error {
	return tx.Exec(`UPDATE editions SET changed_from = $2 WHERE board_id = $1 AND (changed_from IS NULL OR changed_from > $2)`,
		board, from)
}

// takeChanged gives the time from which history has changed since it was last asked, or the end of history.
func (e *Edition) takeChanged(tx *db.Tx) (standing.Moment, error) {
	if err := e.touch(tx); err != nil { // which locks the row
		return end, err
	}
	var from time.Time
	err := tx.Row(`SELECT changed_from FROM editions WHERE board_id = $1 AND edition = $2`, e.board.ID, e.number).Scan(&from)
	if err != nil || from.IsZero() {
		return end, err
	}
	return startOf(from), tx.Exec(`UPDATE editions SET changed_from = NULL WHERE board_id = $1 AND edition = $2`, e.board.ID, e.number)
}

// touch keeps the edition from being swept, unless that has begun.
func (e *Edition) touch(tx *db.Tx) error {
	alive, err := tx.Changed(`UPDATE editions SET touched_at = $3 WHERE board_id = $1 AND edition = $2 AND touched_at > 0`,
		e.board.ID, e.number, tx.Now())
	if err == nil && !alive {
		return ErrOutdated
	}
	return err
}

// replacing is the board as it will be with the edition.
func (e *Edition) replacing(current Board) Board {
	b := e.board
	b.parts = current.withEdition(e.number, e.start).parts
	return b
}

// CatchUp locks the board, and brings an edition that has been written up to date with it.
// If that is too much for one write, it has the operation run again afterwards.
func (e *Edition) CatchUp(tx *db.Tx) error {
	if err := community.Lock(tx, e.board.Community); err != nil {
		return err
	}
	current, err := raiseVersion(tx, e.board.ID)
	if err != nil {
		return err
	}
	changed, err := e.takeChanged(tx)
	if err != nil || changed == end {
		return err
	}
	limit := linesPerWrite(tx.ChunkRows())
	for _, b := range []Board{current, e.replacing(current)} {
		switch count, err := b.countLines(tx, changed, limit+1); {
		case err != nil:
			return err
		case count > limit:
			return db.RetryAfter(e.writeChanged)
		}
	}
	return e.rewrite(within(tx), changed)
}

// Publish puts an edition that has caught up in place. The players whose ratings it changes are told the cause.
func (e *Edition) Publish(tx *db.Tx, l *Locked, cause i18n.Message) error {
	return e.publish(tx, l.View, ratingNotice{Cause: cause})
}

func (e *Edition) publish(tx *db.Tx, v View, notice ratingNotice) error {
	current, err := load(tx, v.ID)
	if err != nil {
		return err
	}
	upToDate, err := tx.Changed(`DELETE FROM editions WHERE board_id = $1 AND edition = $2 AND changed_from IS NULL`, v.ID, e.number)
	if err != nil {
		return err
	}
	if !upToDate || !current.sameRules(e.board) {
		return ErrOutdated
	}
	parts := e.replacing(current).parts
	if err := tx.Exec(`UPDATE boards SET parts = $2 WHERE id = $1`, v.ID, db.JSON(&parts)); err != nil {
		return err
	}
	if err := outdateEditions(tx, v.ID, e.change.from.At); err != nil {
		return err
	}
	if err := jobs.Queue(tx, SweepJob, int64(v.ID), tx.Now()); err != nil {
		return err
	}
	return StandingsTask.Start(tx, v.Access, &stagedStandings{Board: v.ID, Edition: e.number, Notice: notice})
}

func (b Board) sameRules(other Board) bool {
	return b.fingerprint() == other.fingerprint() && slices.EqualFunc(b.SeasonEnds, other.SeasonEnds, time.Time.Equal)
}

// Discard gives up an edition, unless it was published.
func (e *Edition) Discard(tx *db.Tx) error {
	if err := tx.Exec(`UPDATE editions SET touched_at = 0 WHERE board_id = $1 AND edition = $2`, e.board.ID, e.number); err != nil {
		return err
	}
	return jobs.Queue(tx, SweepJob, int64(e.board.ID), tx.Now())
}
