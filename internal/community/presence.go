package community

import (
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/site/settings"
)

// A Presence is whether a member is in the community's Discord server.
type Presence string

// The presences. A member whom the server has not been asked about has neither.
const (
	InServer    Presence = "in"
	OutOfServer Presence = "out"
)

// A ServerMember is what the community's server says of someone.
type ServerMember struct {
	discordserver.Member
	Presence Presence
	// Role is the one in the community that they have by the server.
	Role Role
}

// A SyncedMember is a member, with what the server last said of them.
type SyncedMember struct {
	Member
	Presence    Presence
	ServerRoles []string
	// RoleFollows marks a role that came from the server, and goes with it.
	RoleFollows bool
}

// LoadSynced reads a player's membership, which has no status if they have none.
func LoadSynced(tx *db.Tx, community id.Community, p player.Player) (a SyncedMember, err error) {
	found, err := tx.Row(`SELECT presence, server_roles, role_follows FROM members WHERE community_id = $1 AND player_id = $2`,
		community, p.ID).
		Find(&a.Presence, db.JSON(&a.ServerRoles), &a.RoleFollows)
	if a.Member = memberOf(p, Ordinary, ""); found {
		a.Member, err = MemberByID(tx, community, p.ID)
	}
	return a, err
}

// Updated is the attendee after a sighting. Everyone in the server is a member, under
// their name there, unless banned. Whoever leaves keeps that name and loses any role.
func (a SyncedMember) Updated(s ServerMember) SyncedMember {
	switch {
	case a.Status == Banned || a.Status == Erased:
	case s.Presence == InServer:
		if name, err := text.Line("name", s.DisplayName, MaxMemberName); err == nil {
			a.Name = name
		}
		if a.Status = Active; a.RoleFollows || !a.Role.AtLeast(s.Role) {
			a.Role, a.RoleFollows = s.Role, s.Role != Ordinary
		}
	case a.Presence == InServer:
		a.Status, a.Role, a.RoleFollows = Left, Ordinary, false
	}
	a.Presence, a.ServerRoles = s.Presence, slices.Sorted(slices.Values(s.Roles))
	return a
}

// Equal reports whether two are alike in all that a sighting can change.
func (a SyncedMember) Equal(b SyncedMember) bool {
	return a.Member == b.Member && a.Presence == b.Presence &&
		a.RoleFollows == b.RoleFollows && slices.Equal(a.ServerRoles, b.ServerRoles)
}

// StoreSynced stores an attendee.
func StoreSynced(tx *db.Tx, community id.Community, a SyncedMember) error {
	_, err := storeRole(tx, community, a.Member)
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE members SET presence = $3, server_roles = $4, role_follows = $5 WHERE community_id = $1 AND player_id = $2`,
		community, a.ID, a.Presence, db.JSON(&a.ServerRoles), a.RoleFollows)
}

// ForgetDiscord is for a player whose Discord account is unlinked. They stay a member,
// and lose any role that came from a server.
func ForgetDiscord(tx *db.Tx, p player.Player) error {
	communities, err := db.Column[id.Community](tx,
		`SELECT community_id FROM members WHERE player_id = $1 AND presence <> '' ORDER BY 1`, p.ID)
	if err != nil {
		return err
	}
	for _, c := range communities {
		a, err := LoadSynced(tx, c, p)
		if err != nil {
			return err
		}
		if a.RoleFollows {
			a.Role = Ordinary
		}
		if err := StoreSynced(tx, c, SyncedMember{Member: a.Member}); err != nil {
			return err
		}
	}
	return nil
}

// ErrNotStarted says that a Discord server has no community yet.
var ErrNotStarted = apperr.NotFound("server_not_started")

// OfServer finds the community of a Discord server, whatever the actor's rights in it.
func OfServer(tx *db.Tx, by actor.Actor, server string) (Access, error) {
	a, err := db.One(tx, (*Access).fields, selectAccess+`WHERE c.discord_server = $2`, by.Player, server)
	return a.as(by), db.Missing(err, ErrNotStarted)
}

// Attach makes a club that the actor owns the community of a Discord server.
func Attach(tx *db.Tx, by actor.Actor, slug, server string) error {
	a, err := Authorize(tx, by, slug, Configure)
	switch {
	case err != nil:
		return err
	case a.Role != Owner:
		return apperr.Forbidden("role_required").Nest("Role", Owner.Name())
	case a.DiscordServer != "":
		return apperr.Conflict("community_has_server").With("Name", a.Name)
	}
	if err := tx.Exec(`UPDATE communities SET discord_server = $2 WHERE id = $1`, a.ID, server); err != nil {
		return err
	}
	return a.Log(tx, Event{Action: "server_attached"})
}

// CreateForServer makes the community of a Discord server, whose roles come from
// there. Where creation is closed and nobody vouches for the server, it asks the
// operator instead, and reports false.
func CreateForServer(tx *db.Tx, by actor.Actor, server string, chosen Settings, vouched bool) (made bool, err error) {
	rules, err := settings.Load(tx)
	if err != nil {
		return false, err
	}
	vouched = vouched || by.RunsSite() || slices.Contains(rules.AllowedServers, server)
	c := Community{Settings: chosen, DiscordServer: server, GrantsXP: vouched}
	c.Slug = text.FreeSlug(chosen.Name, "server", func(slug string) bool {
		_, err := Lookup(tx, by, slug)
		return err == nil || slug == GameSlug // any other error stops the statements that follow
	})
	if !vouched && !rules.OpenCreation {
		_, err := request(tx, by, c)
		return false, err
	}
	_, err = insertCommunity(tx, by, 0, c)
	return true, err
}
