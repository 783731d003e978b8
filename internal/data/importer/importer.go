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
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/terms"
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
	// NewBoard refuses a board that exists.
	NewBoard bool
	File     io.Reader
	// Upload, if the file is one, is deleted once imported.
	Upload id.Upload
	// FileName is what the list of imports calls it.
	FileName string
	// Options says how to read the file; the board fills in Zone, Solo, Times and the tags.
	Options     sheet.Options
	SkipBadRows bool
	Corrections Correcting
	// Terms, if given, are those of the corrections that were shown.
	Terms terms.Digest
}

// An Outcome is what an import did, or under db.DryRun would do.
type Outcome struct {
	// Reading says how the file was read, and Warnings what looks like a mistake.
	Reading, Warnings []i18n.Message
	Columns           []sheet.Column
	// ID is zero if nothing was added.
	ID id.Import
	Added
	Corrections
	// Games are the first of the results that are added.
	Games []Game
	// Repeated counts the rows that the board has already, and Unplayed the fixtures.
	Repeated, Unplayed int
	// Guests counts the names that were no member's.
	Guests int
	// Skipped holds the bad rows that SkipBadRows left out.
	Skipped []sheet.Problem
	// UnknownWords made some of those bad.
	UnknownWords []sheet.UnknownWord
	// Top is of the season of the latest game. It has no slug if the file concerns no board, and no rows in a preview of corrections.
	Top board.Standings
}

// A BadRowsError refuses a file for its bad rows, and lists them all.
type BadRowsError struct {
	Problems []sheet.Problem
	file     *sheet.Sheet
}

func (e *BadRowsError) Error() string { return e.Unwrap().Error() }

func (e *BadRowsError) Unwrap() error {
	return &sheet.Question{
		Cause:   apperr.Invalid("bad_rows").At("skip_bad_rows").Int("Rows", len(e.Problems)),
		Answers: slices.Concat(e.file.WaysToKeepBadRows(), sheet.OneOf("skip_bad_rows", "true"), e.file.WaysToReadBadRows()),
	}
}

// filesAtOnce bounds the memory of imports, each of which holds a whole file, and the readers that previews take.
const filesAtOnce = 2

// maxAttempts is how often an import starts again because its community changed under it.
const maxAttempts = 3

// Service holds the import.
type Service struct {
	db      *db.DB
	boards  *board.Service
	results *result.Service
	queue   *limiter.Queue
	// running has this server's imports and previews, by community.
	running progress.Registry
}

// New makes the service.
func New(d *db.DB, boards *board.Service, results *result.Service) *Service {
	return &Service{db: d, boards: boards, results: results, queue: limiter.NewQueue(filesAtOnce)}
}

// Import reads a file, and checks it against a snapshot. Under db.DryRun that is all. Otherwise
// it stores the file in chunks that nobody sees, and shows all of it in one commit.
// A refusal that an option could settle is a QuestionsError.
func (s *Service) Import(ctx context.Context, by actor.Actor, r Request) (Outcome, error) {
	options, err := db.Read(ctx, s.db, func(tx *db.Tx) (sheet.Options, error) { return r.options(tx, by) })
	if err != nil {
		return Outcome{}, err
	}
	leave, err := s.queue.Enter(ctx)
	if err != nil {
		return Outcome{}, err
	}
	defer leave()
	ctx, end := s.running.Track(ctx, r.Board.Community)
	defer end()
	progress.Report(ctx, 0, 0)
	content, err := sheet.Load(r.File)
	if err != nil {
		return Outcome{}, err
	}
	p, err := s.check(ctx, by, r, content, options)
	switch {
	case err != nil:
		return Outcome{}, err
	case db.IsDryRun(ctx):
		return p.Outcome, nil
	default:
		return s.store(ctx, by, r, p)
	}
}

// check reads a file and plans its import. Under db.DryRun the plan has the top of the board too.
func (s *Service) check(ctx context.Context, by actor.Actor, r Request, content sheet.File, o sheet.Options) (p *plan, err error) {
	file, err := content.Read(o)
	switch {
	case err != nil:
	case db.IsDryRun(ctx):
		p, err = db.Read(ctx, s.db, func(tx *db.Tx) (*plan, error) { return s.preview(ctx, tx, by, r, file) })
	default:
		p, err = s.planToStore(ctx, by, r, file)
	}
	return p, (&trial{db: s.db, by: by, file: content}).askAll(ctx, r, err)
}

func (s *Service) preview(ctx context.Context, tx *db.Tx, by actor.Actor, r Request, file *sheet.Sheet) (*plan, error) {
	p, err := newPlan(tx, by, r, file)
	if err != nil || !p.hasBoard() {
		return p, err
	}
	if p.AreMade(r.Corrections) {
		p.Top.View = p.board
		return p, nil
	}
	p.Top, err = s.boards.Preview(ctx, tx, p.board, p.source(p.board.Version+1, nil), p.season(), topRows)
	for i := range p.Top.Rows {
		p.roster.name(&p.Top.Rows[i].Player)
	}
	return p, err
}

// Progress tells how far this server is with a community's import or preview.
func (s *Service) Progress(ctx context.Context, by actor.Actor, slug string) (progress.State, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (progress.State, error) {
		a, err := community.Lookup(tx, by, slug) // which, unlike Authorize, does not wait for the import's end
		if err != nil {
			return progress.State{}, err
		}
		if err := a.Require(community.ManageBoards); err != nil {
			return progress.State{}, err
		}
		return s.running.Get(slug), nil
	})
}

// options completes the request's from the board, as it is or will be.
func (r Request) options(tx *db.Tx, by actor.Actor) (sheet.Options, error) {
	b, err := board.Open(tx, by, r.Board, community.ManageBoards)
	isNew := errors.Is(err, community.ErrUnknown) || errors.Is(err, board.ErrUnknown) || err == nil && r.NewBoard
	switch {
	case isNew:
		b = board.View{Access: b.Access}
		b.Type, b.Settings.Best = cmp.Or(r.Type, standing.Elo), board.Best(r.Options.Best)
	case err != nil:
		return r.Options, err
	case r.Type != "" && r.Type != b.Type:
		return r.Options, apperr.Conflict("import_type_differs").At("type").With("Type", string(b.Type))
	case r.Options.Best != "" && !b.Type.HasRecord() && b.LowestWins() != (r.Options.Best == sheet.Lowest): // entries have no places
		return r.Options, apperr.Conflict("import_best_differs").At("best")
	}
	if b.Type.Gallery() {
		return r.Options, b.ErrWrongType()
	}
	r.Options.Zone, r.Options.Solo, r.Options.Times = b.Access.Zone(), !b.Type.HasRecord(), b.Type.Timed()
	r.Options.Now, r.Options.Community = tx.Now(), cmp.Or(b.Access.Name, titled(r.Board.Community))
	r.Options.Tags, r.Options.SeatTags = b.AskedTags().OfResult().Names(), b.AskedTags().OfSeats().Names()
	r.Options.LowestWins, r.Options.NoEndings = b.LowestWins(), b.LowestWins() || !b.Type.TakesEndings()
	return r.Options, cmp.Or(apperr.CheckChoice("type", b.Type, standing.Types()...),
		apperr.CheckChoice("corrections", cmp.Or(r.Corrections, EditAndCancel), EditAndCancel, EditOnly, AddAsNew))
}
