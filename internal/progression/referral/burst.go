package referral

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/progression/xp"
)

// Invites are unlimited, but many from one place are more likely one person than many
// friends. So only a few of an inviter's are paid in any BurstWindow, and the rest wait.
const (
	BurstWindow    = 24 * time.Hour
	PaidPerNetwork = 5
	PaidPerMailbox = 2
)

// Job pays an inviter's waiting invites as their turn comes.
const Job jobs.Kind = "invite.pay_waiting"

// An Origin is where someone signed up. Either part may be empty.
type Origin struct {
	// Network is their IP address, or for IPv6 its network.
	Network string
	Email   string
}

func (o Origin) row(tx *db.Tx, invitee, inviter id.Player) (inviteRow, error) {
	key, err := signingKey(tx)
	hash := func(value string) string {
		if value == "" {
			return ""
		}
		return signature(key, fmt.Sprint(inviter, " ", value))
	}
	return inviteRow{invitee: invitee, inviter: inviter, network: hash(o.Network), mailbox: hash(mailboxOf(o.Email))}, err
}

// mailboxOf is the same for the spellings that mail services deliver to one mailbox.
func mailboxOf(email string) string {
	name, domain, found := strings.Cut(strings.ToLower(strings.TrimSpace(email)), "@")
	if !found {
		return ""
	}
	name, _, _ = strings.Cut(name, "+")
	return strings.ReplaceAll(name, ".", "") + "@" + strings.Replace(domain, "googlemail.com", "gmail.com", 1)
}

// dueAt is the earliest time at which an invite can be paid, as things stand.
func (r inviteRow) dueAt(tx *db.Tx) (due time.Time, err error) {
	if tx.Writing() {
		if err := player.Lock(tx, []id.Player{r.inviter}); err != nil {
			return due, err
		}
	}
	for _, part := range []struct {
		column, hash string
		allowed      int
	}{{"network", r.network, PaidPerNetwork}, {"mailbox", r.mailbox, PaidPerMailbox}} {
		if part.hash == "" {
			continue
		}
		// There is room once the oldest of the latest that are allowed has left the window.
		var paidAt time.Time
		full, err := tx.Row(`
			SELECT paid_at FROM invites WHERE inviter_id = $1 AND paid_at IS NOT NULL AND `+part.column+` = $2
			ORDER BY paid_at DESC LIMIT 1 OFFSET $3`, r.inviter, part.hash, part.allowed-1).Find(&paidAt)
		if err != nil {
			return due, err
		}
		if room := paidAt.Add(BurstWindow); full && room.After(due) {
			due = room
		}
	}
	return due, nil
}

// PayWaiting handles Job. It takes a turn at writing for each invite that it pays.
func (s *Service) PayWaiting(ctx context.Context, inviter int64) error {
	var next time.Time
	waiting, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]inviteRow, error) {
		return db.All(tx, (*inviteRow).fields, selectInvite+`
			WHERE waiting AND inviter_id = (SELECT COALESCE(merged_into, id) FROM players WHERE id = $1)
			ORDER BY at, invitee_id`, inviter)
	})
	if err != nil {
		return err
	}
	for _, r := range waiting {
		due, err := db.Read(ctx, s.db, r.dueAt)
		if err != nil {
			return err
		}
		if !due.After(s.db.Now()) {
			if due, err = db.Write(ctx, s.db, r.payIfDue); err != nil {
				return err
			}
		}
		if due.After(s.db.Now()) && (next.IsZero() || due.Before(next)) {
			next = due
		}
	}
	if next.IsZero() {
		return nil
	}
	return jobs.Later(next.Sub(s.db.Now()))
}

// payIfDue gives the time at which the invite is due, if that is yet to come.
func (r inviteRow) payIfDue(tx *db.Tx) (due time.Time, err error) {
	cause := xp.Cause{Occasion: fmt.Sprintf("invite:%d:%d", r.invitee, tx.Now().UnixMilli())}
	batch, err := xp.NewBatch(tx, cause, tx.Now(), []id.Player{r.invitee})
	if err != nil {
		return due, err
	}
	if r, err = db.One(tx, (*inviteRow).fields, selectInvite+`WHERE invitee_id = $1 AND waiting`, r.invitee); err != nil {
		return due, db.Missing(err, nil) // its match was cancelled meanwhile
	}
	if due, err = r.dueAt(tx); err != nil || due.After(tx.Now()) {
		return due, err
	}
	if err := r.pay(tx, batch); err != nil {
		return due, err
	}
	if _, err := batch.Store(); err != nil {
		return due, err
	}
	return due, notification.Send(tx, notification.Event{Kind: notification.InvitePaidLate, Other: r.inviter}, 0, r.invitee)
}

// ForgetOrigins forgets where invitees signed up, once that can delay no other invite. It reports whether it found any.
func ForgetOrigins(tx *db.Tx) (bool, error) {
	return tx.Changed(`
		UPDATE invites SET network = '', mailbox = '', paid_at = NULL WHERE invitee_id IN (
			SELECT invitee_id FROM invites WHERE paid_at IS NOT NULL AND paid_at < $1 LIMIT 1000)`, tx.Now().Add(-BurstWindow))
}
