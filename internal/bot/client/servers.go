package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"

	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/rules/discordserver"
)

// Server reads a server's roles, channels and emojis, and the bot's own place in it.
func (c *Client) Server(ctx context.Context, serverID string) (s discordserver.Server, err error) {
	g, err := requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.RestGuild, error) {
		return c.rest.GetGuild(parseID(serverID), false, o)
	})
	if errors.Is(err, guild.ErrDenied) {
		err = guild.ErrBotAbsent
	}
	if err != nil {
		return s, err
	}
	s = discordserver.Server{ID: serverID, Name: g.Name, Owner: g.OwnerID.String()}
	for _, r := range g.Roles {
		s.Roles = append(s.Roles, discordserver.Role{
			ID: r.ID.String(), Name: r.Name, Position: r.Position,
			Permissions: discordserver.Permissions(r.Permissions), Managed: r.Managed, Mentionable: r.Mentionable,
		})
	}
	for _, e := range g.Emojis {
		s.Emojis = append(s.Emojis, discordserver.Emoji{ID: e.ID.String(), Name: e.Name, Animated: e.Animated})
	}
	if s.Channels, err = c.channels(ctx, serverID); err != nil {
		return s, err
	}
	bot, err := c.self(ctx)
	if err != nil {
		return s, err
	}
	s.Bot, err = c.Member(ctx, serverID, bot)
	return s, err
}

// channels has a type of its own, because disgo refuses a whole list for one kind of channel that it does not know.
func (c *Client) channels(ctx context.Context, serverID string) (usable []discordserver.Channel, err error) {
	var all []struct {
		ID, Name   string
		Type       discord.ChannelType
		Overwrites []struct {
			ID    string
			Allow discordserver.Permissions `json:"allow,string"`
			Deny  discordserver.Permissions `json:"deny,string"`
		} `json:"permission_overwrites"`
	}
	err = requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.GetGuildChannels.Compile(nil, serverID), nil, &all, o)
	})
	for _, one := range all {
		if one.Type == discord.ChannelTypeGuildText || one.Type == discord.ChannelTypeGuildNews {
			channel := discordserver.Channel{ID: one.ID, Name: one.Name}
			for _, o := range one.Overwrites {
				channel.Overwrites = append(channel.Overwrites, discordserver.Overwrite{Of: o.ID, Allow: o.Allow, Deny: o.Deny})
			}
			usable = append(usable, channel)
		}
	}
	return usable, err
}

// Member reads one member of a server.
func (c *Client) Member(ctx context.Context, serverID, user string) (discordserver.Member, error) {
	m, err := requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.Member, error) {
		return c.rest.GetMember(parseID(serverID), parseID(user), o)
	})
	if err != nil {
		return discordserver.Member{}, err
	}
	return MemberOf(*m), nil
}

// MemberOf converts a member.
func MemberOf(m discord.Member) discordserver.Member {
	member := discordserver.Member{ID: m.User.ID.String(), Username: m.User.Username, DisplayName: m.EffectiveName()}
	for _, role := range m.RoleIDs {
		member.Roles = append(member.Roles, role.String())
	}
	return member
}

// SetRole gives a member a role, or takes it away.
func (c *Client) SetRole(ctx context.Context, serverID, user, role string, held bool) error {
	set := c.rest.RemoveMemberRole
	if held {
		set = c.rest.AddMemberRole
	}
	return requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return set(parseID(serverID), parseID(user), parseID(role), o, rest.WithReason("Placar"))
	})
}

// EmojiPicture downloads a still picture of an emoji, in the one format that all of them have.
func (c *Client) EmojiPicture(ctx context.Context, emoji string) ([]byte, error) {
	return c.Download(ctx, c.cdn+"/emojis/"+emoji+".webp?size=128")
}

// Download fetches a file from Discord's CDN, and from nowhere else.
func (c *Client) Download(ctx context.Context, address string) ([]byte, error) {
	if !strings.HasPrefix(address, c.cdn+"/") {
		return nil, errExpired
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errExpired
	}
	request.Header.Set("User-Agent", userAgent)
	direct := *c.http
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	answer, err := direct.Do(request)
	if err != nil {
		return nil, translate(err)
	}
	defer answer.Body.Close()
	switch {
	case answer.StatusCode >= http.StatusInternalServerError:
		return nil, guild.ErrUnreachable
	case answer.StatusCode != http.StatusOK:
		return nil, errExpired
	}
	// One byte too many is enough for the upload's own check to name the limit.
	return io.ReadAll(io.LimitReader(answer.Body, upload.MaxBytes+1))
}

var errExpired = apperr.Invalid("attachment_expired")
