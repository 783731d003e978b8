// Package tournament runs tournaments: sign-up, the draw, the fixtures' results, corrections and prizes.
//
// How one stands is worked out by rules/bracket whenever it is read. Each operation locks its board, changes
// what that is worked out from, and ends in update, which stores the fixtures and the prizes that follow.
package tournament

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
)

// A Ref names a tournament by its community's slug and its own.
type Ref struct{ Community, Tournament string }

// A Status is where a tournament is in its life.
type Status string

// The statuses.
const (
	Draft     Status = "draft"
	Open      Status = "open"
	CheckIn   Status = "check_in"
	Running   Status = "running"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Name gives the name of the status.
func (s Status) Name() i18n.Message { return i18n.M("tournament.status." + string(s)) }

// Upcoming reports whether it has yet to start.
func (s Status) Upcoming() bool { return s == Draft || s == Open || s == CheckIn }

// A Tournament is one as a list shows it.
type Tournament struct {
	ID     id.Tournament
	Board  board.View
	Slug   string
	Name   string
	Status Status
	Settings
	// StageRecords is empty until it starts.
	StageRecords []bracket.StageRecord
	FinishedAt   time.Time
	// Automatic says that the site plays its fixtures, as in a cup of Rewbs.
	Automatic bool

	lot int64
}

// Ref names the tournament.
func (t Tournament) Ref() Ref { return Ref{t.Board.Access.Slug, t.Slug} }

// Started reports whether it has been drawn, even if it has since been cancelled.
func (t Tournament) Started() bool { return len(t.StageRecords) > 0 }

// MayOrganise reports whether the actor may run it.
func (t Tournament) MayOrganise() bool { return t.Board.Access.May(community.Moderate) }

// require refuses an action that its status does not allow.
func (t Tournament) require(allowed bool) error {
	if allowed {
		return nil
	}
	return apperr.Conflict("tournament_status").With("Name", t.Name).Nest("Status", t.Status.Name())
}

const (
	changing = `name, status, settings, lot, stages, finished_at, automatic`
	columns  = `id, community_id, board_id, slug, ` + changing
)

func (t *Tournament) fields() []any {
	return []any{
		&t.ID, &t.Board.Community, &t.Board.ID, &t.Slug,
		&t.Name, &t.Status, db.JSON(&t.Settings), &t.lot, db.JSON(&t.StageRecords), &t.FinishedAt, &t.Automatic,
	}
}

// ErrUnknown says that a community has no tournament with a slug.
var ErrUnknown = apperr.NotFound("tournament_unknown")

// locate gives the ids of a tournament and its board.
func locate(tx *db.Tx, by actor.Actor, ref Ref, right community.Right) (t id.Tournament, b id.Board, err error) {
	a, err := community.Authorize(tx, by, ref.Community, right)
	if err != nil {
		return 0, 0, err
	}
	err = tx.Row(`SELECT id, board_id FROM tournaments WHERE community_id = $1 AND slug = $2`, a.ID, text.Safe(ref.Tournament)).Scan(&t, &b)
	return t, b, db.Missing(err, ErrUnknown.With("Slug", text.Quote(ref.Tournament)))
}

func boardOf(tx *db.Tx, t id.Tournament) (b id.Board, err error) {
	return b, tx.Row(`SELECT board_id FROM tournaments WHERE id = $1`, t).Scan(&b)
}

// A loaded is all that is stored of a tournament, in one transaction.
type loaded struct {
	Tournament
	tx       *db.Tx
	entrants []Entrant
	fixtures []fixture.Fixture
	// named says that the entrants' players have their names.
	named bool
}

func load(tx *db.Tx, b board.View, which id.Tournament) (_ *loaded, err error) {
	t := &loaded{tx: tx}
	if t.Tournament, err = db.One(tx, (*Tournament).fields, `SELECT `+columns+` FROM tournaments WHERE id = $1`, which); err != nil {
		return nil, err
	}
	t.Board = b
	if t.entrants, err = loadEntrants(tx, which); err != nil {
		return nil, err
	}
	t.fixtures, err = fixture.OfTournament(tx, which)
	return t, err
}

// lock loads a tournament that nobody else can change until the operation ends.
func lock(tx *db.Tx, by actor.Actor, ref Ref, right community.Right) (*loaded, error) {
	which, onBoard, err := locate(tx, by, ref, right)
	if err != nil {
		return nil, err
	}
	b, err := board.LockByID(tx, by, onBoard, right)
	if err != nil {
		return nil, err
	}
	return load(tx, b.View, which)
}

// save stores the tournament's own row, and has Discord show it again.
func (t *loaded) save() error {
	err := db.Insert(t.tx, `tournaments (`+columns+`)`, []Tournament{t.Tournament}, (*Tournament).fields, db.Replacing("id", changing))
	if err != nil || t.Board.Access.DiscordServer == "" {
		return err
	}
	return guild.RefreshPosts(t.tx, t.ID, guild.TournamentPost)
}

func (t *loaded) log(action community.Action) error {
	return t.Board.Access.Log(t.tx, community.Event{Action: action, Board: t.Board.ID, Detail: t.Name})
}

func (t *loaded) notice(kind notification.Kind) notification.Event {
	return notification.Event{Kind: kind, Community: t.Board.Community, Detail: t.Slug}.With("Name", t.Name)
}

// tell sends a notice to the players of some entrants.
func (t *loaded) tell(event notification.Event, to ...Entrant) error {
	return notification.Send(t.tx, event, t.Board.Access.Actor.Player, playersOf(to...)...)
}

// Service holds the operations on tournaments.
type Service struct {
	db      *db.DB
	boards  *board.Service
	results *result.Service
}

// New makes the service.
func New(d *db.DB, boards *board.Service, results *result.Service) *Service {
	return &Service{db: d, boards: boards, results: results}
}

// change is an operation that answers with the tournament.
func (s *Service) change(ctx context.Context, by actor.Actor, ref Ref, right community.Right, work func(*loaded) error) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		t, err := lock(tx, by, ref, right)
		if err != nil {
			return View{}, err
		}
		if err := work(t); err != nil {
			return View{}, err
		}
		if err := t.save(); err != nil {
			return View{}, err
		}
		return s.view(t)
	})
}
