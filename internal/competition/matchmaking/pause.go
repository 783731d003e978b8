package matchmaking

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// A first missed ready check costs nothing. The second brings firstPause, and each further one three times the last.
const (
	firstPause = 5 * time.Minute
	maxPause   = 24 * time.Hour
	// dodgeMemory is how long after the last one they are all forgotten.
	dodgeMemory = 7 * 24 * time.Hour
)

// A Pause keeps a player who has missed ready checks out of a community's queues.
type Pause struct {
	Player community.Person
	Dodges int
	lastAt time.Time
}

// Until is when it ends.
func (p Pause) Until() time.Time {
	if p.Dodges < 2 {
		return p.lastAt
	}
	return p.lastAt.Add(time.Duration(min(float64(maxPause), float64(firstPause)*math.Pow(3, float64(p.Dodges-2)))))
}

func (p *Pause) fields() []any { return []any{&p.Player.ID, &p.Dodges, &p.lastAt} }

const selectPauses = `SELECT player_id, count, last_at FROM queue_dodges WHERE community_id = $1 `

func countDodge(tx *db.Tx, c id.Community, player id.Player) error {
	return tx.Exec(`INSERT INTO queue_dodges (community_id, player_id, count, last_at) VALUES ($1, $2, 1, $3)
		ON CONFLICT (community_id, player_id) DO UPDATE
		SET count = CASE WHEN queue_dodges.last_at > $4 THEN queue_dodges.count + 1 ELSE 1 END, last_at = $3`,
		c, player, tx.Now(), tx.Now().Add(-dodgeMemory))
}

func requireUnpaused(tx *db.Tx, c id.Community, player id.Player) error {
	var p Pause
	if _, err := tx.Row(selectPauses+`AND player_id = $2`, c, player).Find(p.fields()...); err != nil || !p.Until().After(tx.Now()) {
		return err
	}
	return apperr.Forbidden("queue_paused").Int("Dodges", p.Dodges).Int("Minutes", int(math.Ceil(p.Until().Sub(tx.Now()).Minutes())))
}

// pausesOf gives those that are in force.
func pausesOf(tx *db.Tx, c id.Community) ([]Pause, error) {
	all, err := db.All(tx, (*Pause).fields, selectPauses+`AND count > 1 AND last_at > $2 ORDER BY last_at DESC`, c, tx.Now().Add(-maxPause))
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(p Pause) bool { return !p.Until().After(tx.Now()) })
	return all, community.Name(tx, c, all, func(p *Pause) *community.Person { return &p.Player })
}

// LiftPause forgets the ready checks that a member has missed.
func (s *Service) LiftPause(ctx context.Context, by actor.Actor, slug string, who community.Who) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := lock(tx, by, slug, community.Moderate)
		if err != nil {
			return err
		}
		m, err := a.Find(tx, who)
		if err != nil {
			return err
		}
		if had, err := tx.Changed(`DELETE FROM queue_dodges WHERE community_id = $1 AND player_id = $2`, a.ID, m.ID); err != nil || !had {
			return err
		}
		return a.Log(tx, community.Event{Action: "queue_pause_lifted", Player: m.ID})
	})
}
