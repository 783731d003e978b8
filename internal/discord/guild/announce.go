package guild

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// AnnounceJob sends the lines that wait in a community.
const AnnounceJob jobs.Kind = "post.announce"

// MaxBatch is how many lines go out together.
const MaxBatch = 25

// A Line is announced once and never edited. It is translated as a line of the log is.
type Line struct {
	community.Event
	By actor.Signature
}

// Announce has a line sent to a channel, with others of its moment. With no channel it is dropped.
func Announce(tx *db.Tx, a community.Access, channel string, line Line) error {
	if channel == "" || a.DiscordServer == "" {
		return nil
	}
	line.By = cmp.Or(line.By, a.Actor.Sign())
	if err := tx.Exec(`INSERT INTO announcements (community_id, channel, line) VALUES ($1, $2, $3)`,
		a.ID, channel, db.JSON(&line)); err != nil {
		return err
	}
	return jobs.QueueDebounced(tx, AnnounceJob, int64(a.ID), EditDelay)
}

// A Batch is lines for one channel. It is the same each time that it is tried.
type Batch struct {
	ID      int64
	Channel string
	Lines   []community.LogLine
}

// Send handles AnnounceJob, a batch at a time. Lines for a channel that refuses them are dropped.
func (s *Delivery) Send(ctx context.Context, key int64) error {
	var a community.Access
	b, err := db.Write(ctx, s.db, func(tx *db.Tx) (_ Batch, err error) {
		if a, err = community.AuthorizeByID(tx, actor.Timer(), id.Community(key), community.See); err != nil {
			return Batch{}, err
		}
		return nextBatch(tx, a.ID)
	})
	if err != nil {
		return db.Missing(err, nil)
	}
	if err := s.sender.Announce(ctx, a.Community, b); err != nil && !IsPermanent(err) {
		return err
	}
	return db.Do(context.WithoutCancel(ctx), s.db, func(tx *db.Tx) error {
		if err := tx.Exec(`DELETE FROM announcements WHERE community_id = $1 AND batch = $2`, a.ID, b.ID); err != nil {
			return err
		}
		return jobs.Queue(tx, AnnounceJob, key, tx.Now())
	})
}

func nextBatch(tx *db.Tx, c id.Community) (b Batch, err error) {
	var sealed int64
	err = tx.Row(`SELECT id, channel, batch FROM announcements WHERE community_id = $1 ORDER BY id LIMIT 1`, c).
		Scan(&b.ID, &b.Channel, db.Null(&sealed))
	if err != nil {
		return b, err
	}
	if sealed == 0 {
		err = tx.Exec(`UPDATE announcements SET batch = $2 WHERE id IN (
			SELECT id FROM announcements WHERE community_id = $1 AND channel = $3 AND batch IS NULL ORDER BY id LIMIT $4)`,
			c, b.ID, b.Channel, MaxBatch)
		if err != nil {
			return b, err
		}
	}

	err = db.Each(tx, func(l *Line) []any { return []any{db.JSON(l)} }, func(l Line) {
		b.Lines = append(b.Lines, community.LogLine{Event: l.Event, By: l.By})

	}, `SELECT line FROM announcements WHERE community_id = $1 AND batch = $2 ORDER BY id`, c, b.ID)
	if err != nil {
		return b, err
	}
	return b, community.NameLines(tx, c, b.Lines)
}
