package guildsync

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/db"
)

// maxPingedStaff is as many mentions as fit in a message, beside those of the roles.
const maxPingedStaff = 50

// StaffToPing gives the Discord ids of a community's staff, if the bot cannot ping all of some
// moderator roles in a channel, or cannot find that out. It is for the bot alone to call.
func (s *Service) StaffToPing(
	ctx context.Context, c community.Community, roles []string, channel string,
) ([]string, error) {
	if len(roles) == 0 {
		return nil, nil
	}
	in, err := s.servers.Server(ctx, c.DiscordServer)
	if err == nil && !slices.ContainsFunc(roles, func(role string) bool { return in.Pingable(role, channel) != nil }) {
		return nil, nil
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `
			SELECT p.discord_id FROM members m JOIN players p ON p.id = m.player_id
			WHERE m.community_id = $1 AND m.role <> 'member' AND m.role <> 'referee'
				AND m.status = $2 AND p.discord_id IS NOT NULL
			ORDER BY p.id LIMIT $3`, c.ID, community.Active, maxPingedStaff)
	})
}
