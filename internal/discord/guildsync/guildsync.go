// Package guildsync keeps a community and its Discord server in step: who is a
// member and in what role, where boards are posted, and who has the roles of tiers.
//
// Its operations that take a Visitor are for the bot, which has heard of them from Discord itself.
package guildsync

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/discordserver"
)

// Service holds the operations between communities and their servers.
type Service struct {
	db      *db.DB
	servers *guild.Servers
	boards  *board.Service
	checked recent
}

// New makes the service.
func New(d *db.DB, servers *guild.Servers, boards *board.Service) *Service {
	return &Service{db: d, servers: servers, boards: boards}
}

// A Visitor is a member of a server, as an interaction describes them.
type Visitor struct {
	discordserver.Member
	Permissions discordserver.Permissions
}

// A Registered is who visitors are on the site.
type Registered struct {
	// Players are in the order of the visitors.
	Players []player.Player
	// Access is the first visitor's. Its community is zero if the server has none.
	Access community.Access
}

var errStale = errors.New("a visitor is not as stored")

// Register makes players and members of visitors, and follows any change in their
// names and roles. It writes only if there is one.
func (s *Service) Register(ctx context.Context, serverID string, visitors ...Visitor) (Registered, error) {
	work := func(tx *db.Tx) (Registered, error) { return register(tx, serverID, visitors) }
	g, err := db.Read(ctx, s.db, work)
	if errors.Is(err, errStale) {
		g, err = db.Write(db.WithoutOnce(ctx), s.db, work)
	}
	return g, err
}

func register(tx *db.Tx, serverID string, visitors []Visitor) (g Registered, err error) {
	for _, v := range visitors {
		p, found, err := player.ByDiscordID(tx, v.ID)
		if err != nil {
			return g, err
		}
		if !found {
			if err = errStale; tx.Writing() {
				p, err = player.OfDiscord(tx, v.ID, v.Username)
			}
		}
		if err != nil {
			return g, err
		}
		g.Players = append(g.Players, p)
	}
	if g.Players[0].Suspended {
		return g, player.ErrSuspended
	}
	by := actor.Actor{Player: g.Players[0].ID, Operator: g.Players[0].Operator}
	a, err := community.OfServer(tx, by, serverID)
	if errors.Is(err, community.ErrNotStarted) {
		g.Access = community.Access{Actor: by}
		return g, nil
	}
	if err != nil {
		return g, err
	}
	in, err := guild.Load(tx, a.ID)
	if err != nil {
		return g, err
	}
	for i, v := range visitors {
		if err := storeServerMember(tx, a, g.Players[i], community.ServerMember{
			Member: v.Member, Presence: community.InServer, Role: in.RoleOf(v.Member, v.Permissions),
		}); err != nil {
			return g, err
		}
	}
	g.Access, err = community.OfServer(tx, by, serverID)
	return g, err
}

// storeServerMember stores what the server says of a player. In a read it gives errStale if there is anything to store.
func storeServerMember(tx *db.Tx, a community.Access, p player.Player, s community.ServerMember) error {
	before, err := community.LoadSynced(tx, a.ID, p)
	if err != nil {
		return err
	}
	after := before.Updated(s)
	nickname, err := player.NicknameForPlaceholder(tx, p, s.Username)
	if err != nil {
		return err
	}
	switch {
	case after.Equal(before) && nickname == "" || after.Status == "":
		return nil
	case !tx.Writing():
		return errStale
	}
	// Under the lock, since a ban or a merge may be under way.
	boards, err := board.LockAll(tx, a)
	if err != nil {
		return err
	}
	if before, err = community.LoadSynced(tx, a.ID, p); err != nil {
		return err
	}
	after = before.Updated(s)
	if err := community.StoreSynced(tx, a.ID, after); err != nil {
		return err
	}
	if after.Status == community.Left {
		if err := shop.RecheckBids(tx, p.ID); err != nil {
			return err
		}
	}
	if nickname, err = player.NicknameForPlaceholder(tx, p, s.Username); err != nil {
		return err
	}
	if nickname != "" {
		if err := player.Rename(tx, p.ID, nickname); err != nil {
			return err
		}
		if err := community.MarkChangedEverywhere(tx, p.ID); err != nil {
			return err
		}
	}
	for _, b := range boards {
		if before.Status != "" && after.Status != before.Status {
			if err := b.MarkChanged(tx, p.ID); err != nil {
				return err
			}
		}
	}
	if after.Status == community.Active && s.Presence == community.InServer {
		return shop.Restore(tx, a.ID, p.ID, s.Roles)
	}
	return nil
}

// refreshMember asks a server about one of its community's players, and stores the answer.
func (s *Service) refreshMember(ctx context.Context, a community.Access,
	in discordserver.Server, p player.Player) (discordserver.Member, error) {
	m, absent := s.servers.Member(ctx, in.ID, p.DiscordID)
	if absent != nil && !errors.Is(absent, guild.ErrNotInServer) {
		return m, absent
	}
	if err := s.record(ctx, a, in, p, m); err != nil {
		return m, err
	}
	return m, absent
}

// record is sight as an operation. A member with no id is not in the server.
func (s *Service) record(ctx context.Context, a community.Access,
	in discordserver.Server, p player.Player, m discordserver.Member) error {
	work := func(tx *db.Tx) (bool, error) {
		stored, err := guild.Load(tx, a.ID)
		stored.Owner = in.Owner
		seen := community.ServerMember{Member: m, Presence: community.InServer, Role: stored.RoleOf(m, in.Permissions(m))}
		if m.ID == "" {
			seen = community.ServerMember{Presence: community.OutOfServer}
		}
		if err != nil {
			return true, err
		}
		return true, storeServerMember(tx, a, p, seen)
	}
	_, err := db.Read(ctx, s.db, work)
	if errors.Is(err, errStale) {
		_, err = db.Write(db.WithoutOnce(ctx), s.db, work)
	}
	return err
}
