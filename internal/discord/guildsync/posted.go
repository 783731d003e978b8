package guildsync

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/period"
)

// MaxPostedBoards is how many messages of one community the bot keeps up to date as boards.
const MaxPostedBoards = 50

// A Posting says where and how a board is posted.
type Posting struct {
	Channel string
	// Picture and Period are as in guild.Post.
	Picture bool
	Period  period.Period
}

// PostBoard has a board posted in a channel, in place of any post of it there, and kept up to date.
func (s *Service) PostBoard(ctx context.Context, by actor.Actor, ref board.Ref, p Posting) (board.View, error) {
	in, unknown := s.servers.Survey(ctx, by, ref.Community)
	return db.Write(ctx, s.db, func(tx *db.Tx) (board.View, error) {
		b, err := board.Open(tx, by, ref, community.ManageBoards)
		if err := cmp.Or(err, unknown, apperr.At("channel", in.Postable(p.Channel))); err != nil {
			return b, err
		}
		if err := apperr.CheckChoice("period", cmp.Or(p.Period, period.Season), period.Periods()...); err != nil {
			return b, err
		}
		if err := community.Lock(tx, b.Community); err != nil {
			return b, err
		}
		if err := addBoardPost(tx, b, p); err != nil {
			return b, err
		}
		posted, err := postedBoards(tx, b.Access)
		if len(posted) > MaxPostedBoards {
			return b, apperr.Conflict("too_many_posts").Int("Limit", MaxPostedBoards)
		}
		return b, err
	})
}

func addBoardPost(tx *db.Tx, b board.View, p Posting) error {
	if err := guild.AddPost(tx, guild.Post{
		Community: b.Community, Kind: guild.BoardPost, Subject: int64(b.ID), Channel: p.Channel, Picture: p.Picture, Period: p.Period,
	}, tx.Now()); err != nil {
		return err
	}
	return b.Access.Log(tx, community.Event{Action: "board_posted", Board: b.ID})
}

// UnpostBoard takes a board down from a channel or, with none, from all.
func (s *Service) UnpostBoard(ctx context.Context, by actor.Actor, ref board.Ref, channel string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		b, err := board.Open(tx, by, ref, community.ManageBoards)
		if err != nil {
			return err
		}
		posts, err := guild.PostsOf(tx, b.ID, guild.BoardPost)
		if err != nil {
			return err
		}
		posts = slices.DeleteFunc(posts, func(p guild.Post) bool { return channel != "" && p.Channel != channel })
		if len(posts) == 0 {
			return apperr.NotFound("board_not_posted").With("Name", b.Name)
		}
		for _, p := range posts {
			if err := guild.RemovePost(tx, p); err != nil {
				return err
			}
		}
		return nil
	})
}

// A Posted board is one message.
type Posted struct {
	Board board.View
	guild.Post
}

// PostedBoards lists where a community's boards are posted.
func (s *Service) PostedBoards(ctx context.Context, by actor.Actor, slug string) ([]Posted, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Posted, error) {
		a, err := community.Authorize(tx, by, slug, community.SeeLog)
		if err != nil {
			return nil, err
		}
		return postedBoards(tx, a)
	})
}

func postedBoards(tx *db.Tx, a community.Access) (posted []Posted, err error) {
	boards, err := board.All(tx, a)
	if err != nil {
		return nil, err
	}
	posts, err := guild.BoardAndPausedPosts(tx, a.ID)
	if err != nil {
		return nil, err
	}
	for _, b := range boards {
		for _, p := range posts {
			if p.Kind == guild.BoardPost && p.Subject == int64(b.ID) {
				posted = append(posted, Posted{b, p})
			}
		}
	}
	return posted, nil
}

// DiscordIDs gives the Discord ids of players, for the bot to ping them.
func (s *Service) DiscordIDs(ctx context.Context, players ...id.Player) (map[id.Player]string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (map[id.Player]string, error) { return player.DiscordIDs(tx, players) })
}

// Nickname gives the nickname of a Discord account's player, for the bot.
func (s *Service) Nickname(ctx context.Context, discordID string) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (string, error) {
		p, _, err := player.ByDiscordID(tx, discordID)
		return p.Nickname, err
	})
}
