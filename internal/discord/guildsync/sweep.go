package guildsync

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/discordserver"
)

// SweepJob looks for what Discord tells a bot only with privileged intents, or
// not at all over HTTP: who has left, come back or changed, and what was deleted.
const SweepJob jobs.Kind = "liaison.sweep"

// The pace of the sweep.
const (
	SweepEvery   = 10 * time.Minute
	SweepMembers = 100
	// FastSweepEvery is the pace while a round has members ahead whom the server was never asked about.
	FastSweepEvery = 5 * time.Second
)

// SweepSoon starts a round at once, to learn the names of members who came by their ids alone.
func SweepSoon(tx *db.Tx, c community.Community) error {
	if c.DiscordServer == "" {
		return nil
	}
	_, err := guild.Change(tx, c.ID, func(s *guild.Server) { s.SweptTo = 0 })
	if err != nil {
		return err
	}
	return jobs.Queue(tx, SweepJob, int64(c.ID), tx.Now())
}

// Sweep handles SweepJob. It also redraws boards, for what moves with the date alone.
func (s *Service) Sweep(ctx context.Context, key int64) error {
	var next []player.Player
	a, err := db.Read(ctx, s.db, func(tx *db.Tx) (a community.Access, err error) {
		if a, err = community.AuthorizeByID(tx, actor.Timer(), id.Community(key), community.See); err != nil {
			return a, err
		}
		next, err = nextToSweep(tx, a.ID)
		return a, err
	})
	if err != nil {
		return err
	}
	in, absent := s.servers.Server(ctx, a.DiscordServer)
	if absent != nil && !guild.IsPermanent(absent) {
		return absent
	}
	var sweptTo id.Player
	for i := 0; absent == nil && i < len(next); i++ {
		if _, err := s.refreshMember(ctx, a, in, next[i]); err != nil && !guild.IsPermanent(err) {
			return err
		}
		if i == SweepMembers-1 {
			sweptTo = next[i].ID
		}
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		pause, err := pauseAfter(tx, a.ID, sweptTo)
		if err != nil {
			return err
		}
		if err := jobs.Queue(tx, SweepJob, key, tx.Now().Add(pause)); err != nil || absent != nil {
			return err
		}
		if _, err := guild.Change(tx, a.ID, func(s *guild.Server) { s.Owner, s.SweptTo = in.Owner, sweptTo }); err != nil {
			return err
		}
		if err := redrawPosts(tx, a.ID, in); err != nil {
			return err
		}
		return jobs.Queue(tx, guild.EarnedRolesJob, key, tx.Now())
	})
}

// redrawPosts has a community's boards drawn again, and resumes the paused posts whose channels can be posted in again.
func redrawPosts(tx *db.Tx, c id.Community, in discordserver.Server) error {
	posts, err := guild.BoardAndPausedPosts(tx, c)
	if err != nil {
		return err
	}
	for _, p := range posts {
		if !p.Paused || in.Postable(p.Channel) == nil {
			if err := guild.AddPost(tx, p, tx.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}

// pauseAfter never hurries at the end of a round, whatever was left unanswered in it.
func pauseAfter(tx *db.Tx, c id.Community, sweptTo id.Player) (time.Duration, error) {
	if sweptTo == 0 {
		return SweepEvery, nil
	}
	unseen, err := tx.Row(`
		SELECT p.id FROM members m JOIN players p ON p.id = m.player_id
		WHERE m.community_id = $1 AND m.player_id > $2 AND m.presence = '' AND p.discord_id IS NOT NULL LIMIT 1`, c, sweptTo).
		Find(new(id.Player))
	if unseen {
		return FastSweepEvery, err
	}
	return SweepEvery, err
}

func nextToSweep(tx *db.Tx, c id.Community) ([]player.Player, error) {
	stored, err := guild.Load(tx, c)
	if err != nil {
		return nil, err
	}
	return db.All(tx, func(p *player.Player) []any { return []any{&p.ID, &p.Nickname, &p.DiscordID} }, `
		SELECT p.id, p.nickname, p.discord_id FROM members m JOIN players p ON p.id = m.player_id
		WHERE m.community_id = $1 AND m.player_id > $2 AND p.discord_id IS NOT NULL ORDER BY m.player_id LIMIT $3`,
		c, stored.SweptTo, SweepMembers)
}
