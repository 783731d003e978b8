package board

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// RedrawJob marks all the boards of a community as changed.
const RedrawJob jobs.Kind = "board.redraw"

// redrawTakenOverAfter leaves an operation's caller time to do it themselves.
const redrawTakenOverAfter = 5 * time.Second

// RedrawAfterCommit is for an operation that changes how members look on the boards, but locks no board.
func RedrawAfterCommit(tx *db.Tx, c id.Community) error {
	tx.AfterCommit(func(ctx context.Context, d *db.DB) error { return redraw(ctx, d, c) })
	return jobs.Queue(tx, RedrawJob, int64(c), tx.Now().Add(redrawTakenOverAfter))
}

// Redraw handles RedrawJob.
func (s *Service) Redraw(ctx context.Context, c int64) error {
	return redraw(ctx, s.db, id.Community(c))
}

func redraw(ctx context.Context, d *db.DB, c id.Community) error {
	return db.Do(ctx, d, func(tx *db.Tx) error {
		a, err := community.AuthorizeByID(tx, actor.Timer(), c, community.See)
		if err != nil {
			return db.Missing(err, nil)
		}
		_, err = LockAll(tx, a)
		return err
	})
}
