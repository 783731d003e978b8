package admin

import (
	"cmp"
	"context"
	"fmt"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
)

// MaxReason is the limit of an admin's reason, in characters.
const MaxReason = 200

// Adjust gives a member currency or, with a negative amount, takes what they have.
func (s *Economies) Adjust(ctx context.Context, by actor.Actor, slug string,
	who community.Who, amount money.Amount, reason string) (currency.Wallet, error) {
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(t *shop.Checkout) (w currency.Wallet, err error) {
		note, err := text.Line("reason", reason, MaxReason)
		if err := cmp.Or(t.Economy.RequireLaunched(), max(amount, -amount).Check("amount"), err); err != nil {
			return w, err
		}
		m, err := holder(t, who)
		if err != nil {
			return w, err
		}
		_, err = t.Post(ledger.Transfer{
			Source: ledger.Mint, Destination: ledger.Wallet(m.ID), Amount: amount,
			Reason: ledger.Adjustment, Cause: byHand(), Note: note,
		})
		detail := fmt.Sprintf("%+d (%s)", amount, note)
		if err != nil {
			return w, err
		}
		if err := t.LogAndAnnounce("balance_adjusted", m.ID, detail); err != nil {
			return w, err
		}
		if err := t.Tell(notification.BalanceAdjusted, detail, m.ID); err != nil {
			return w, err
		}
		if w, err = currency.WalletOf(t.Tx, t.Access.Community, m.ID); err == nil && amount > 0 && w.Balance > money.Max {
			err = ledger.ErrTooLarge.Int("Limit", int(money.Max)).At("amount")
		}
		return w, err
	})
}

// byHand is the cause of what an admin does, which is new each time.
func byHand() string { return "admin:" + secret.New() }

// holder finds a member, and admits a player who is named for the first time.
func holder(t *shop.Checkout, who community.Who) (community.Member, error) {
	m, err := t.Access.Find(t.Tx, who)
	if err != nil && who.Name == "" {
		m, err = t.Access.Seat(t.Tx, who)
	}
	if err == nil && m.Regular {
		err = apperr.Invalid("regular_holds_nothing").With("Name", m.Name)
	}
	return m, err
}

// Reset brings a member's balance to zero, debts and leading bids included. What
// results paid before is then no longer taken back if they are reversed.
func (s *Economies) Reset(ctx context.Context, by actor.Actor, slug string,
	who community.Who, reason string) (currency.Wallet, error) {
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(t *shop.Checkout) (currency.Wallet, error) {
		m, err := holder(t, who)
		if err == nil {
			err = reset(t, m.ID, reason, "balance_reset")
		}
		if err != nil {
			return currency.Wallet{}, err
		}
		return currency.WalletOf(t.Tx, t.Access.Community, m.ID)
	})
}

// ResetAll is Reset for every member.
func (s *Economies) ResetAll(ctx context.Context, by actor.Actor, slug, reason string) error {
	_, err := shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(t *shop.Checkout) (bool, error) {
		return true, reset(t, ledger.Everyone, reason, "balances_reset")
	})
	return err
}

func reset(t *shop.Checkout, who id.Player, reason string, logged community.Action) error {
	note, err := text.Line("reason", reason, MaxReason)
	if err := cmp.Or(t.Economy.RequireLaunched(), err); err != nil {
		return err
	}
	running, err := t.Running()
	for _, a := range running {
		if err == nil && (who == ledger.Everyone || a.Leader.ID == who) {
			err = t.Withdraw(a)
		}
	}
	if err != nil {
		return err
	}
	holders, err := db.Column[id.Player](t.Tx,
		`SELECT player_id FROM wallets WHERE currency = $1 AND balance <> 0 AND CAST($2 AS BIGINT) IN (0, player_id)`,
		t.Currency, who)
	if err != nil {
		return err
	}
	if err := t.Reset(who, byHand(), note); err != nil {
		return err
	}
	if err := t.Tell(notification.BalanceReset, note, holders...); err != nil {
		return err
	}
	return t.LogAndAnnounce(logged, who, note)
}

// A Holding is one member's balance.
type Holding struct {
	Player  community.Person
	Balance money.Amount
}

// Holdings lists the balances that are not zero, the largest first.
func (s *Economies) Holdings(ctx context.Context, by actor.Actor, slug string,
	request pagination.Request) (pagination.Of[Holding], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Holding], err error) {
		a, err := community.Enter(tx, by, slug, community.SeeLog)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		found, err := db.All(tx, func(h *Holding) []any { return []any{&h.Player.ID, &h.Balance} }, `
			SELECT player_id, balance FROM wallets WHERE currency = $1 AND balance <> 0
			ORDER BY balance DESC, player_id LIMIT $2 OFFSET $3`, a.ID, request.Limit+1, request.Offset)
		if err != nil {
			return pagination.Cut(request, found), err
		}
		return pagination.Cut(request, found), community.Name(tx, a.ID, found, func(h *Holding) *community.Person {
			return &h.Player
		})
	})
}
