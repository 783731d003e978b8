package referral

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/progression/xp"
)

// An inviteRow is one invite, with the hashes of its Origin.
type inviteRow struct {
	invitee, inviter id.Player
	network, mailbox string
	paid, waiting    bool
}

const selectInvite = `SELECT invitee_id, inviter_id, network, mailbox, paid, waiting FROM invites `

func (r *inviteRow) fields() []any {
	return []any{&r.invitee, &r.inviter, &r.network, &r.mailbox, &r.paid, &r.waiting}
}

// Settle pays the invites of those whom settlements gave a real match, each in the first
// that did, and takes back those of whoever a reversal left with none.
func Settle(tx *db.Tx, reversal bool, batches ...*xp.AwardBatch) error {
	changed := map[id.Player]*xp.AwardBatch{}
	for _, batch := range slices.Backward(batches) {
		for player, has := range batch.RealMatches() {
			if has != reversal {
				changed[player] = batch
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	invites, err := db.All(tx, (*inviteRow).fields, selectInvite+`WHERE invitee_id = ANY($1) AND (paid OR waiting) = $2 ORDER BY 1`,
		db.List(slices.Collect(maps.Keys(changed))), reversal)
	if err != nil {
		return err
	}
	settle := inviteRow.payOrDelay
	if reversal {
		settle = inviteRow.takeBack
	}
	for _, r := range invites {
		if err := settle(r, tx, changed[r.invitee]); err != nil {
			return err
		}
	}
	return nil
}

// payOrDelay pays both sides of an invite, unless it is one of a burst and must wait for Job.
func (r inviteRow) payOrDelay(tx *db.Tx, batch *xp.AwardBatch) error {
	due, err := r.dueAt(tx)
	if err != nil {
		return err
	}
	if !due.After(tx.Now()) {
		return r.pay(tx, batch)
	}
	if err := tx.Exec(`UPDATE invites SET waiting = TRUE WHERE invitee_id = $1`, r.invitee); err != nil {
		return err
	}
	if err := jobs.QueueDebounced(tx, Job, int64(r.inviter), due.Sub(tx.Now())); err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.InviteDelayed, Other: r.inviter}, 0, r.invitee)
}

func (r inviteRow) pay(tx *db.Tx, batch *xp.AwardBatch) error {
	if err := tx.Exec(`UPDATE invites SET paid = TRUE, waiting = FALSE, paid_at = $2 WHERE invitee_id = $1`,
		r.invitee, tx.Now()); err != nil {
		return err
	}
	if err := r.award(batch, true); err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.InvitePaid, Other: r.invitee}, 0, r.inviter)
}

func (r inviteRow) takeBack(tx *db.Tx, batch *xp.AwardBatch) error {
	err := tx.Exec(`UPDATE invites SET paid = FALSE, waiting = FALSE, paid_at = NULL WHERE invitee_id = $1`, r.invitee)
	if err != nil || !r.paid {
		return err
	}
	return r.award(batch, false)
}

func (r inviteRow) award(batch *xp.AwardBatch, paid bool) error {
	if err := batch.PayInvite(r.invitee, paid); err != nil {
		return err
	}
	return batch.PayInvite(r.inviter, paid)
}
