package matchmaking

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// A QueueRef names a queue by its community's slug and its own.
type QueueRef struct{ Community, Queue string }

// A Queue is where players wait for a game on a board.
type Queue struct {
	ID    id.Queue
	Board board.View
	Slug  string
	Plan
	// Automatic marks one that a member's first use made, and that no admin has changed.
	Automatic bool
	lastMap   string
}

// Ref names the queue.
func (q Queue) Ref() QueueRef { return QueueRef{q.Board.Access.Slug, q.Slug} }

const queueColumns = `id, community_id, board_id, slug, name, settings, automatic, last_map`

func (q *Queue) fields() []any {
	return []any{&q.ID, &q.Board.Community, &q.Board.ID, &q.Slug, &q.Name, db.JSON(&q.Settings), &q.Automatic, &q.lastMap}
}

// ErrNoQueue says that a community has no queue with a slug.
var ErrNoQueue = apperr.NotFound("queue_unknown")

// queuesWhere reads a community's queues that meet a condition, whose own arguments start at $2.
func queuesWhere(tx *db.Tx, a community.Access, condition string, args ...any) ([]Queue, error) {
	all, err := db.All(tx, (*Queue).fields, `SELECT `+queueColumns+` FROM match_queues WHERE community_id = $1 AND `+condition+` ORDER BY id`,
		append([]any{a.ID}, args...)...)
	for i := range all {
		if all[i].Board, err = visible(tx, a, all[i].Board.ID); err != nil {
			return nil, err
		}
	}
	return all, err
}

func queueBySlug(tx *db.Tx, a community.Access, slug string) (Queue, error) {
	found, err := queuesWhere(tx, a, `slug = $2`, text.Safe(slug))
	if len(found) == 0 {
		return Queue{}, cmp.Or(err, error(ErrNoQueue.With("Slug", text.Quote(slug))))
	}
	return found[0], err
}

func (q Queue) save(tx *db.Tx) error {
	return db.Insert(tx, `match_queues (`+queueColumns+`)`, []Queue{q}, (*Queue).fields, db.Replacing("id", "name, settings, automatic"))
}

func (q Queue) log(tx *db.Tx, action community.Action) error {
	return q.Board.Access.Log(tx, community.Event{Action: action, Board: q.Board.ID, Detail: q.Name})
}

// A NewQueue is a plan, with its board. With no slug, one is made of its name.
type NewQueue struct {
	Slug, Board string
	Plan
	// Channel is one in Discord that the bot can post in, or empty for the home channel.
	Channel string
}

// CreateQueue makes a queue, and posts it in Discord.
func (s *Service) CreateQueue(ctx context.Context, by actor.Actor, slug string, n NewQueue) (QueueView, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none QueueView, err error) {
		a, err := lock(tx, by, slug, community.ManageBoards)
		if err != nil {
			return none, err
		}
		q, err := insertQueue(tx, a, n, false)
		if err != nil {
			return none, err
		}
		channel, err := channelOr(tx, a, n.Channel)
		if err != nil {
			return none, err
		}
		if err := q.post(tx, channel); err != nil {
			return none, err
		}
		return QueueView{Queue: q}, q.log(tx, "queue_created")
	})
}

func insertQueue(tx *db.Tx, a community.Access, n NewQueue, automatic bool) (q Queue, err error) {
	if q.Board, err = openBoard(tx, a, n.Board); err != nil {
		return q, err
	}
	if q.Plan, err = n.check(q.Board); err != nil {
		return q, err
	}
	taken, err := db.Column[string](tx, `SELECT slug FROM match_queues WHERE community_id = $1`, a.ID)
	q.Slug = cmp.Or(n.Slug, text.FreeSlug(q.Name, "queue", func(slug string) bool { return slices.Contains(taken, slug) }))
	switch err := cmp.Or(err, text.CheckSlug(q.Slug)); {
	case err != nil:
		return q, err
	case slices.Contains(taken, q.Slug):
		return q, apperr.Conflict("slug_taken").With("Slug", q.Slug).At("slug")
	case len(taken) >= MaxQueues:
		return q, apperr.Conflict("too_many_queues").Int("Limit", MaxQueues)
	}
	ids, err := db.NewIDs[id.Queue](tx, "match_queues", 1)
	if err != nil {
		return q, err
	}
	q.ID, q.Automatic = ids[0], automatic
	return q, q.save(tx)
}

// QueueOf gives a board's first queue. A board with none gets one of one against one, which pairs the closest in rating.
func (s *Service) QueueOf(ctx context.Context, by actor.Actor, ref board.Ref) (QueueRef, error) {
	return db.Write(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) (none QueueRef, err error) {
		a, err := lock(tx, by, ref.Community, community.Play)
		if err != nil {
			return none, err
		}
		b, err := openBoard(tx, a, ref.Board)
		if err != nil {
			return none, err
		}
		if found, err := queuesWhere(tx, a, `board_id = $2`, b.ID); err != nil {
			return none, err
		} else if len(found) > 0 {
			return found[0].Ref(), nil
		}
		plan := Plan{b.Name, twoSides(1)}
		plan.Closest = b.Type.Rated()
		q, err := insertQueue(tx, a, NewQueue{Board: b.Slug, Plan: plan}, true)
		return q.Ref(), err
	})
}

// onQueue is an operation that answers with the queue, once it has made the matches that it can.
func (s *Service) onQueue(ctx context.Context, by actor.Actor, ref QueueRef, right community.Right, work func(*line) error,
) (QueueView, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none QueueView, err error) {
		a, err := lock(tx, by, ref.Community, right)
		if err != nil {
			return none, err
		}
		q, err := queueBySlug(tx, a, ref.Queue)
		if err != nil {
			return none, err
		}
		l, err := loadLine(tx, q)
		if err != nil {
			return none, err
		}
		if err := work(l); err != nil {
			return none, err
		}
		if err := l.makeMatches(); err != nil {
			return none, err
		}
		return l.view()
	})
}

// UpdateQueue changes a queue. Matches that it has made go on as they were. If who may join changes, it is emptied.
func (s *Service) UpdateQueue(ctx context.Context, by actor.Actor, ref QueueRef, seen terms.Digest, change func(*Plan) error,
) (QueueView, error) {
	return s.onQueue(ctx, by, ref, community.ManageBoards, func(l *line) (err error) {
		before, plan := l.Plan, l.Plan
		plan.Maps, plan.Tiers = slices.Clone(plan.Maps), slices.Clone(plan.Tiers)
		plan.ReadyCheck, plan.Thread = new(plan.ChecksReady()), new(plan.HasThread())
		admitted := before.admission()
		if err := seen.Check(before.Terms()); err != nil {
			return err
		}
		if err := change(&plan); err != nil {
			return err
		}
		if l.Plan, err = plan.check(l.Board); err != nil {
			return err
		}
		if l.Automatic = false; l.admission() != admitted {
			if err := l.remove(l.players()...); err != nil {
				return err
			}
		}
		if err := l.save(l.tx); err != nil {
			return err
		}
		return l.log(l.tx, "queue_changed")
	})
}

// admission digests what those who wait were admitted by.
func (s Settings) admission() terms.Digest {
	return terms.Of(Settings{SideSize: s.SideSize, Role: s.Role, Tiers: s.Tiers, MinRating: s.MinRating, MaxRating: s.MaxRating})
}

// DeleteQueue deletes a queue. Matches that it has made go on.
func (s *Service) DeleteQueue(ctx context.Context, by actor.Actor, ref QueueRef) error {
	_, err := s.onQueue(ctx, by, ref, community.ManageBoards, func(l *line) error {
		if err := l.remove(l.players()...); err != nil {
			return err
		}
		if err := l.post(l.tx, ""); err != nil {
			return err
		}
		if err := l.tx.Exec(`DELETE FROM match_queues WHERE id = $1`, l.ID); err != nil {
			return err
		}
		return l.log(l.tx, "queue_deleted")
	})
	return err
}

// PostQueue has the bot keep a queue up to date in a channel where it can post, and call its matches there.
func (s *Service) PostQueue(ctx context.Context, by actor.Actor, ref QueueRef, channel string) (QueueView, error) {
	return s.onQueue(ctx, by, ref, community.Moderate, func(l *line) error { return l.post(l.tx, channel) })
}

// post moves the queue's message to a channel, or with none removes it.
func (q Queue) post(tx *db.Tx, channel string) error {
	return guild.ReplacePost(tx, guild.Post{Community: q.Board.Community, Kind: guild.QueuePost, Subject: int64(q.ID), Channel: channel})
}

// channelOr gives a channel, or else the community's home channel, if it has one.
func channelOr(tx *db.Tx, a community.Access, channel string) (string, error) {
	if channel != "" || a.DiscordServer == "" {
		return channel, nil
	}
	server, err := guild.Load(tx, a.ID)
	return server.HomeChannel, err
}
