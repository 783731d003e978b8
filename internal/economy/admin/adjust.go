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
	"github.com/placar/placar/internal/identity/player"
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
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *shop.Checkout) (w currency.Wallet, err error) {
		note, err := text.Line("reason", reason, MaxReason)
		if err := cmp.Or(co.Economy.RequireLaunched(), max(amount, -amount).Check("amount"), err); err != nil {
			return w, err
		}
		m, err := findOrAddMember(co, who)
		if err != nil {
			return w, err
		}
		_, err = co.Post(ledger.Transfer{
			Source: ledger.Mint, Destination: ledger.Wallet(m.ID), Amount: amount,
			Reason: ledger.Adjustment, Cause: newAdminCause(), Note: note,
		})
		detail := fmt.Sprintf("%+d (%s)", amount, note)
		if err != nil {
			return w, err
		}
		if err := co.LogAndAnnounce("balance_adjusted", m.ID, detail); err != nil {
			return w, err
		}
		if err := co.Notify(notification.BalanceAdjusted, detail, m.ID); err != nil {
			return w, err
		}
		if w, err = currency.WalletOf(co.Tx, co.Access.Community, m.ID); err == nil && amount > 0 && w.Balance > money.Max {
			err = ledger.ErrTooLarge.Int("Limit", int(money.Max)).At("amount")
		}
		return w, err
	})
}

// newAdminCause is the cause of what an admin does, which is new each time.
func newAdminCause() string { return "admin:" + secret.New() }

// findOrAddMember finds a member, and admits a player who is named for the first time.
func findOrAddMember(co *shop.Checkout, who community.Who) (community.Member, error) {
	m, err := co.Access.Find(co.Tx, who)
	if err != nil && who.Name == "" {
		m, err = co.Access.FindOrAdd(co.Tx, who)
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
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *shop.Checkout) (currency.Wallet, error) {
		m, err := findOrAddMember(co, who)
		if err != nil {
			return currency.Wallet{}, err
		}
		if err := reset(co, m.ID, reason, "balance_reset"); err != nil {
			return currency.Wallet{}, err
		}
		return currency.WalletOf(co.Tx, co.Access.Community, m.ID)
	})
}

// ResetAll is Reset for every member.
func (s *Economies) ResetAll(ctx context.Context, by actor.Actor, slug, reason string) error {
	_, err := shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *shop.Checkout) (bool, error) {
		return true, reset(co, everyone, reason, "balances_reset")
	})
	return err
}

// everyone stands for all of a community's players.
const everyone id.Player = 0

func reset(co *shop.Checkout, who id.Player, reason string, logged community.Action) error {
	note, err := text.Line("reason", reason, MaxReason)
	if err := cmp.Or(co.Economy.RequireLaunched(), err); err != nil {
		return err
	}
	running, err := co.Running()
	if err != nil {
		return err
	}
	for _, a := range running {
		if who == everyone || a.Leader.ID == who {
			if err := co.Withdraw(a); err != nil {
				return err
			}
		}
	}
	if err := co.LogAndAnnounce(logged, who, note); err != nil {
		return err
	}
	resetting := &allWallets{Notice: notification.BalanceReset, Detail: note, Cause: newAdminCause()}
	if who == everyone {
		return WalletsTask.Start(co.Tx, co.Access, resetting)
	}
	selves, err := player.Selves(co.Tx, who) // whose wallets count the reset too
	if err != nil {
		return err
	}
	holdings, err := co.HoldingsOf(selves)
	if err != nil {
		return err
	}
	return resetting.apply(co.Book, holdings)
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
		a, err := community.Authorize(tx, by, slug, community.SeeLog)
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
