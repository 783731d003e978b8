package auth

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
)

// Suspend keeps a player from signing in, from being acted for and off the level ranking, or lets them back.
// Their sessions and links end, and what they made to grant access is suspended. Their results stay.
func (s *Accounts) Suspend(ctx context.Context, by actor.Actor, nickname string, suspended bool) (player.Player, error) {
	if err := by.RequireOperator(actor.Members); err != nil {
		return player.Player{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (player.Player, error) {
		p, err := player.ByNickname(tx, nickname)
		if err != nil {
			return p, err
		}
		if p, err = player.SetSuspended(tx, p, suspended); err != nil || !suspended {
			return p, err
		}
		if err := revokeAll(tx, p.ID); err != nil {
			return p, err
		}
		return p, community.SuspendGrants(tx, p.ID, grant.MakerSuspended)
	})
}
