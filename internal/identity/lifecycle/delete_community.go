package lifecycle

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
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
		if err := community.NotifyMembers(tx, a,
			notification.Event{Kind: notification.CommunityDeleted, Detail: a.Name}); err != nil {
			return err
		}
		return archive.DeleteCommunity(tx, a.ID)
	})
}
