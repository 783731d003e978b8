// Package guild connects a community to its Discord server: its settings, the calls that ask Discord
// or give a role, and the messages that the bot keeps up to date there. An operation only marks a
// message as stale. A background job then renders it again and edits it in Discord.
package guild

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/discordserver"
)

// MaxModeratorRoles is how many of a server's roles can make a moderator, and how many a referee.
const MaxModeratorRoles = 20

// Settings are a server's. They are stored as JSON, and a channel may be empty.
type Settings struct {
	ModeratorRoles []string    `json:"moderator_roles,omitempty" doc:"The ids of the roles whose holders are moderators."`
	RefereeRoles   []string    `json:"referee_roles,omitempty" doc:"The ids of the roles whose holders are referees."`
	LevelRoles     []LevelRole `json:"level_roles,omitempty" doc:"The roles that the bot gives for levels."`
	HomeChannel    string      `json:"home_channel,omitempty" doc:"Where auctions, and reports made outside Discord, are posted."`
	ReviewChannel  string      `json:"review_channel,omitempty" doc:"Where pending reports and disputes are posted for moderators."`
	LevelChannel   string      `json:"level_channel,omitempty" doc:"Where new levels are announced."`
}

// A Server is what is stored of one.
type Server struct {
	Settings
	// Owner is the Discord id of its owner, as last seen.
	Owner string
	// SweptTo is the last player whom the sweep has checked.
	SweptTo id.Player
}

const serverColumns = `settings, owner, swept_to`

func (s *Server) fields() []any { return []any{db.JSON(&s.Settings), &s.Owner, &s.SweptTo} }

// Load reads a community's server, which is empty until it is stored.
func Load(tx *db.Tx, c id.Community) (s Server, err error) {
	_, err = tx.Row(`SELECT `+serverColumns+` FROM servers WHERE community_id = $1`, c).Find(s.fields()...)
	return s, err
}

// Change locks a community, and changes what is stored of its server.
func Change(tx *db.Tx, c id.Community, change func(*Server)) (Server, error) {
	if err := community.Lock(tx, c); err != nil {
		return Server{}, err
	}
	s, err := Load(tx, c)
	change(&s)
	if err != nil {
		return s, err
	}
	return s, tx.Exec(`INSERT INTO servers (`+serverColumns+
		`, community_id) VALUES ($1, $2, $3, $4) `+db.Replacing("community_id", serverColumns),
		append(s.fields(), c)...)
}

// RoleOf is the role in the community that a member has by the server.
func (s Server) RoleOf(m discordserver.Member, permissions discordserver.Permissions) community.Role {
	switch {
	case m.ID == s.Owner:
		return community.Owner
	case permissions.Allow(discordserver.ManageServer):
		return community.Admin
	case slices.ContainsFunc(s.ModeratorRoles, m.Has):
		return community.Moderator
	case slices.ContainsFunc(s.RefereeRoles, m.Has):
		return community.Referee
	default:
		return community.Ordinary
	}
}

// Servers holds the operations on servers. It is also the other features' way to Discord.
type Servers struct {
	db *db.DB
	Discord
}

// NewServers makes the service. Discord is nil on a site with no bot.
func NewServers(d *db.DB, discord Discord) *Servers {
	return &Servers{db: d, Discord: cmp.Or(discord, Discord(offline{}))}
}

// Connected reports whether the site has a bot.
func (s *Servers) Connected() bool { return s.Discord != offline{} }

// ErrNoServer refuses what needs a Discord server in a club that has none.
var ErrNoServer = apperr.Conflict("server_missing")

func authorize(tx *db.Tx, by actor.Actor, slug string, right community.Right) (community.Access, error) {
	a, err := community.Authorize(tx, by, slug, right)
	if err == nil && a.DiscordServer == "" {
		err = ErrNoServer
	}
	return a, err
}

// Get reads a server's settings.
func (s *Servers) Get(ctx context.Context, by actor.Actor, slug string) (Settings, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Settings, error) {
		a, err := authorize(tx, by, slug, community.SeeLog)
		if err != nil {
			return Settings{}, err
		}
		stored, err := Load(tx, a.ID)
		return stored.Settings, err
	})
}

// Configure changes a server's settings. Change may run twice.
func (s *Servers) Configure(
	ctx context.Context, by actor.Actor, slug string, change func(*Settings),
	conditions ...terms.Condition[Settings],
) (Settings, error) {
	survey, unknown := s.Survey(ctx, by, slug)
	return db.Write(ctx, s.db, func(tx *db.Tx) (Settings, error) {
		a, err := authorize(tx, by, slug, community.Configure)
		if err := cmp.Or(err, unknown); err != nil {
			return Settings{}, err
		}
		var before Settings
		after, err := Change(tx, a.ID, func(stored *Server) {
			before = stored.Settings
			stored.ModeratorRoles, stored.RefereeRoles = slices.Clone(stored.ModeratorRoles), slices.Clone(stored.RefereeRoles)
			stored.LevelRoles = slices.Clone(stored.LevelRoles)
			change(&stored.Settings)
		})
		if err != nil {
			return before, err
		}
		if err := terms.Require(before, conditions); err != nil {
			return before, err
		}
		if err := after.check(survey, before); err != nil {
			return after.Settings, err
		}
		if !slices.Equal(after.LevelRoles, before.LevelRoles) {
			if err := QueueEarnedRoles(tx, a.ID); err != nil {
				return after.Settings, err
			}
		}
		return after.Settings, a.Log(tx, community.Event{Action: "server_changed"})
	})
}

// check minds only what has changed, so that one lost channel stops no other change.
func (s Settings) check(in Survey, before Settings) error {
	if err := checkRoles("moderator_roles", in.Server, s.ModeratorRoles, before.ModeratorRoles); err != nil {
		return err
	}
	if err := checkRoles("referee_roles", in.Server, s.RefereeRoles, before.RefereeRoles); err != nil {
		return err
	}
	if err := s.checkLevelRoles(in, before); err != nil {
		return err
	}
	channel := func(field, now, was string) error {
		if now == "" || now == was {
			return nil
		}
		return apperr.At(field, in.Postable(now))
	}

	if err := channel("home_channel", s.HomeChannel, before.HomeChannel); err != nil {
		return err
	}
	if err := channel("review_channel", s.ReviewChannel, before.ReviewChannel); err != nil {
		return err
	}
	return channel("level_channel", s.LevelChannel, before.LevelChannel)
}

func checkRoles(field string, in discordserver.Server, roles, before []string) error {
	for _, role := range roles {
		if _, found := in.Role(role); role == in.ID || !found && !slices.Contains(before, role) {
			return discordserver.ErrRoleGone.At(field)
		}
	}
	return apperr.CheckRange(field, len(roles), 0, MaxModeratorRoles)
}
