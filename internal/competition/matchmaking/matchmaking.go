// Package matchmaking pairs the members who wait in Discord for a game on a rated board.
package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/rating"
)

// The limits of a queue.
const (
	MaxWait    = 30 * time.Minute
	MaxWaiting = 200
)

// Job tries a board's queue again, with its windows wider.
const Job jobs.Kind = "queue.pair"

// Paired is the line that announces a game.
const Paired community.Action = "queue_paired"

// Service holds the operations on queues.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// A Ticket is where a member stands with a queue.
type Ticket struct {
	Waits, Paired bool
	// Others counts who else waits.
	Others int
}

type waiter struct {
	player  id.Player
	channel string
	since   time.Time
}

// Join puts the actor in a board's queue. Their pairing will be announced in a channel.
func (s *Service) Join(ctx context.Context, by actor.Actor, ref board.Ref, channel string) (Ticket, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Ticket, error) {
		b, err := board.Open(tx, by, ref, community.Play)
		if err := cmp.Or(err, by.RequirePlayerIn(b.Community, actor.Results), b.RequireOpen()); err != nil {
			return Ticket{}, err
		}
		if !b.Type.Rated() {
			return Ticket{}, b.ErrWrongType()
		}
		if err := community.Lock(tx, b.Community); err != nil {
			return Ticket{}, err
		}
		if err := tx.Exec(`INSERT INTO queues (board_id, player_id, channel, since) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			b.ID, by.Player, channel, tx.Now()); err != nil {
			return Ticket{}, err
		}
		left, err := pair(tx, b)
		if len(left) > MaxWaiting {
			return Ticket{}, apperr.Conflict("queue_full").Int("Limit", MaxWaiting)
		}
		if slices.Contains(left, by.Player) {
			return Ticket{Waits: true, Others: len(left) - 1}, err
		}
		return Ticket{Paired: true, Others: len(left)}, err
	})
}

// Leave takes the actor out of a board's queue.
func (s *Service) Leave(ctx context.Context, by actor.Actor, ref board.Ref) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		b, err := board.Open(tx, by, ref, community.Play)
		if err != nil {
			return err
		}
		if err := community.Lock(tx, b.Community); err != nil {
			return err
		}
		return leave(tx, b.ID, by.Player)
	})
}

func leave(tx *db.Tx, b id.Board, players ...id.Player) error {
	return tx.Exec(`DELETE FROM queues WHERE board_id = $1 AND player_id = ANY($2)`, b, db.List(players))
}

// Pair handles Job.
func (s *Service) Pair(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		b, err := board.OpenByID(tx, actor.Timer(), id.Board(key), community.Play)
		if err != nil {
			return err
		}
		if err := community.Lock(tx, b.Community); err != nil {
			return err
		}
		_, err = pair(tx, b)
		return err
	})
}

// pair announces the games that can be made now, and gives who is left waiting.
func pair(tx *db.Tx, b board.View) (left []id.Player, err error) {
	err = tx.Exec(`DELETE FROM queues WHERE board_id = $1 AND (since <= $3 OR NOT EXISTS (
		SELECT 1 FROM members m WHERE m.community_id = $2 AND m.player_id = queues.player_id AND m.status = 'active'))`,
		b.ID, b.Community, tx.Now().Add(-MaxWait))
	if err != nil {
		return nil, err
	}
	waiting, err := db.All(tx, func(w *waiter) []any { return []any{&w.player, &w.channel, &w.since} },
		`SELECT player_id, channel, since FROM queues WHERE board_id = $1 ORDER BY since, player_id`, b.ID)
	if err != nil {
		return nil, err
	}
	line := make([]rating.Waiter, len(waiting))
	for i, w := range waiting {
		skill, err := b.Skill(tx, w.player)
		if err != nil {
			return nil, err
		}
		line[i] = rating.Waiter{Skill: skill, Waited: tx.Now().Sub(w.since)}
		left = append(left, w.player)
	}
	for _, two := range b.Settings.Rating.Pair(line) {
		first, second := waiting[two[0]], waiting[two[1]]
		left = slices.DeleteFunc(left, func(p id.Player) bool { return p == first.player || p == second.player })
		if err := leave(tx, b.ID, first.player, second.player); err != nil {
			return nil, err
		}
		err = guild.Announce(tx, b.Access, second.channel, guild.Line{
			Event: community.Event{Action: Paired, Player: second.player, Detail: b.Name},
			By:    actor.Signature{Player: first.player}, Pings: true,
		})
		if err != nil {
			return nil, err
		}
	}
	if len(left) == 0 {
		return nil, nil
	}
	return left, jobs.QueueDebounced(tx, Job, int64(b.ID), rating.WindowStep/3)
}
