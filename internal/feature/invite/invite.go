// Package invite keeps who invited whom, and pays both for the invitee's first
// real match. A player's link is their nickname, so there are no codes.
package invite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/feature/progress"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/platform/text"
)

// Service holds the operations that read invites. None grants a reward.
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
func Attribute(tx *db.Tx, invitee id.Player, ticket string) error {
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
	payroll, err := progress.Open(tx, progress.Cause{Occasion: fmt.Sprint("invite:", invitee)}, tx.Now(), []id.Player{invitee})
	if err != nil {
		return err
	}
	played, earlier, err := progress.RealMatches(tx, invitee, opened)
	if err != nil || earlier > 0 {
		return err
	}
	first, err := tx.Changed(`INSERT INTO invites (invitee_id, inviter_id, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, invitee, by.ID, tx.Now())
	if err != nil || !first {
		return err
	}
	if err := notice.Send(tx, notice.News{Kind: notice.InviteJoined, Other: invitee}, invitee, by.ID); err != nil || played == 0 {
		return err
	}
	if err := (pair{invitee, by.ID}).turn(tx, payroll, true); err != nil {
		return err
	}
	_, err = payroll.Close()
	return err
}

type pair struct{ invitee, inviter id.Player }

// turn pays both sides of an invite, or takes that back.
func (p pair) turn(tx *db.Tx, payroll *progress.Payroll, paid bool) error {
	err := cmp.Or(
		tx.Exec(`UPDATE invites SET paid = $2 WHERE invitee_id = $1`, p.invitee, paid),
		payroll.PayInvite(p.invitee, paid),
		payroll.PayInvite(p.inviter, paid))
	if err != nil || !paid {
		return err
	}
	return notice.Send(tx, notice.News{Kind: notice.InvitePaid, Other: p.invitee}, 0, p.inviter)
}

// Settle pays the invites of those whom a settlement gave a real match, and takes
// back those of whoever a reversal left with none.
func Settle(tx *db.Tx, payroll *progress.Payroll, reversal bool) error {
	turning := payroll.RealMatches()
	maps.DeleteFunc(turning, func(_ id.Player, has bool) bool { return has == reversal })
	if len(turning) == 0 {
		return nil
	}
	turned, err := db.All(tx, func(p *pair) []any { return []any{&p.invitee, &p.inviter} },
		`SELECT invitee_id, inviter_id FROM invites WHERE invitee_id = ANY($1) AND paid = $2 ORDER BY 1`,
		db.List(slices.Collect(maps.Keys(turning))), reversal)
	for _, p := range turned {
		err = cmp.Or(err, p.turn(tx, payroll, !reversal))
	}
	return err
}

// A Card is how a player's invites are doing.
type Card struct {
	Joined, Played int
	Invitees       page.Of[Invitee]
}

// An Invitee is someone who joined by a player's link.
type Invitee struct {
	// Nickname is empty if they have deleted their account.
	Nickname string
	JoinedAt time.Time
	// Played reports whether the invite has paid.
	Played bool
}

// Card reads the actor's invites, the latest first.
func (s *Service) Card(ctx context.Context, by actor.Actor, request page.Request) (Card, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (card Card, err error) {
		if err := by.RequirePlayer(actor.Read); err != nil {
			return card, err
		}
		if request, err = request.Check(); err != nil {
			return card, err
		}
		err = tx.Row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE paid) FROM invites WHERE inviter_id = $1`, by.Player).Scan(&card.Joined, &card.Played)
		if err != nil {
			return card, err
		}
		invitees, err := db.All(tx, func(i *Invitee) []any { return []any{db.Null(&i.Nickname), &i.JoinedAt, &i.Played} }, `
			SELECT p.nickname, i.at, i.paid FROM invites i JOIN players p ON p.id = i.invitee_id
			WHERE i.inviter_id = $1 ORDER BY i.at DESC, p.id DESC LIMIT $2 OFFSET $3`, by.Player, request.Limit+1, request.Offset)
		card.Invitees = page.Cut(request, invitees)
		return card, err
	})
}
