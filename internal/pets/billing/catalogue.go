package billing

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/price"
)

// A Catalogue is what is on sale, as one actor meets it.
type Catalogue struct {
	Settings
	// ByStripe and ByDiscord are the ways to pay. Neither is open while nothing is sold.
	ByStripe, ByDiscord bool
	// Test means that Stripe takes no real money, and KeyRefused that it takes none for now.
	Test, KeyRefused bool
	// Bundles are the cheapest first. Only the operator sees them while nothing is sold.
	Bundles []Bundle
	// Spent is what counts toward the actor's monthly limit: payments, less refunds, and those awaited.
	Spent price.Amount

	subscribed bool
	unpaid     int
	// open are the actor's open checkouts. They count toward nothing, since a new one can replace them.
	open []Order
}

// Allows refuses a second subscription, and a bundle that would pass the monthly limit.
func (c Catalogue) Allows(b Bundle) error {
	switch {
	case b.Monthly && c.subscribed:
		return apperr.Conflict("subscribed_already")
	case c.MonthlyLimit > 0 && c.Spent+b.Price > c.MonthlyLimit:
		return apperr.Conflict("spending_limit").Nest("Limit", c.Currency.Price(c.MonthlyLimit))
	default:
		return nil
	}
}

// count has an unsettled order count toward the limits.
func (c *Catalogue) count(o Order) {
	if o.Bundle.Monthly && o.Live != c.Test {
		c.subscribed = true
	}
	if !o.Status.Running() {
		c.Spent += o.Bundle.Price
		c.unpaid++
	}
}

// Catalogue reads what is on sale. It is public.
func (s *Service) Catalogue(ctx context.Context, by actor.Actor) (Catalogue, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Catalogue, error) { return s.catalogue(tx, by) })
}

func (s *Service) catalogue(tx *db.Tx, by actor.Actor) (c Catalogue, err error) {
	if c.Settings, err = load(tx); err != nil {
		return c, err
	}
	selling := c.Selling && wallet.RequireOn(tx) == nil
	c.ByStripe, c.ByDiscord = selling && s.stripe != nil, selling && s.discord != nil
	if s.stripe != nil {
		c.Test = !s.stripe.Live()
		if c.KeyRefused, err = keyRefused(tx); err != nil {
			return c, err
		}
	}
	if selling || by.RunsSite() {
		if c.Bundles, err = bundles(tx, `WHERE NOT retired ORDER BY monthly, price, id`); err != nil {
			return c, err
		}
	}
	if isPlayer := by.RequirePlayer(actor.Rewbs) == nil; isPlayer {
		err = c.countOrders(tx, by.Player)
	}
	return c, err
}

func (c *Catalogue) countOrders(tx *db.Tx, buyer id.Player) error {
	year, month, _ := tx.Now().Date()
	err := tx.Row(`
		SELECT COALESCE(SUM(b.price - p.returned), 0)
		FROM orders o JOIN bundles b ON b.id = o.bundle_id JOIN payments p ON p.order_id = o.id
		WHERE o.player_id = $1 AND p.at >= $2`, buyer, time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)).Scan(&c.Spent)
	if err != nil {
		return err
	}
	unsettled, err := ordersOf(tx, buyer)
	for _, o := range unsettled {
		if o.Status == Open {
			c.open = append(c.open, o)
		} else {
			c.count(o)
		}
	}
	return err
}
