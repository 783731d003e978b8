package demo

import (
	"context"
	"image"
	"slices"
	"strconv"
	"sync"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// A fakeDiscord is a made-up Discord server, so that the panel and the shop have
// roles to show with no bot. What is posted to it goes nowhere.
type fakeDiscord struct {
	discordserver.Server
	mu      sync.Mutex
	members map[string]discordserver.Member
}

// The ids of the fake Discord's roles. That of the server is everyone's.
const (
	serverID, botRole, staffRole, legendRole, vipRole, champRole = "100", "101", "102", "103", "104", "105"
	refereeRole, veteranRole                                     = "106", "107"
)

func newFakeDiscord() *fakeDiscord {
	return &fakeDiscord{members: map[string]discordserver.Member{}, Server: discordserver.Server{
		ID: serverID, Name: "Pixel Brawlers", Bot: discordserver.Member{ID: "1", Roles: []string{botRole}},
		Roles: []discordserver.Role{
			{ID: serverID, Name: "@everyone"},
			{ID: legendRole, Name: "Legend", Position: 5},
			{ID: botRole, Name: "Placar", Position: 4, Permissions: discordserver.Needed, Managed: true},
			{ID: staffRole, Name: "Staff", Position: 3, Permissions: discordserver.ManageServer},
			{ID: champRole, Name: "Champion", Position: 2},
			{ID: vipRole, Name: "VIP", Position: 1},
			{ID: refereeRole, Name: "Referee", Position: 1},
			{ID: veteranRole, Name: "Veteran", Position: 1},
		},
		Channels: []discordserver.Channel{
			{ID: "201", Name: "leaderboard"}, {ID: "202", Name: "referees"},
			{ID: "203", Name: "rules", Overwrites: []discordserver.Overwrite{{Of: serverID, Deny: discordserver.SendMessages}}},
		},
		Emojis: []discordserver.Emoji{{ID: "301", Name: "sunset"}},
	}}
}

// directory is the fake Discord as the features ask of it.
type directory struct{ *fakeDiscord }

func (d directory) Server(context.Context, string) (discordserver.Server, error) {
	snapshot := d.fakeDiscord.Server
	snapshot.Roles = slices.Clone(snapshot.Roles)
	return snapshot, nil
}

func (d directory) Member(_ context.Context, _, user string) (discordserver.Member, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if m, present := d.members[user]; present {
		return m, nil
	}
	return discordserver.Member{}, guild.ErrNotInServer
}

func (d directory) SetRole(_ context.Context, _, user, role string, held bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	m := d.members[user]
	if m.Roles = slices.DeleteFunc(slices.Clone(m.Roles), func(r string) bool { return r == role }); held {
		m.Roles = append(m.Roles, role)
	}
	d.members[user] = m
	return nil
}

func (directory) EmojiPicture(context.Context, string) ([]byte, error) {
	var c draw.Canvas
	c.Reset(96, 96, 0x40010D)
	c.Disc(image.Pt(48, 56), 30, 0xFFB547)
	c.Box(image.Rect(0, 64, 96, 96), 0, 0x2B5FA8)
	return c.PNG()
}

func (directory) Show(context.Context, community.Community, guild.Post) (guild.Shown, error) {
	return guild.Shown{Message: "1"}, nil
}
func (directory) Delete(context.Context, guild.Post) error                         { return nil }
func (directory) Announce(context.Context, community.Community, guild.Batch) error { return nil }
func (directory) DirectMessage(context.Context, player.Player, notification.Notification) error {
	return nil
}

// startServer starts a community from the fake Discord, whose members include the two with logins.
func (s *Site) startServer(ctx context.Context) error {
	d := s.discord
	var visitors []guildsync.Visitor
	for i, name := range []string{Admin, Player, "Kaiju Kid", "n0va", "Lag Spike", "Mochi"} {
		m := discordserver.Member{ID: strconv.Itoa(1001 + i), Username: name, DisplayName: name}
		d.members[m.ID], visitors = m, append(visitors, guildsync.Visitor{Member: m})
		if p, err := s.Players.Get(ctx, actor.CommandLine(), name); err == nil {
			if err := s.linkDiscord(ctx, actor.Actor{Player: p.ID}, m); err != nil {
				return err
			}
		}
	}
	d.Owner, visitors[0].Permissions = visitors[0].ID, discordserver.Administrator
	started, err := s.GuildSync.GetStarted(ctx, visitors[0],
		guildsync.Start{Server: serverID, Channel: "201", BoardName: "1v1 ladder", BoardType: standing.Elo})
	if err != nil {
		return err
	}
	g, err := s.GuildSync.Register(ctx, serverID, visitors...)
	if err != nil {
		return err
	}
	return s.stockServerShop(ctx, g, started.Board.Ref(), d.Emojis[0])
}

func (s *Site) stockServerShop(ctx context.Context, g guildsync.Registered, ref board.Ref, emoji discordserver.Emoji) error {
	owner := g.Access.Actor
	if _, err := s.EconomyAdmin.Configure(ctx, owner, ref.Community, admin.Change{Enabled: new(true), AcceptBeta: true}); err != nil {
		return err
	}
	_, err := s.Boards.Update(ctx, owner, ref, func(d *board.Details) {
		d.Settings.SetTier(board.Tier{Label: "Champion", Position: 1, DiscordRole: champRole})
	})
	if err != nil {
		return err
	}
	_, err = s.Servers.Configure(ctx, owner, ref.Community, func(server *guild.Settings) {
		server.RefereeRoles = []string{refereeRole}
		server.SetLevelRole(guild.LevelRole{Level: 5, Role: veteranRole})
	})
	if err != nil {
		return err
	}
	_, err = s.Shop.AddProduct(ctx, owner, ref.Community,
		shop.Product{Kind: shop.Role, Value: vipRole, Offer: shop.Offer{Name: "VIP", Price: 40, RentalDays: 7}})
	if err != nil {
		return err
	}
	badge, err := s.Shop.AddProduct(ctx, owner, ref.Community,
		shop.Product{Kind: shop.Emoji, Value: emoji.Markup(), Offer: shop.Offer{Name: "Sunset", Price: 30}})
	if err != nil {
		return err
	}
	for _, game := range [][2]int{{2, 3}, {1, 4}, {2, 5}, {3, 0}, {1, 5}, {2, 4}, {4, 3}, {0, 5}} {
		_, err := s.Results.Report(ctx, owner, ref, result.Draft{Seats: []result.DraftSeat{
			{Who: community.Who{ID: g.Players[game[0]].ID}, Claim: match.Claim{Place: 1}},
			{Who: community.Who{ID: g.Players[game[1]].ID}, Claim: match.Claim{Place: 2}},
		}})
		if err != nil {
			return err
		}
	}
	_, err = s.Shop.Buy(ctx, actor.Actor{Player: g.Players[2].ID}, ref.Community, community.Who{}, badge.ID, badge.Price, "")
	return err
}

func (s *Site) linkDiscord(ctx context.Context, by actor.Actor, m discordserver.Member) error {
	token, err := s.Accounts.OfferLink(ctx, by, auth.Identity{DiscordID: m.ID, Username: m.Username})
	if err != nil {
		return err
	}
	_, err = s.Merges.Link(ctx, by, token, s.Password, terms.Unseen)
	return err
}
