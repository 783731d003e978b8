// Package referral keeps who invited whom, and pays both for the invitee's first
// real match. A player's link is their nickname, so there are no codes.
package referral

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/xp"
)

// Service holds the operations on invites. None that a user can call grants a reward.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Inviter finds whose link ends in name.
func (s *Service) Inviter(ctx context.Context, name string) (player.Player, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (player.Player, error) { return inviter(tx, name) })
}

// inviter forgives the punctuation that a chat app adds to a link.
func inviter(tx *db.Tx, name string) (player.Player, error) {
	trimmed := strings.TrimRightFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	p, err := player.Show(tx, actor.Actor{}, trimmed)
	if err == nil && (p.Regular || p.Suspended) {
		return player.Player{}, player.ErrUnknown.With("Name", text.Quote(trimmed))
	}
	return p, err
}

// Attribute records, at a player's first login, whose link they came by: a Ticket,
// or a nickname. A link that cannot count is passed over, being no reason to keep
// anyone out. One who has played since opening it is paid now.
func Attribute(tx *db.Tx, invitee id.Player, ticket string, from Origin) error {
	name, opened, err := readTicket(tx, ticket)
	if err != nil {
		return err
	}
	by, err := inviter(tx, name)
	if errors.Is(err, player.ErrUnknown) || by.ID == invitee {
		return nil
	}
	if err != nil {
		return err
	}
	batch, err := xp.NewBatch(tx, xp.Cause{Occasion: fmt.Sprint("invite:", invitee)}, tx.Now(), []id.Player{invitee})
	if err != nil {
		return err
	}
	played, earlier, err := xp.RealMatches(tx, invitee, opened)
	if err != nil || earlier > 0 {
		return err
	}
	row, err := from.row(tx, invitee, by.ID)
	if err != nil {
		return err
	}
	first, err := tx.Changed(`
		INSERT INTO invites (invitee_id, inviter_id, at, network, mailbox) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		invitee, by.ID, tx.Now(), row.network, row.mailbox)
	if err != nil || !first {
		return err
	}
	if err := notification.Send(tx, notification.Event{Kind: notification.InviteJoined, Other: invitee},
		invitee, by.ID); err != nil || played == 0 {
		return err
	}
	if err := row.payOrDelay(tx, batch); err != nil {
		return err
	}
	_, err = batch.Store()
	return err
}

// InviterOf is who invited a player, or zero.
func InviterOf(tx *db.Tx, invitee id.Player) (inviter id.Player, err error) {
	_, err = tx.Row(`SELECT inviter_id FROM invites WHERE invitee_id = $1`, invitee).Find(&inviter)
	return inviter, err
}

// A Card is how a player's invites are doing.
type Card struct {
	Joined, Played int
	Invitees       pagination.Of[Invitee]
}

// An Invitee is someone who joined by a player's link.
type Invitee struct {
	// Nickname is empty if they have deleted their account.
	Nickname string
	JoinedAt time.Time
	// Played reports whether the invite has paid.
	Played bool
	// Waiting reports that it will, on a later day; see PaidPerNetwork.
	Waiting bool
}

// Card reads the actor's invites, the latest first.
func (s *Service) Card(ctx context.Context, by actor.Actor, request pagination.Request) (Card, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (card Card, err error) {
		if err := by.RequirePlayer(actor.Read); err != nil {
			return card, err
		}
		if request, err = request.Check(); err != nil {
			return card, err
		}
		err = tx.Row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE paid) FROM invites WHERE inviter_id = $1`, by.Player).
			Scan(&card.Joined, &card.Played)
		if err != nil {
			return card, err
		}
		invitees, err := db.All(tx, func(i *Invitee) []any {
			return []any{db.Null(&i.Nickname), &i.JoinedAt, &i.Played, &i.Waiting}
		}, `
			SELECT p.nickname, i.at, i.paid, i.waiting FROM invites i JOIN players p ON p.id = i.invitee_id
			WHERE i.inviter_id = $1 ORDER BY i.at DESC, p.id DESC LIMIT $2 OFFSET $3`, by.Player, request.Limit+1, request.Offset)
		card.Invitees = pagination.Cut(request, invitees)
		return card, err
	})
}
