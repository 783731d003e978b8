package guildsync

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/db"
)

// addLevelRoles adds the roles that members' levels call for.
func addLevelRoles(tx *db.Tx, c id.Community, wanted map[grant]bool) error {
	server, err := guild.Load(tx, c)
	if err != nil || len(server.LevelRoles) == 0 {
		return err
	}
	type member struct {
		user  string
		level int
	}
	return db.Each(tx, func(m *member) []any { return []any{&m.user, &m.level} }, func(m member) {
		for _, r := range server.LevelRoles {
			if m.level >= r.Level {
				wanted[grant{m.user, r.Role}] = true
			}
		}
	}, `SELECT p.discord_id, COALESCE(t.level, 1)
		FROM members m JOIN players p ON p.id = m.player_id LEFT JOIN xp_totals t ON t.player_id = p.id
		WHERE m.community_id = $1 AND m.status = 'active' AND p.discord_id IS NOT NULL`, c)
}
