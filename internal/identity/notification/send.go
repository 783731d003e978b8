package notification

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// RelayJob sends a notice as a Discord message, to a player who has asked for that.
const RelayJob jobs.Kind = "notice.relay"

// Send tells players something. Guests have no inbox, and nobody hears of their own doing.
func Send(tx *db.Tx, event Event, doer id.Player, to ...id.Player) error {
	outbox := NewOutbox(tx)
	outbox.Add(event, doer, to...)
	return outbox.Send()
}

// An Outbox is Send for many notices, whose statements go to the database together.
type Outbox struct {
	tx *db.Tx
	// relayed are the notices whose players have asked for Discord messages.
	relayed []int64
}

// NewOutbox makes an empty outbox.
func NewOutbox(tx *db.Tx) *Outbox { return &Outbox{tx: tx} }

// Add takes the arguments of Send.
func (o *Outbox) Add(event Event, doer id.Player, to ...id.Player) {
	if len(to) == 0 {
		return
	}
	db.Queue(o.tx, db.Single, o.relay, `
		INSERT INTO notices (player_id, at, kind, community_id, result_id, other_id, detail, arguments)
		SELECT id, $3, $4, $5, $6, $7, $8, $9 FROM players
		WHERE id = ANY($1) AND id <> $2 AND nickname IS NOT NULL AND NOT regular
		RETURNING CASE WHEN (SELECT messaged_in FROM players p WHERE p.id = player_id) IS NULL THEN 0 ELSE id END`,
		db.List(to), doer, o.tx.Now(), event.Kind, db.Null(&event.Community), db.Null(&event.Result), db.Null(&event.Other),
		event.Detail, db.JSON(&event.arguments))
}

func (o *Outbox) relay(notice int64) {
	if notice != 0 {
		o.relayed = append(o.relayed, notice)
	}
}

// Send sends what was added.
func (o *Outbox) Send() error {
	if err := o.tx.Flush(); err != nil {
		return err
	}
	for _, notice := range o.relayed {
		if err := jobs.Queue(o.tx, RelayJob, notice, o.tx.Now()); err != nil {
			return err
		}
	}
	return nil
}
