package casual

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/period"
)

// DailyPostJob replaces a community's post of the daily run with a new one, when the day before has closed.
const DailyPostJob jobs.Kind = "casual.daily_post"

// PostDaily has the bot post the daily run each day in a channel where it can post. With no channel it stops.
func (s *Service) PostDaily(ctx context.Context, by actor.Actor, slug, channel string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.Authorize(tx, by, slug, community.Configure)
		if err != nil {
			return err
		}
		if err := wallet.RequireOn(tx); err != nil && channel != "" {
			return err
		}
		return replaceDailyPost(tx, a.ID, channel)
	})
}

func replaceDailyPost(tx *db.Tx, in id.Community, channel string) error {
	if err := guild.ReplacePost(tx, guild.Post{Community: in, Kind: guild.DailyPost, Subject: int64(in), Channel: channel}); err != nil {
		return err
	}
	if channel == "" {
		return jobs.Cancel(tx, DailyPostJob, int64(in))
	}
	return queueDailyPost(tx, in)
}

func queueDailyPost(tx *db.Tx, in id.Community) error {
	return jobs.Queue(tx, DailyPostJob, int64(in), closesAt(period.UTCDayOf(tx.Now().Add(-Grace))))
}

// RenewDailyPost handles DailyPostJob. It skips a day while the game is off, or the channel refuses the bot.
func (s *Service) RenewDailyPost(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		in := id.Community(key)
		posts, err := guild.PostsOf(tx, in, guild.DailyPost)
		if err != nil || len(posts) == 0 {
			return err
		}
		off, err := apperr.Split(wallet.RequireOn(tx))
		if err != nil {
			return err
		}
		if off != nil || posts[0].Paused {
			return queueDailyPost(tx, in)
		}
		return replaceDailyPost(tx, in, posts[0].Channel)
	})
}

// refreshDailyPosts has those of a player's communities drawn again.
func refreshDailyPosts(tx *db.Tx, who id.Player) error {
	posted, err := db.Column[id.Community](tx, `
		SELECT p.community_id FROM members m JOIN posts p ON p.community_id = m.community_id WHERE m.player_id = $1 AND p.kind = $2`,
		who, guild.DailyPost)
	for _, in := range posted {
		if err := guild.RefreshPosts(tx, in, guild.DailyPost); err != nil {
			return err
		}
	}
	return err
}
