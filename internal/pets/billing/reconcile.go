package billing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
	"github.com/placar/placar/internal/site/settings"
)

// OrderJob reconciles one order with Stripe.
const OrderJob jobs.Kind = "billing.order"

// A ProviderState is all that a provider says of an order now.
type ProviderState struct {
	Status        Status
	Live, Monthly bool
	// Customer, Subscription and Until are a subscription's.
	Customer, Subscription string
	Until                  time.Time
	// Charges are those that have been paid.
	Charges []Charge
}

// A Charge is one payment as a provider tells of it.
type Charge struct {
	External string
	Amount   price.Amount
	Currency price.Currency
	// Returned adds up the refunds, and the disputes that are open or lost.
	Returned price.Amount
}

// Reconcile handles OrderJob. It calls Stripe between two writes.
func (s *Service) Reconcile(ctx context.Context, key int64) error {
	var turn int64
	o, err := db.Write(ctx, s.db, func(tx *db.Tx) (Order, error) {
		if err := settings.RequireLive(tx); err != nil {
			return Order{}, err
		}
		o, err := order(tx, `WHERE o.id = $1`, key)
		switch {
		case errors.Is(err, ErrUnknown):
			return Order{}, nil // its checkout could not be opened
		case err != nil:
			return o, err
		case o.Session == "" && tx.Now().Sub(o.At) > CheckoutLife:
			return o, dropUnopened(tx, key) // the server stopped while opening it
		default:
			return o, tx.Row(`UPDATE orders SET asked = asked + 1 WHERE id = $1 RETURNING asked`, key).Scan(&turn)
		}
	})
	if err != nil || o.Session == "" || s.stripe == nil {
		return err
	}
	now := ProviderState{Status: o.Status, Live: o.Live, Monthly: o.Bundle.Monthly}
	if o.Live == s.stripe.Live() {
		now, err = s.stripe.ReadCheckout(ctx, o.Session)
	} else if !o.Live && o.Status != Paid {
		now.Status = Abandoned // a test, from before the site went live
	}
	if err == nil && o.Nickname == "" && now.Subscription != "" && now.Status.Running() {
		now.Status, err = Ended, s.stripe.Cancel(ctx, now.Subscription)
	}
	if err != nil {
		return s.reportRefusal(ctx, err)
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if latest, err := tx.Changed(`UPDATE orders SET applied = $2 WHERE id = $1 AND applied < $2`, key, turn); err != nil ||
			!latest {
			return err
		}
		return apply(tx, key, now)
	})
}

// apply brings an order, whose row is locked, in line with how it stands.
func apply(tx *db.Tx, key int64, now ProviderState) error {
	o, err := order(tx, `WHERE o.id = $1`, key)
	if err != nil {
		return err
	}
	if err := player.Lock(tx, []id.Player{o.Player}); err != nil {
		return err
	}
	for _, c := range now.Charges {
		if reason := o.mismatch(now, c); reason != "" {
			if err = hold(tx, o, c, reason); !o.Bundle.Monthly {
				now.Status = Held
			}
		} else {
			err = credit(tx, o, c)
		}
		if err != nil {
			return err
		}
	}
	if now.Status != o.Status && (now.Status == Failed || now.Status == Overdue) {
		event := notification.Event{Kind: notification.PaymentFailed, Detail: o.Bundle.Name}
		if err := notification.Send(tx, event, 0, o.Player); err != nil {
			return err
		}
	}
	if now.Status == Open || now.Status == Waiting || now.Status.Running() {
		if err := jobs.Queue(tx, OrderJob, key, tx.Now().Add(recheckInterval(now.Status))); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE orders SET status = $2, customer = $3, until = $4 WHERE id = $1`,
		key, now.Status, cmp.Or(now.Customer, o.Customer), now.Until)
}

// hold records a charge that credits nothing, and tells its buyer once.
func hold(tx *db.Tx, o Order, c Charge, reason AnomalyReason) error {
	if slices.ContainsFunc(o.Held, func(held HeldPayment) bool { return held.External == c.External }) {
		return nil
	}
	anomaly := Anomaly{External: c.External, Order: o.ID, Reason: reason, Paid: c.Currency.Price(c.Amount)}
	if err := recordAnomaly(tx, anomaly); err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.PaymentHeld, Detail: o.Bundle.Name}, 0, o.Player)
}

// recheckInterval is how soon an unsettled order is reconciled if no event comes, for
// Stripe keeps events for only thirty days.
func recheckInterval(s Status) time.Duration {
	if s == Open {
		return CheckoutLife
	}
	return 24 * time.Hour
}

func (o Order) mismatch(now ProviderState, c Charge) AnomalyReason {
	switch {
	case now.Live != o.Live || now.Monthly != o.Bundle.Monthly:
		return WrongMode
	case c.Currency != o.Bundle.Currency:
		return WrongCurrency
	case c.Amount != o.Bundle.Price:
		return WrongAmount
	default:
		return ""
	}
}

// owed is what should stand credited for a payment of a bundle, of which some has gone back.
func (b Bundle) owed(returned price.Amount) Payment {
	returned = min(returned, b.Price)
	return Payment{
		Returned: returned, Rewbs: money.Amount(price.Kept(int64(b.Rewbs), b.Price, returned)),
		Packs: int(price.Kept(int64(b.Packs), b.Price, returned)),
	}
}

// credit posts the difference between what a charge has bought and what stands credited for it, into debt if need be.
func credit(tx *db.Tx, o Order, c Charge) error {
	var before Payment
	if i := slices.IndexFunc(o.Payments, func(p Payment) bool { return p.External == c.External }); i >= 0 {
		before = o.Payments[i]
	}
	after := o.Bundle.owed(c.Returned)
	if before.External != "" && before.Returned == after.Returned {
		return nil
	}
	reason := ledger.Bought
	if after.Rewbs < before.Rewbs {
		reason = ledger.Repaid
	}
	buyer, err := player.ByID(tx, o.Player)
	if err != nil {
		return err
	}
	p, err := wallet.Open(tx, actor.Payment(), buyer.ID)
	if err != nil {
		return err
	}
	if err := notifyCredit(tx, p, o.Bundle, after.Rewbs-before.Rewbs); err != nil {
		return err
	}
	statement := `UPDATE payments SET returned = $5, rewbs = $6, packs = $7
		WHERE provider = $1 AND external = $2 AND order_id = $3 AND at = $4`
	if before.External == "" {
		statement, before.At = `INSERT INTO payments (provider, external, order_id, at, returned, rewbs, packs)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`, tx.Now()
	}
	if err := tx.Exec(statement, o.Provider, c.External, o.ID, before.At, after.Returned, after.Rewbs, after.Packs); err != nil {
		return err
	}
	if err := p.Earn(after.Rewbs-before.Rewbs, reason, noteOf(o.Provider, c.External)); err != nil {
		return err
	}
	return collection.GrantPacks(tx, buyer.ID, after.Packs-before.Packs)
}

// notifyCredit tells a buyer of a change that is about to be made to their rewbs, and of any debt that it leaves.
func notifyCredit(tx *db.Tx, p wallet.Wallet, b Bundle, change money.Amount) error {
	balance, err := p.Balance()
	if err != nil || change == 0 {
		return err
	}
	event := notification.Event{Kind: notification.PaymentCredited, Detail: b.Name}
	switch {
	case change < 0 && balance+change < 0:
		event = event.Int("Debt", int(-balance-change))
		event.Kind = notification.PaymentLeftDebt
	case change < 0:
		event.Kind = notification.PaymentReturned
	}
	return notification.Send(tx, event, 0, p.Player)
}

// noteOf ties a transfer to its payment.
func noteOf(provider Provider, external string) string { return string(provider) + ":" + external }
