package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/rules/period"
)

func (s *server) discordRoutes(a area) {
	const discord, posts = communityPath + "/discord", communityPath + "/boards/{board}/posts"
	read(a, route{"GET " + discord, "getDiscord", "Read a community's Discord server, as it is now", actor.Read, http.StatusOK},
		s.getDiscord)
	write(a, route{
		"PATCH " + discord, "changeDiscord", "Change its channels and roles", actor.Communities, http.StatusOK,
	}, s.changeDiscord)
	write(a, route{
		"POST " + posts, "postBoard", "Post a board in a channel, and keep it up to date", actor.Boards, http.StatusNoContent,
	}, s.postBoard)
	write(a, route{"DELETE " + posts + "/{channel}", "unpostBoard", "Take a posted board down", actor.Boards, http.StatusNoContent},
		s.unpostBoard)
}

// DiscordSettings mirrors guild.Settings.
type DiscordSettings guild.Settings

type discordAnswer struct {
	ServerID string          `json:"server_id" doc:"The server's id."`
	Name     string          `json:"name" doc:"Its name."`
	Settings DiscordSettings `json:"settings" doc:"What the community has set."`
	Roles    []discordThing  `json:"roles" doc:"Its roles, the highest first."`
	Channels []discordThing  `json:"channels" doc:"Its text channels."`
	Emojis   []string        `json:"emojis" doc:"Its own emojis, each as the value of a product."`
	Posts    []postedBoard   `json:"posts" doc:"The posted boards."`
}

type discordThing struct {
	ID       string `json:"id" doc:"Its id."`
	Name     string `json:"name" doc:"Its name."`
	Obstacle string `json:"obstacle,omitempty" doc:"The error code that offering the role, or posting in the channel, would get."`
}

type postedBoard struct {
	Board   string        `json:"board" doc:"The board's slug."`
	Channel string        `json:"channel" doc:"The channel's id."`
	Picture bool          `json:"picture" doc:"Whether it is a picture, and not text."`
	Paused  bool          `json:"paused" doc:"Whether the channel is gone or closed to the bot."`
	Period  period.Period `json:"period,omitempty" doc:"The period that it keeps to, if not the one that the board opens on."`
}

func (s *server) getDiscord(ctx context.Context, by actor.Actor, in InCommunity) (discordAnswer, error) {
	v, err := s.app.Servers.Survey(ctx, by, in.Community)
	if err != nil {
		return discordAnswer{}, err
	}
	settings, err := s.app.Servers.Get(ctx, by, in.Community)
	if err != nil {
		return discordAnswer{}, err
	}
	posted, err := s.app.GuildSync.PostedBoards(ctx, by, in.Community)
	if err != nil {
		return discordAnswer{}, err
	}
	return discordAnswer{
		ServerID: v.ID, Name: v.Name, Settings: DiscordSettings(settings), Emojis: each(v.Emojis, discordserver.Emoji.Markup),
		Roles: each(v.Roles, func(r discordserver.Role) discordThing {
			return discordThing{r.ID, r.Name, apperr.Code(v.RequireListable(r.ID))}
		}),
		Channels: each(v.Channels, func(c discordserver.Channel) discordThing {
			return discordThing{c.ID, c.Name, apperr.Code(v.Postable(c.ID))}
		}),
		Posts: each(posted, func(p guildsync.Posted) postedBoard {
			return postedBoard{p.Board.Slug, p.Channel, p.Picture, p.Paused, p.Period}
		}),
	}, nil
}

func (s *server) changeDiscord(ctx context.Context, by actor.Actor,
	in InCommunity, body patch[DiscordSettings]) (DiscordSettings, error) {
	settings, err := s.app.Servers.Configure(ctx, by, in.Community, func(settings *guild.Settings) {
		body.apply((*DiscordSettings)(settings))
	})
	return DiscordSettings(settings), err
}

type newPost struct {
	Channel string        `json:"channel" doc:"The id of a text channel."`
	Picture bool          `json:"picture,omitempty" doc:"Whether to show it as a picture, and not as text."`
	Period  period.Period `json:"period,omitempty" enum:"season,day,week,month,year,all" doc:"By default, the one that the board opens on."`
}

func (s *server) postBoard(ctx context.Context, by actor.Actor, in OnBoard, body newPost) (nothing, error) {
	_, err := s.app.GuildSync.PostBoard(ctx, by, in.ref(), guildsync.Posting(body))
	return nothing{}, err
}

type ofPost struct {
	OnBoard
	Channel string `path:"channel" doc:"The channel's id."`
}

func (s *server) unpostBoard(ctx context.Context, by actor.Actor, in ofPost, _ nothing) (nothing, error) {
	return nothing{}, s.app.GuildSync.UnpostBoard(ctx, by, in.ref(), in.Channel)
}
