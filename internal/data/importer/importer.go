// Package importer puts a file of past results onto a board, or gives players
// the ratings, XP or balances that they had elsewhere: all of it or nothing, only
// what is not there already, and in a way that can be undone.
package importer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
)

// topRows is how much of the board an outcome shows.
const topRows = 10

// A Request asks for a file to be imported. The community and the board are
// made if they do not exist.
type Request struct {
	// Board needs only its community for a file of XP or balances.
	Board board.Ref
	// Type is that of a new board, Elo if empty. An existing one must agree.
	Type standing.Type
	// BoardName is that of a new board, made from its slug if empty.
	BoardName string
	File      io.Reader
	// Upload, if the file is one, is deleted once imported.
	Upload id.Upload
	// FileName is what the list of imports calls it.
	FileName string
	// Options says how to read the file; the board fills in Zone, Solo and Times.
	Options     sheet.Options
	SkipBadRows bool
	// Progress, if set, is told how many results are stored. It may start over.
	Progress func(done, total int)
}

// An Outcome is what an import did, or under db.DryRun would do.
type Outcome struct {
	// Reading says how the file was read, and Warnings what looks like a mistake.
	Reading, Warnings []i18n.Message
	Columns           []sheet.Column
	// ID is zero if nothing was added.
	ID id.Import
	Added
	// Repeated counts the rows that an earlier import brought, and Unplayed the fixtures.
	Repeated, Unplayed int
	// Guests counts the names that were no member's.
	Guests int
	// Skipped holds the bad rows that SkipBadRows left out.
	Skipped []sheet.Problem
	// Top has no slug if the file concerns no board.
	Top board.Standings
}

// A BadRowsError refuses a file for its bad rows, and lists them all.
type BadRowsError struct{ Problems []sheet.Problem }

func (e *BadRowsError) Error() string { return e.Unwrap().Error() }

func (e *BadRowsError) Unwrap() error {
	return apperr.Invalid("bad_rows").At("skip_bad_rows").Int("Rows", len(e.Problems))
}

// Service holds the import.
type Service struct {
	db      *db.DB
	boards  *board.Service
	running running
}

// New makes the service.
func New(d *db.DB, boards *board.Service) *Service {
	return &Service{db: d, boards: boards, running: running{queue: limiter.NewQueue(filesAtOnce), of: map[string]Progress{}}}
}

// Import reads a file, and only then takes the lock to store it.
func (s *Service) Import(ctx context.Context, by actor.Actor, r Request) (Outcome, error) {
	options, err := db.Read(ctx, s.db, func(tx *db.Tx) (sheet.Options, error) { return r.options(tx, by) })
	if err != nil {
		return Outcome{}, err
	}
	slug, tell := r.Board.Community, r.Progress
	end, err := s.running.start(ctx, slug)
	if err != nil {
		return Outcome{}, err
	}
	defer end()
	r.Progress = func(done, total int) {
		if s.running.report(slug, done, total); tell != nil {
			tell(done, total)
		}
	}
	file, err := sheet.Read(r.File, options)
	if err != nil {
		return Outcome{}, err
	}
	warnings := similarNames(file)
	return db.Write(ctx, s.db, func(tx *db.Tx) (Outcome, error) {
		a, b, err := r.lock(tx, by, file)
		if err != nil {
			return Outcome{}, err
		}
		out := Outcome{
			Reading: file.Reading, Columns: file.Columns, Warnings: slices.Clone(warnings),
			Unplayed: file.Unplayed, Skipped: slices.Clone(file.Problems),
		}
		if err := r.store(tx, a, b, file, &out); err != nil {
			return out, err
		}
		if r.Upload != 0 {
			if err := tx.Exec(`DELETE FROM uploads WHERE community_id = $1 AND id = $2`, a.ID, r.Upload); err != nil {
				return out, err
			}
		}
		if b == nil {
			return out, nil
		}
		out.Top, err = s.boards.Read(tx, b.View, board.Query{Page: pagination.Request{Limit: topRows}})
		return out, err
	})
}

// options completes the request's from the board, as it is or will be.
func (r Request) options(tx *db.Tx, by actor.Actor) (sheet.Options, error) {
	b, err := board.Open(tx, by, r.Board, community.ManageBoards)
	switch {
	case errors.Is(err, community.ErrUnknown), errors.Is(err, board.ErrUnknown):
		b.Type = cmp.Or(r.Type, standing.Elo)
	case err != nil:
		return r.Options, err
	case r.Type != "" && r.Type != b.Type:
		return r.Options, apperr.Conflict("import_type_differs").At("type").With("Type", string(b.Type))
	}
	if b.Type.Gallery() {
		return r.Options, b.ErrWrongType()
	}
	r.Options.Zone, r.Options.Solo, r.Options.Times = b.Access.Zone(), !b.Type.Versus(), b.Type.Timed()
	return r.Options, apperr.CheckChoice("type", b.Type, standing.Types()...)
}

// lock gives no board for a file that needs none.
func (r Request) lock(tx *db.Tx, by actor.Actor, file *sheet.Sheet) (a community.Access, b *board.Locked, err error) {
	slug := r.Board.Community
	if a, err = community.Authorize(tx, by, slug, community.ManageBoards); errors.Is(err, community.ErrUnknown) {
		if _, err = community.Create(tx, by, slug, community.Settings{Name: titled(slug)}); err != nil {
			return a, nil, err
		}
		a, err = community.Authorize(tx, by, slug, community.ManageBoards)
	}
	if err != nil {
		return a, nil, err
	}
	if err := allow(a, len(file.XP), len(file.Balances)); err != nil {
		return a, nil, err
	}
	if len(file.XP)+len(file.Balances) > 0 {
		if _, err := board.LockAll(tx, a); err != nil {
			return a, nil, err
		}
	}
	if len(file.Rows)+len(file.Ratings)+file.Unplayed > 0 {
		b, err = r.lockBoard(tx, by)
	}
	return a, b, err
}

func (r Request) lockBoard(tx *db.Tx, by actor.Actor) (*board.Locked, error) {
	if r.Board.Board == "" {
		return nil, apperr.Invalid("import_board_missing").At("board")
	}
	_, err := board.Open(tx, by, r.Board, community.ManageBoards)
	if errors.Is(err, board.ErrUnknown) {
		_, err = board.Create(tx, by, r.Board, cmp.Or(r.Type, standing.Elo),
			board.Details{Name: cmp.Or(r.BoardName, titled(r.Board.Board))})
	}
	if err != nil {
		return nil, err
	}
	b, err := board.Lock(tx, by, r.Board, community.ManageBoards)
	return b, cmp.Or(err, b.RequireOpen())
}
