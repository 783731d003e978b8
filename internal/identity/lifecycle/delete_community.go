package lifecycle

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
)

// Community deletes a community for good, with its boards, results and currency. It takes
// an owner in person, and their password. Players keep the XP that they earned in it.
func (s *Deletions) Community(ctx context.Context, by actor.Actor, slug, password string) error {
	if err := s.accounts.Confirm(ctx, by, password); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.Authorize(tx, by, slug, community.Configure)
		if err != nil {
			return err
		}
		if err := a.RequireDeletable(); err != nil {
			return err
		}
		if _, err := board.LockAll(tx, a); err != nil {
			return err
		}
		if err := importer.RequireNoneUnderWay(tx, a.ID); err != nil {
			return err
		}
		if err := archive.DeleteAccess(tx, a.ID); err != nil {
			return err
		}
		if err := duel.ForgetCups(tx, a.ID); err != nil {
			return err
		}
		tx.AfterCommit(func(ctx context.Context, _ *db.DB) error { return s.FinishCommunity(ctx, int64(a.ID)) })
		return community.Delete(tx, a.ID, by.Player)
	})
}

// rowsPerMember is about how many rows it takes to tell one, and to delete their membership.
const rowsPerMember = 8

// FinishCommunity handles community.DeleteJob. The community is hidden, so it deletes the rows a chunk at a time.
func (s *Deletions) FinishCommunity(ctx context.Context, key int64) error {
	c := id.Community(key)
	members, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]id.Player, error) { return community.UntoldOfDeletion(tx, c) })
	if err != nil {
		return err
	}
	err = db.EachChunk(progress.Without(ctx), s.db, members, rowsPerMember, func(tx *db.Tx, some []id.Player) error {
		return community.NotifyDeleted(tx, c, some)
	})
	if err != nil {
		return err
	}
	return archive.DeleteCommunity(ctx, s.db, c)
}
