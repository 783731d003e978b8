package demo

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
)

// leaveSuspendedKey has a member be an admin just long enough to make a key, so that
// the first club's owner finds one to adopt or revoke.
func (s *Site) leaveSuspendedKey(ctx context.Context) error {
	c := s.clubs[0]
	maker := c.people[len(c.nicknames)-1].actor
	if _, err := s.Communities.SetRole(ctx, actor.CommandLine(), c.slug, maker.Player, community.Admin); err != nil {
		return err
	}
	if _, err := s.Keys.Create(ctx, maker, auth.KeyDraft{Name: "Stream overlay", Community: c.slug}); err != nil {
		return err
	}
	_, err := s.Communities.SetRole(ctx, actor.CommandLine(), c.slug, maker.Player, community.Ordinary)
	return err
}
