package guild

import (
	"context"
	"errors"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/discordserver"
)

// A Survey is a server as it is now, as one of its community's admins meets it.
type Survey struct {
	discordserver.Server
	Access community.Access
	// admin is the actor in the server. Whoever runs the site counts as its owner.
	admin discordserver.Member
}

// Survey asks Discord about a community's server. Its roles come the highest first.
func (s *Servers) Survey(ctx context.Context, by actor.Actor, slug string) (Survey, error) {
	v, err := db.Read(ctx, s.db, func(tx *db.Tx) (v Survey, err error) {
		if v.Access, err = authorize(tx, by, slug, community.SeeLog); err != nil {
			return v, err
		}
		ids, err := player.DiscordIDs(tx, []id.Player{by.Player})
		v.admin.ID = ids[by.Player]
		return v, err
	})
	if err != nil {
		return v, err
	}
	if v.Server, err = s.Server(ctx, v.Access.DiscordServer); err != nil {
		return v, err
	}
	slices.SortFunc(v.Roles, func(a, b discordserver.Role) int { return b.Compare(a) })
	if by.RunsSite() {
		v.admin.ID = v.Owner
	} else if v.admin.ID != "" {
		v.admin, err = s.Member(ctx, v.ID, v.admin.ID)
	}
	if errors.Is(err, ErrNotInServer) {
		err = nil // and so above no role
	}
	return v, err
}

// RequireListable refuses a role that the admin may not have the bot give out. An app is
// above no role unless it acts for someone, or a key would be a way round the order.
func (v Survey) RequireListable(role string) error { return v.Listable(role, v.admin) }

// ValidateRoles is Offer for a feature, before its write. In a club with no server
// nothing is given out, and so any role passes.
func (s *Servers) ValidateRoles(ctx context.Context, by actor.Actor, slug string, roles ...string) error {
	if len(roles) == 0 {
		return nil
	}
	v, err := s.Survey(ctx, by, slug)
	if errors.Is(err, ErrNoServer) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, role := range roles {
		if err := v.RequireListable(role); err != nil {
			return err
		}
	}
	return nil
}
