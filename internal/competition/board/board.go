// Package board keeps boards: their settings and seasons, the history that
// approved results write, and the standings that follow from it.
package board

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/platform/watch"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of boards.
const (
	MaxName        = 100
	MaxDescription = 1000
	MaxBoards      = 200 // of one community
)

// A Ref names a board by its community's slug and its own.
type Ref struct {
	Community, Board string
	// Tag, such as "game:Catan", picks one split of it, for reading.
	Tag string
}

// A Board is one leaderboard.
type Board struct {
	ID        id.Board
	Community id.Community
	Slug      string
	Type      standing.Type
	Details
	// From is nil unless the board is derived.
	From *Derivation
	// Split is set in a view of one split. Its ID, versions and history are then those of the board that holds the splits.
	Split tag.Tag
	// SeasonEnds holds when each past season ended.
	SeasonEnds []time.Time
	// NextSeasonEnd is zero unless an end is scheduled.
	NextSeasonEnd time.Time
	// Version rises with every change, and orders the arrival of results.
	Version int64
	// RulesVersion is the version that last changed how standings are ordered.
	RulesVersion int64
	// Hidden holds the results that an import is still storing, or that its undoing is deleting.
	Hidden Arrivals `json:"-"`

	parts []part
	// followed is set once another board has been derived from it.
	followed    bool
	holdsSplits bool
}

// Details are what admins can change.
type Details struct {
	Name        string
	Description string
	// Archived boards can be read but take no results.
	Archived bool
	Settings Settings
	// SplitBy names the tag for each of whose values there is a ranking.
	SplitBy string
}

const columns = `id, community_id, slug, type, name, description, archived, settings,
	season_ends, next_season_end, version, rules_version, hidden_first, hidden_last, parts,
	derived_from, followed, split_by, holds_splits`

// listed is the condition of the boards that people see.
const listed = ` NOT hidden AND NOT holds_splits `

func (b *Board) fields() []any {
	return []any{
		&b.ID, &b.Community, &b.Slug, &b.Type, &b.Name, &b.Description, &b.Archived, db.JSON(&b.Settings),
		db.JSON(&b.SeasonEnds), &b.NextSeasonEnd, &b.Version, &b.RulesVersion, &b.Hidden.First, &b.Hidden.Last, db.JSON(&b.parts),
		db.JSON(&b.From), &b.followed, &b.SplitBy, &b.holdsSplits,
	}
}

func (d Details) check(t standing.Type) (_ Details, err error) {
	if d.Name, err = text.Line("name", d.Name, MaxName); err != nil {
		return d, err
	}
	if d.Description, err = text.Paragraphs("description", d.Description, MaxDescription); err != nil {
		return d, err
	}
	if d.Settings, err = d.Settings.check(t); err != nil {
		return d, err
	}
	d.SplitBy, err = d.checkSplit(t)
	return d, err
}

// A View is a board as one actor meets it.
type View struct {
	Board
	Access community.Access
}

// Ref names the board.
func (v View) Ref() Ref { return Ref{Community: v.Access.Slug, Board: v.Slug} }

// ErrUnknown says that a community has no board with a slug.
var ErrUnknown = apperr.NotFound("board_unknown")

// Open finds a board, and refuses an actor who lacks a right in its community.
func Open(tx *db.Tx, by actor.Actor, ref Ref, right community.Right) (View, error) {
	v, err := find(tx, by, ref, right, `SELECT `+columns+` FROM boards WHERE community_id = $1 AND slug = $2 AND`+listed)
	if err != nil || ref.Tag == "" {
		return v, err
	}
	return v.openSplit(tx, ref.Tag)
}

func find(tx *db.Tx, by actor.Actor, ref Ref, right community.Right, query string) (View, error) {
	a, err := community.Authorize(tx, by, ref.Community, right)
	if err != nil {
		return View{}, err
	}
	b, err := db.One(tx, (*Board).fields, query, a.ID, text.Safe(ref.Board))
	return View{b, a}, db.Missing(err, ErrUnknown.With("Slug", text.Quote(ref.Board)))
}

// OpenByID is Open for a board that a row names.
func OpenByID(tx *db.Tx, by actor.Actor, board id.Board, right community.Right) (View, error) {
	b, err := load(tx, board)
	if err != nil {
		return View{}, err
	}
	a, err := community.AuthorizeByID(tx, by, b.Community, right)
	return View{b, a}, err
}

func load(tx *db.Tx, board id.Board) (Board, error) {
	return db.One(tx, (*Board).fields, `SELECT `+columns+` FROM boards WHERE id = $1`, board)
}

// All gives the boards of a community, archived ones last.
func All(tx *db.Tx, a community.Access) ([]View, error) {
	return views(tx, a, `SELECT `+columns+` FROM boards WHERE community_id = $1 AND`+listed+`ORDER BY archived, id`)
}

func views(tx *db.Tx, a community.Access, query string) (found []View, err error) {
	err = db.Each(tx, (*Board).fields, func(b Board) { found = append(found, View{b, a}) }, query, a.ID)
	return found, err
}

// A TitleReader gives the titles of the results that an image board shows.
type TitleReader func(*db.Tx, []id.Result) (map[id.Result]string, error)

// Service holds the operations on boards.
type Service struct {
	db       *db.DB
	titles   TitleReader
	servers  *guild.Servers
	indexes  *indexes
	versions *watch.Versions[id.Board]

	views     db.Memo[viewRequest, View]
	directory community.Directory
}

// New makes the service.
func New(d *db.DB, servers *guild.Servers, titles TitleReader) *Service {
	return &Service{
		db: d, servers: servers, titles: titles, indexes: newIndexes(IndexBudget), versions: watch.New(d, readVersion),
	}
}

// Get finds a board in whose community the actor has a right.
func (s *Service) Get(ctx context.Context, by actor.Actor, ref Ref, right community.Right) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) { return Open(tx, by, ref, right) })
}

// GetByID is Get for a board that a row names, and that the actor can see.
func (s *Service) GetByID(ctx context.Context, by actor.Actor, board id.Board) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) { return OpenByID(tx, by, board, community.See) })
}

// List gives the boards of a community, archived ones last.
func (s *Service) List(ctx context.Context, by actor.Actor, slug string) ([]View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]View, error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return nil, err
		}
		return All(tx, a)
	})
}

// Update changes a board, and replays its history if the rules change. Edit
// runs more than once.
func (s *Service) Update(
	ctx context.Context, by actor.Actor, ref Ref, edit func(*Details),
	conditions ...terms.Condition[Details],
) (View, error) {
	planned, err := s.Get(ctx, by, ref, community.ManageBoards)
	if err != nil {
		return View{}, err
	}
	had := planned.Settings.TierRoles()
	edit(&planned.Details)
	checkRoles := s.validateTiers(ctx, by, ref, had, planned.Settings)
	return s.administer(ctx, by, ref, func(tx *db.Tx, l *Locked) (err error) {
		if err := terms.Require(l.Details, conditions); err != nil {
			return err
		}
		rules, length, splitBy := l.fingerprint(), l.Settings.seasonLength(), l.SplitBy
		edit(&l.Details)
		if l.Details, err = l.check(l.Type); err != nil {
			return err
		}
		if err := checkRoles(l.Settings); err != nil {
			return err
		}
		if err := l.queueTiers(tx); err != nil {
			return err
		}
		l.RulesVersion = l.Version
		err = tx.Exec(`
			UPDATE boards SET name = $2, description = $3, archived = $4, settings = $5, split_by = $6, rules_version = version WHERE id = $1`,
			l.ID, l.Name, l.Description, l.Archived, db.JSON(&l.Settings), l.SplitBy)
		if err != nil {
			return err
		}
		replayFrom := end
		if l.fingerprint() != rules {
			replayFrom = beginning
			if err := l.apply(tx, change{from: beginning, rules: true}); err != nil {
				return err
			}
		}
		if err := l.updateSplits(tx, splitBy, replayFrom); err != nil {
			return err
		}
		if l.Settings.seasonLength() != length {
			if err := l.scheduleNextSeason(tx, tx.Now()); err != nil {
				return err
			}
		}
		if err := l.NotifyRatingChanges(tx, i18n.M("rating.cause.settings")); err != nil {
			return err
		}
		return l.Log(tx, community.Event{Action: "board_changed"})
	})
}

// administer is an admin's operation on a board that answers with the board.
func (s *Service) administer(ctx context.Context, by actor.Actor, ref Ref, work func(*db.Tx, *Locked) error) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		l, err := Lock(tx, by, ref, community.ManageBoards)
		if err != nil {
			return View{}, err
		}
		err = work(tx, l)
		return l.View, err
	})
}
