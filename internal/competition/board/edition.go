package board

import (
	"cmp"
	"errors"
	"reflect"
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
	// watches are for a rederivation: a row on each source, in which that notes its changes as it does for its own editions.
	watches []editionRow
	// followers are the editions of the board's followers, which are written and published with it.
	followers []*Edition
	// together are all the editions of its operation. None may count as abandoned while another is written.
	together []*Edition

	// Store, unless nil, stores more in the chunk of some of the source's entries, with what they did to their seats.
	// Again says that it has been given them before.
	Store func(tx *db.Tx, first int, steps [][]standing.Step, again bool) error
	// EachChunk, unless nil, runs at the end of every chunk.
	EachChunk func(*db.Tx) error
}

// ErrOutdated says that what an edition was made for has changed, so that the work must start again.
var ErrOutdated = errors.New("the edition is out of date")

// An editionRow is the key of a row of editions.
type editionRow struct {
	board  id.Board
	number int64
}

// StartEdition starts one that adds entries to a board and its followers, under the rules that the board has in b.
func StartEdition(tx *db.Tx, b Board, source Source) (*Edition, error) {
	e, err := startEdition(tx, b, change{from: source.Moment(0)}, source)
	if err != nil || source.Results == nil {
		return e, err
	}
	current, err := load(tx, b.ID)
	if err != nil {
		return nil, err
	}
	followers, err := current.loadFollowers(tx)
	if err != nil {
		return nil, err
	}
	for _, f := range followers {
		derived, err := startEdition(tx, f, change{from: startOf(source.Moment(0).At)}, source.derivedFor(f))
		if err != nil {
			return nil, err
		}
		e.followers = append(e.followers, derived)
	}
	writeTogether(append([]*Edition{e}, e.followers...))
	return e, nil
}

func writeTogether(editions []*Edition) {
	slices.SortFunc(editions, func(a, b *Edition) int { return cmp.Compare(a.board.ID, b.board.ID) })
	for _, e := range editions {
		e.together = editions
	}
}

func startEdition(tx *db.Tx, b Board, c change, source Source) (*Edition, error) {
	e := &Edition{board: b, change: c, source: source}
	e.together = []*Edition{e}
	sources, err := e.sourcesRead(tx)
	if err != nil {
		return nil, err
	}
	for _, watched := range sources {
		if watched, err = insertEditionRow(tx, watched.ID); err != nil {
			return nil, err
		}
		e.watches = append(e.watches, editionRow{watched.ID, watched.Version})
	}
	current, err := insertEditionRow(tx, b.ID)
	if err != nil {
		return nil, err
	}
	e.number = current.Version
	e.start, err = current.startOfEdition(tx, c.from.At)
	return e, err
}

// insertEditionRow numbers it by the version of the board that it gives.
func insertEditionRow(tx *db.Tx, board id.Board) (Board, error) {
	b, err := raiseVersion(tx, board)
	if err != nil {
		return b, err
	}
	if err := tx.Exec(`INSERT INTO editions (board_id, edition, touched_at) VALUES ($1, $2, $3)`, b.ID, b.Version, tx.Now()); err != nil {
		return b, err
	}
	return b, jobs.Queue(tx, SweepJob, int64(b.ID), tx.Now().Add(editionLifetime))
}

// sourcesRead gives the other boards whose history the edition reads.
func (e *Edition) sourcesRead(tx *db.Tx) ([]Board, error) {
	if e.change.rederived == nil {
		return nil, nil
	}
	return e.board.sources(tx)
}

func (e *Edition) rows() []editionRow {
	return append(slices.Clip(e.watches), editionRow{e.board.ID, e.number})
}

// outdateEditions tells those that are being written that history has changed from a time on.
func outdateEditions(tx *db.Tx, board id.Board, from time.Time) error {
	return tx.Exec(`UPDATE editions SET changed_from = $2 WHERE board_id = $1 AND (changed_from IS NULL OR changed_from > $2)`,
		board, from)
}

// takeChanged gives the time from which history has changed since it was last asked, or the end of history.
func (e *Edition) takeChanged(tx *db.Tx) (standing.Moment, error) {
	changed := end
	for _, row := range e.rows() {
		if err := row.touch(tx); err != nil { // which locks it
			return end, err
		}
		var from time.Time
		err := tx.Row(`SELECT changed_from FROM editions WHERE board_id = $1 AND edition = $2`, row.board, row.number).Scan(&from)
		if err != nil {
			return end, err
		}
		if from.IsZero() {
			continue
		}
		changed = earlier(changed, startOf(from))
		if err := tx.Exec(`UPDATE editions SET changed_from = NULL WHERE board_id = $1 AND edition = $2`, row.board, row.number); err != nil {
			return end, err
		}
	}
	return changed, nil
}

// touch keeps the editions of an operation from being swept, unless that has begun.
func (e *Edition) touch(tx *db.Tx) error {
	for _, other := range e.together {
		for _, row := range other.rows() {
			if err := row.touch(tx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (row editionRow) touch(tx *db.Tx) error {
	alive, err := tx.Changed(`UPDATE editions SET touched_at = $3 WHERE board_id = $1 AND edition = $2 AND touched_at > 0`,
		row.board, row.number, tx.Now())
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
	var read []Board
	for _, row := range e.rows() {
		current, err := raiseVersion(tx, row.board)
		if err != nil {
			return err
		}
		read = append(read, current)
	}
	changed, err := e.takeChanged(tx)
	if err != nil {
		return err
	}
	if err := e.rewriteIfShort(tx, changed, append(read, e.replacing(read[len(read)-1]))); err != nil {
		return err
	}
	for _, row := range e.watches { // or the operation's own changes to the sources would outdate it
		if err := tx.Exec(`DELETE FROM editions WHERE board_id = $1 AND edition = $2`, row.board, row.number); err != nil {
			return err
		}
	}
	for _, f := range e.followers {
		if err := f.CatchUp(tx); err != nil {
			return err
		}
	}
	return nil
}

// rewriteIfShort looks at the boards whose lines a rewrite would go through.
func (e *Edition) rewriteIfShort(tx *db.Tx, from standing.Moment, boards []Board) error {
	if from == end {
		return nil
	}
	limit := linesPerWrite(tx.ChunkRows())
	for _, b := range boards {
		switch count, err := b.countLines(tx, from, limit+1); {
		case err != nil:
			return err
		case count > limit:
			return db.RetryAfter(e.writeChanged)
		}
	}
	return e.rewrite(within(tx), from)
}

// Publish puts an edition that has caught up in place. The players whose ratings it changes are told the cause.
func (e *Edition) Publish(tx *db.Tx, l *Locked, cause i18n.Message) error {
	for _, each := range e.together {
		if err := each.publish(tx, View{each.board, l.Access}, ratingNotice{Cause: cause}); err != nil {
			return err
		}
	}
	return nil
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
	return b.fingerprint() == other.fingerprint() && reflect.DeepEqual(b.From, other.From) &&
		slices.EqualFunc(b.SeasonEnds, other.SeasonEnds, time.Time.Equal)
}

// Discard gives up an edition, unless it was published.
func (e *Edition) Discard(tx *db.Tx) error {
	for _, each := range append([]*Edition{e}, e.followers...) {
		for _, row := range each.rows() {
			if err := tx.Exec(`UPDATE editions SET touched_at = 0 WHERE board_id = $1 AND edition = $2`, row.board, row.number); err != nil {
				return err
			}
			if err := jobs.Queue(tx, SweepJob, int64(row.board), tx.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}
