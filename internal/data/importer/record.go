package importer

import (
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

// Added counts the results of an import, and the players whom it gave a rating, XP or a balance.
type Added struct{ Results, Ratings, XP, Balances int }

// Total is all of them.
func (a Added) Total() int { return a.Results + a.Ratings + a.XP + a.Balances }

// Parts words each count that is not zero.
func (a Added) Parts() (parts []i18n.Message) {
	names := []i18n.Message{i18n.M("import.results"), i18n.M("import.ratings"), i18n.M("import.xp"), i18n.M("import.balances")}
	for i, count := range []int{a.Results, a.Ratings, a.XP, a.Balances} {
		if count > 0 {
			parts = append(parts, names[i].Count(count))
		}
	}
	return parts
}

// An Import is the record of a file that added something.
type Import struct {
	ID id.Import
	// Board is a slug, or empty for a file of XP or balances.
	Board, FileName string
	At, UndoneAt    time.Time
	Added

	board        id.Board
	by           actor.Signature
	firstArrival int64
}

const (
	importColumns = `board_id, file_name, at, actor_id, actor_name, results, ratings, xp, balances, first_arrival`
	selectImport  = `SELECT ` + importColumns +
		`, id, undone_at, (SELECT slug FROM boards b WHERE b.id = board_id) FROM imports WHERE community_id = $1 AND ` + visible
)

func (i *Import) stored() []any {
	return []any{
		db.Null(&i.board), &i.FileName, &i.At, db.Null(&i.by.Player), &i.by.Through,
		&i.Results, &i.Ratings, &i.XP, &i.Balances, &i.firstArrival,
	}
}

func (i *Import) fields() []any { return append(i.stored(), &i.ID, &i.UndoneAt, db.Null(&i.Board)) }

// insert records an import that is about to be staged.
func (i *Import) insert(tx *db.Tx, in id.Community) error {
	err := tx.Row(`
		INSERT INTO imports (`+importColumns+`, community_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`,
		append(i.stored(), in)...).Scan(&i.ID)
	if err != nil {
		return err
	}
	return i.setStage(tx, staged)
}

// arrivals are those of its results and ratings.
func (i Import) arrivals() board.Arrivals {
	return board.Arrivals{First: i.firstArrival, Last: i.firstArrival + int64(i.Results+i.Ratings) - 1}
}

func find(tx *db.Tx, a community.Access, which id.Import) (Import, error) {
	i, err := db.One(tx, (*Import).fields, selectImport+`AND id = $2`, a.ID, which)
	return i, db.Missing(err, apperr.NotFound("import_unknown").With("Import", strconv.FormatInt(int64(which), 10)))
}

// Get reads one of a community's imports.
func (s *Service) Get(ctx context.Context, by actor.Actor, slug string, which id.Import) (Import, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Import, error) {
		a, err := community.Authorize(tx, by, slug, community.ManageBoards)
		if err != nil {
			return Import{}, err
		}
		return find(tx, a, which)
	})
}

// List reads a community's imports, the latest first.
func (s *Service) List(ctx context.Context, by actor.Actor, slug string,
	request pagination.Request) (pagination.Of[Import], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Import], err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageBoards)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		found, err := db.All(tx, (*Import).fields, selectImport+`ORDER BY id DESC LIMIT $2 OFFSET $3`,
			a.ID, request.Limit+1, request.Offset)
		return pagination.Cut(request, found), err
	})
}

// allow keeps XP, which counts across the site, to its operator.
func allow(a community.Access, xp, balances int) error {
	switch {
	case xp > 0 && !a.Actor.RunsSite():
		return apperr.Forbidden("import_xp_forbidden")
	case balances > 0 && a.IsGameCommunity():
		return apperr.Forbidden("import_rewbs_forbidden")
	case balances > 0:
		return a.Require(community.ManageEconomy)
	}
	return nil
}
