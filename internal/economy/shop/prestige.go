package shop

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/money"
)

// Prestige gives up a member's whole balance for the next level. Seen, unless
// zero, is the balance that they agreed to give up. See Checkout.Customer.
func (s *Service) Prestige(ctx context.Context, by actor.Actor, slug string,
	who community.Who, seen money.Amount) (currency.Wallet, error) {
	return Run(ctx, s.db, by, slug, community.Spend, func(co *Checkout) (w currency.Wallet, err error) {
		m, err := co.Customer(who)
		if err := cmp.Or(err, co.Economy.RequireEnabled()); err != nil {
			return w, err
		}
		balance, err := co.Balance(m.ID)
		if err := cmp.Or(err, co.allowsPrestige(m.ID, balance, seen)); err != nil {
			return w, err
		}
		_, err = co.Post(ledger.Transfer{
			Source: ledger.Wallet(m.ID), Destination: ledger.Sink, Amount: balance, Reason: ledger.Prestige,
			Cause: ledger.Cause("prestige", int64(co.Access.ID), int64(m.ID), int64(m.Prestige+1)),
		})
		if err != nil {
			return w, err
		}
		if err := community.RaisePrestige(co.Tx, co.Access.ID, m.ID, m.Prestige+1); err != nil {
			return w, err
		}
		return currency.WalletOf(co.Tx, co.Access.Community, m.ID)
	})
}

func (co *Checkout) allowsPrestige(who id.Player, balance, seen money.Amount) error {
	running, err := co.Running()
	switch least := co.Economy.PrestigeMinimum; {
	case err != nil:
		return err
	case least == 0:
		return apperr.Conflict("prestige_off")
	case slices.ContainsFunc(running, func(a Auction) bool { return a.Leader.ID == who }):
		return apperr.Conflict("prestige_while_leading")
	case balance < least:
		return ledger.ErrTooLow.Int("Amount", int(least)).Int("Balance", int(balance))
	case seen != 0 && seen != balance:
		return apperr.Conflict("balance_changed").Int("Balance", int(balance))
	default:
		return nil
	}
}

// Merge gives a guest's items and leading bids to another member, who keeps
// their own look and the higher prestige.
func Merge(book ledger.Book, from community.Person, into id.Player) error {
	tx, c := book.Tx, book.Currency
	if err := tx.Exec(`UPDATE items SET player_id = $3, worn = FALSE WHERE community_id = $1 AND player_id = $2`,
		c, from.ID, into); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE auctions SET leader_id = $3 WHERE community_id = $1 AND leader_id = $2`,
		c, from.ID, into); err != nil {
		return err
	}
	if err := community.DeleteLook(tx, c, from.ID); err != nil {
		return err
	}
	return community.RaisePrestige(tx, c, into, from.Prestige)
}
