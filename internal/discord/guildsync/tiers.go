package guildsync

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/discordserver"
)

// maxTierChanges is how many roles one run gives or takes, so that it ends well within its lease.
const maxTierChanges = 20

// A grant is the role of a tier or a level in the hands of one Discord account.
type grant struct{ user, role string }

// A tierChange is a role to give or take.
type tierChange struct {
	grant
	player player.Player
	give   bool
}

// SyncEarnedRoles handles guild.EarnedRolesJob. It takes away only the roles that it gave, and
// leaves those that Discord would refuse until the next sweep.
func (s *Service) SyncEarnedRoles(ctx context.Context, key int64) error {
	var changes []tierChange
	a, err := db.Read(ctx, s.db, func(tx *db.Tx) (a community.Access, err error) {
		if a, err = community.AuthorizeByID(tx, actor.Timer(), id.Community(key), community.See); err != nil {
			return a, err
		}
		changes, err = s.tierChanges(tx, a)
		return a, err
	})
	if err != nil || len(changes) == 0 {
		return err
	}
	if err := s.applyTierChanges(ctx, a, changes); !guild.IsPermanent(err) {
		return err
	}
	return nil
}

func (s *Service) applyTierChanges(ctx context.Context, a community.Access, changes []tierChange) error {
	in, err := s.servers.Server(ctx, a.DiscordServer)
	if err != nil {
		return err
	}
	changes = slices.DeleteFunc(changes, func(c tierChange) bool {
		obstacle := in.Assignable(c.role)
		return obstacle != nil && (c.give || !errors.Is(obstacle, discordserver.ErrRoleGone))
	})
	for _, c := range changes[:min(len(changes), maxTierChanges)] {
		if err := s.changeTier(ctx, a, in, c); err != nil {
			return err
		}
	}
	if len(changes) > maxTierChanges {
		return jobs.Later(time.Second)
	}
	return nil
}

func (s *Service) tierChanges(tx *db.Tx, a community.Access) (changes []tierChange, err error) {
	wanted, err := s.wantedRoles(tx, a)
	if err != nil {
		return nil, err
	}
	if err := addLevelRoles(tx, a.ID, wanted); err != nil {
		return nil, err
	}
	given, err := db.All(tx, func(g *grant) []any { return []any{&g.user, &g.role} },
		`SELECT discord_id, role FROM tier_roles WHERE community_id = $1`, a.ID)
	if err != nil {
		return nil, err
	}
	for _, g := range given {
		if !wanted[g] {
			changes = append(changes, tierChange{grant: g})
		}
	}
	type row struct {
		player.Player
		roles []string
	}
	roles := map[string]bool{}
	for g := range wanted {
		roles[g.role] = true
	}
	return changes, db.Each(tx, func(r *row) []any {
		return []any{&r.ID, &r.Nickname, &r.DiscordID, db.JSON(&r.roles)}
	}, func(r row) {
		for role := range roles {
			if g := (grant{r.DiscordID, role}); wanted[g] && !slices.Contains(r.roles, role) {
				changes = append(changes, tierChange{g, r.Player, true})
			}
		}
	}, `SELECT p.id, p.nickname, p.discord_id, m.server_roles FROM members m JOIN players p ON p.id = m.player_id
		WHERE m.community_id = $1 AND m.status = 'active' AND m.presence <> 'out' AND p.discord_id IS NOT NULL`, a.ID)
}

// wantedRoles gives the roles that the standings call for.
func (s *Service) wantedRoles(tx *db.Tx, a community.Access) (map[grant]bool, error) {
	boards, err := board.All(tx, a)
	wanted := map[grant]bool{}
	for _, b := range boards {
		if err != nil || len(b.Settings.TierRoles()) == 0 {
			continue
		}
		err = s.boards.EachPage(tx, b, board.Ranking{}, func(part board.Standings) error {
			players := make([]id.Player, len(part.Rows))
			for i, row := range part.Rows {
				players[i] = row.Player.ID
			}
			users, err := player.DiscordIDs(tx, players)
			for _, row := range part.Rows {
				if g := (grant{users[row.Player.ID], b.TierOf(row).DiscordRole}); g.user != "" && g.role != "" {
					wanted[g] = true
				}
			}
			return err
		})
	}
	return wanted, err
}

func (s *Service) changeTier(ctx context.Context, a community.Access, in discordserver.Server, c tierChange) error {
	write := func(statement string) error {
		return db.Do(ctx, s.db, func(tx *db.Tx) error { return tx.Exec(statement, a.ID, c.user, c.role) })
	}
	if !c.give {
		err := s.servers.SetRole(ctx, in.ID, c.user, c.role, false)
		if err != nil && !errors.Is(err, guild.ErrNotInServer) && !errors.Is(err, discordserver.ErrRoleGone) {
			return err
		}
		if err := s.refreshAccount(ctx, a, in, c.user); err != nil {
			return err
		}
		return write(`DELETE FROM tier_roles WHERE community_id = $1 AND discord_id = $2 AND role = $3`)
	}
	m, err := s.refreshMember(ctx, a, in, c.player)
	if errors.Is(err, guild.ErrNotInServer) || m.Has(c.role) {
		return nil
	}
	if err != nil {
		return err
	}
	// Recorded first, so that a role whose answer is lost can still be taken away.
	if err := write(`INSERT INTO tier_roles (community_id, discord_id, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`); err != nil {
		return err
	}
	if err := s.servers.SetRole(ctx, in.ID, c.user, c.role, true); err != nil {
		return err
	}
	m.Roles = append(m.Roles, c.role)
	return s.record(ctx, a, in, c.player, m)
}

// refreshAccount is refreshMember for a Discord account, which may have no player any more.
func (s *Service) refreshAccount(ctx context.Context, a community.Access, in discordserver.Server, user string) error {
	p, err := db.Read(ctx, s.db, func(tx *db.Tx) (player.Player, error) {
		p, _, err := player.ByDiscordID(tx, user)
		return p, err
	})
	if err != nil || p.ID == 0 {
		return err
	}
	_, err = s.refreshMember(ctx, a, in, p)
	if errors.Is(err, guild.ErrNotInServer) {
		return nil
	}
	return err
}
