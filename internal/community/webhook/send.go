package webhook

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/secret"
)

// A Person is a player as an event names them. Erase finds them by the first field.
type Person struct {
	ID         id.Player `json:"player_id"`
	Name       string    `json:"name"`
	Nickname   string    `json:"nickname,omitempty"`
	ExternalID string    `json:"external_id,omitempty"`
}

// PersonOf names a member.
func PersonOf(p community.Person) Person { return Person{p.ID, p.Name, p.Nickname, p.ExternalID} }

type envelope[Data any] struct {
	Type      Event     `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Community string    `json:"community"`
	Data      Data      `json:"data"`
}

// Send queues an event for the webhooks that want it, and asks for its data only
// if there are some. In a community with no webhook it runs no statement.
func Send[Data any](tx *db.Tx, c community.Community, event Event, describe func() (Data, error)) error {
	if !c.HasWebhooks {
		return nil
	}
	to, err := db.Column[id.Webhook](tx, `SELECT w.id FROM webhooks w`+grant.Join(grant.Webhook, "w.id")+`
		WHERE w.community_id = $1 AND events LIKE $2 AND NOT gone AND g.suspension = '' ORDER BY w.id`, c.ID, `%"`+event+`"%`)
	if err != nil || len(to) == 0 {
		return err
	}
	data, err := describe()
	if err != nil {
		return err
	}
	return queue(tx, c, event, data, to...)
}

func queue[Data any](tx *db.Tx, c community.Community, event Event, data Data, to ...id.Webhook) (err error) {
	body := envelope[Data]{event, tx.Now(), c.Slug, data}
	for _, w := range to {
		if err := jobs.Queue(tx, Job, int64(w), tx.Now()); err != nil {
			return err
		}
		err = tx.Exec(`INSERT INTO deliveries (webhook_id, message, event, body, at, due_at) VALUES ($1, $2, $3, $4, $5, $5)`,
			w, "msg_"+secret.New(), event, db.JSON(&body), tx.Now())
		if err != nil {
			return err
		}
	}
	return nil
}

// Erase deletes the deliveries that name a player, or anyone merged into them, sent or not.
func Erase(tx *db.Tx, player id.Player) error {
	return tx.Exec(`
		DELETE FROM deliveries
		WHERE webhook_id IN (SELECT w.id FROM webhooks w JOIN members m ON m.community_id = w.community_id WHERE m.player_id = $1)
			AND EXISTS (SELECT 1 FROM players p
			WHERE (p.id = $1 OR p.merged_into = $1) AND body LIKE '%"player_id":' || p.id || ',%')`, player)
}
