package billing

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/settings"
)

// The limits of checkouts.
const (
	CheckoutLife = time.Hour
	MaxUnpaid    = 5 // of one player's, open or waiting
)

// ErrOff says that nothing is sold here.
var ErrOff = apperr.Conflict("billing_off")

// Checkout stores an order of the actor's, and gives it with the address at which to pay. Asking again for
// a bundle whose checkout is open gives that one. Open checkouts that stand in its way are closed first.
func (s *Service) Checkout(ctx context.Context, by actor.Actor, bundle int64, language i18n.Language) (Order, error) {
	place := func(tx *db.Tx) (Order, error) { return s.placeOrder(tx, by, bundle) }
	o, err := db.Write(ctx, s.db, place)
	if blocked, ok := errors.AsType[blockedByOpen](err); ok {
		if err := s.closeCheckouts(db.WithoutOnce(ctx), blocked.open); err != nil {
			return Order{}, err
		}
		o, err = db.Write(ctx, s.db, place)
	}
	if err != nil || o.URL != "" {
		return o, err
	}
	return s.open(ctx, o, language)
}

// blockedByOpen is a refusal that would not hold without the buyer's open checkouts.
type blockedByOpen struct {
	error
	open []Order
}

func (b blockedByOpen) Unwrap() error { return b.error }

// closeCheckouts has Stripe expire checkouts, and then reads them, since one may just have been paid.
func (s *Service) closeCheckouts(ctx context.Context, open []Order) error {
	for _, o := range open {
		if o.Session == "" {
			if err := db.Do(ctx, s.db, func(tx *db.Tx) error { return dropUnopened(tx, o.ID) }); err != nil {
				return err
			}
			continue
		}
		if o.Live == s.stripe.Live() {
			if err := s.stripe.Expire(ctx, o.Session); err != nil {
				return s.reportRefusal(ctx, err)
			}
		}
		if err := s.Reconcile(ctx, o.ID); err != nil {
			return err
		}
	}
	return nil
}

// open makes an order's checkout. Asked twice for one order, Stripe gives the same one.
func (s *Service) open(ctx context.Context, o Order, language i18n.Language) (Order, error) {
	var failure error
	o.Session, o.URL, failure = s.stripe.Open(ctx, o, language)
	stored, err := db.Write(db.WithoutOnce(context.WithoutCancel(ctx)), s.db, func(tx *db.Tx) (bool, error) {
		if failure != nil {
			return false, dropUnopened(tx, o.ID)
		}
		return tx.Changed(`UPDATE orders SET session = $2, url = $3 WHERE id = $1`, o.ID, o.Session, o.URL)
	})
	switch {
	case err != nil:
		return Order{}, err
	case failure != nil:
		return Order{}, s.reportRefusal(ctx, failure)
	case !stored:
		return Order{}, ErrStripeDown // another request has dropped the order, so nobody may pay it
	default:
		return o, nil
	}
}

// dropUnopened deletes an order that has no checkout. Nobody has the address of whatever Stripe may have made for it.
func dropUnopened(tx *db.Tx, key int64) error {
	return tx.Exec(`DELETE FROM orders WHERE id = $1 AND session IS NULL`, key)
}

func (s *Service) placeOrder(tx *db.Tx, by actor.Actor, bundle int64) (Order, error) {
	if _, err := wallet.Authorize(tx, by); err != nil {
		return Order{}, err
	}
	if err := settings.RequireLive(tx); err != nil {
		return Order{}, err
	}
	c, err := s.catalogue(tx, by)
	i := slices.IndexFunc(c.Bundles, func(b Bundle) bool { return b.ID == bundle })
	switch {
	case err != nil:
		return Order{}, err
	case !c.ByStripe:
		return Order{}, ErrOff
	case c.KeyRefused:
		return Order{}, ErrSalesUnavailable
	case i < 0:
		return Order{}, errNoBundle
	}
	o := Order{
		Reference: secret.New(), Player: by.Player, Provider: ViaStripe, Live: s.stripe.Live(),
		Bundle: c.Bundles[i], Status: Open, At: tx.Now(),
	}
	for _, other := range c.open {
		if other.Bundle.ID == bundle && other.Live == o.Live && tx.Now().Sub(other.At) < CheckoutLife {
			return other, nil
		}
	}
	if err := c.admit(o.Bundle); err != nil {
		return Order{}, err
	}
	if err := o.insert(tx); err != nil {
		return Order{}, err
	}
	if err := pollSoon(tx); err != nil {
		return Order{}, err
	}
	// Whatever is heard of it meanwhile, it is looked at once its checkout has expired.
	return o, jobs.Queue(tx, OrderJob, o.ID, o.At.Add(CheckoutLife+time.Minute))
}

// admit refuses a new checkout that would pass a limit, if it and all the open ones were paid.
func (c Catalogue) admit(b Bundle) error {
	if err := c.allowsCheckout(b); err != nil {
		return err
	}
	for _, o := range c.open {
		c.count(o)
	}
	if err := c.allowsCheckout(b); err != nil {
		return blockedByOpen{err, c.open}
	}
	return nil
}

func (c Catalogue) allowsCheckout(b Bundle) error {
	if c.unpaid >= MaxUnpaid {
		return apperr.Conflict("too_many_unpaid").Int("Limit", MaxUnpaid)
	}
	return c.Allows(b)
}

// Portal gives the address of Stripe's page on which the buyer of a subscription
// changes its card or cancels it. No app is given it.
func (s *Service) Portal(ctx context.Context, by actor.Actor, reference string) (string, error) {
	o, err := s.Get(ctx, by, reference)
	switch {
	case err != nil:
		return "", err
	case by.Key != nil || o.Player != by.Player:
		return "", actor.ErrInPersonOnly
	case s.stripe == nil:
		return "", ErrOff
	case o.Customer == "" || !o.Bundle.Monthly:
		return "", apperr.Conflict("not_subscribed")
	}
	if _, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) { return true, settings.RequireLive(tx) }); err != nil {
		return "", err
	}
	address, err := s.stripe.Portal(ctx, o)
	return address, s.reportRefusal(ctx, err)
}
