// Package profile puts together what everyone can see of a player.
package profile

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
)

// A Profile is a player, their progress, and who invited them.
type Profile struct {
	player.Player
	xp.Earned
	// InvitedBy is a nickname, or empty.
	InvitedBy string
}

// Service holds the operation that reads a profile.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Get reads the profile of whoever has or had a nickname.
func (s *Service) Get(ctx context.Context, by actor.Actor, nickname string) (Profile, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (p Profile, err error) {
		if p.Player, err = player.Show(tx, by, nickname); err != nil {
			return p, err
		}
		if p.Earned, err = xp.EarnedBy(tx, p.ID); err != nil {
			return p, err
		}
		p.InvitedBy, err = referral.InviterName(tx, p.ID)
		return p, err
	})
}
