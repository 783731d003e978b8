// Package eventlog shows a community's log, with the present names of the boards and players in it.
// Features write to the log with community.Access.Log.
package eventlog

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
)

// Service holds the operation that reads the log.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

func fields(l *community.LogLine) []any {
	return []any{
		&l.At, db.Null(&l.By.Player), &l.By.Through, &l.Action, db.Null(&l.Board), db.Null(&l.Result), db.Null(&l.Player),
		&l.Detail, db.JSON(&l.Changes), db.Null(&l.BoardSlug), db.Null(&l.BoardName),
	}
}

// List reads a community's log, the newest line first.
func (s *Service) List(
	ctx context.Context, by actor.Actor, slug string, request pagination.Request,
) (pagination.Of[community.LogLine], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[community.LogLine], err error) {
		a, err := community.Authorize(tx, by, slug, community.SeeLog)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		lines, err := db.All(tx, fields, `
			SELECT l.at, l.actor_id, l.actor_name, l.action, l.board_id, l.result_id, l.player_id, l.detail, l.changes,
				b.slug, b.name
			FROM log l LEFT JOIN boards b ON b.id = l.board_id
			WHERE l.community_id = $1 ORDER BY l.id DESC LIMIT $2 OFFSET $3`, a.ID, request.Limit+1, request.Offset)
		if err != nil {
			return none, err
		}
		err = community.NameLines(tx, a.ID, lines)
		return pagination.Cut(request, lines), err
	})
}
