package billing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/secret"
)

// The limits of checkouts.
const (
	CheckoutLife = time.Hour
	MaxUnpaid    = 5 // of one player's, open or waiting
)

// ErrOff says that nothing is sold here.
var ErrOff = fault.Conflict("billing_off")

// Checkout stores an order of the actor's, and gives it with the address at which
// to pay. Asking again for a bundle whose checkout is open gives that one.
func (s *Service) Checkout(ctx context.Context, by actor.Actor, bundle int64, language i18n.Language) (Order, error) {
	o, err := db.Write(ctx, s.db, func(tx *db.Tx) (Order, error) { return s.place(tx, by, bundle) })
	if err != nil || o.URL != "" {
		return o, err
	}
	// Asked twice for one order, Stripe gives the same checkout.
	session, address, failure := s.Stripe.Open(ctx, o, language)
	if o.Session, o.URL, o.Status = session, address, Open; failure != nil {
		o.Status = Abandoned // nobody has the address of whatever it may have made
	}
	return o, cmp.Or(failure, db.Do(db.Aside(context.WithoutCancel(ctx)), s.db, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE orders SET session = $2, url = $3, status = $4 WHERE id = $1 AND session IS NULL`, o.ID, db.Null(&o.Session), o.URL, o.Status)
	}))
}

func (s *Service) place(tx *db.Tx, by actor.Actor, bundle int64) (Order, error) {
	if _, err := purse.Enter(tx, by); err != nil {
		return Order{}, err
	}
	c, err := s.counter(tx, by)
	unsettled, unknown := ordersOf(tx, by.Player)
	i := slices.IndexFunc(c.Bundles, func(b Bundle) bool { return b.ID == bundle })
	switch {
	case err != nil || unknown != nil:
		return Order{}, cmp.Or(err, unknown)
	case !c.ByStripe:
		return Order{}, ErrOff
	case i < 0:
		return Order{}, errNoBundle
	}
	o := Order{Reference: secret.New(), Player: by.Player, Provider: ViaStripe, Live: s.Stripe.Live(), Bundle: c.Bundles[i], Status: Open, At: tx.Now()}
	for _, other := range unsettled {
		switch {
		case other.Status == Open && other.Bundle.ID == bundle && other.Live == o.Live && tx.Now().Sub(other.At) < CheckoutLife:
			return other, nil
		case other.Bundle.Monthly && o.Bundle.Monthly && other.Live == o.Live:
			return o, fault.Conflict("subscribed_already")
		}
	}
	if len(slices.DeleteFunc(unsettled, func(o Order) bool { return o.Status.Running() })) >= MaxUnpaid {
		return o, fault.Conflict("too_many_unpaid").Int("Limit", MaxUnpaid)
	}
	if err := cmp.Or(c.Allows(o.Bundle), o.insert(tx)); err != nil {
		return o, err
	}
	// Whatever is heard of it meanwhile, it is looked at once its checkout has expired.
	return o, jobs.Queue(tx, OrderJob, o.ID, o.At.Add(CheckoutLife+time.Minute))
}

// Portal gives the address of Stripe's page on which the buyer of a subscription
// changes its card or cancels it. No app is given it.
func (s *Service) Portal(ctx context.Context, by actor.Actor, reference string) (string, error) {
	o, err := s.Get(ctx, by, reference)
	switch {
	case err != nil:
		return "", err
	case by.Key != nil || o.Player != by.Player:
		return "", fault.Forbidden("in_person_only")
	case s.Stripe == nil:
		return "", ErrOff
	case o.Customer == "" || !o.Bundle.Monthly:
		return "", fault.Conflict("not_subscribed")
	}
	return s.Stripe.Portal(ctx, o)
}
