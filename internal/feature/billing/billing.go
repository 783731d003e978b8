// Package billing sells rewbs for real money.
//
// No event and no caller is believed. Each is only a reason to ask the provider
// how an order stands now, and reconcile.go then posts the difference between
// that and what has been credited. So neither the order of events nor their
// number can change the outcome.
package billing

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/cash"
)

// Settings are the operator's. They are stored as JSON.
type Settings struct {
	// Selling is false until the operator turns it on. What has been paid is credited either way.
	Selling  bool          `json:"selling"`
	Currency cash.Currency `json:"currency"`
	// MonthlyLimit, unless zero, is the most that one player can spend in a UTC calendar month.
	MonthlyLimit cash.Amount `json:"monthly_limit"`
}

func load(tx *db.Tx) (Settings, error) {
	s := Settings{Currency: "usd"}
	_, err := tx.Row(`SELECT settings FROM billing`).Find(db.JSON(&s))
	return s, err
}

// Service holds the operations on real money. A provider is nil on a site without it.
type Service struct {
	db      *db.DB
	Stripe  Stripe
	Discord Discord
}

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Configure changes the settings. Turning sales on takes the operator's word that
// they have checked the law and the providers' rules. Change may run twice.
func (s *Service) Configure(ctx context.Context, by actor.Actor, checked bool, change func(*Settings)) (Settings, error) {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return Settings{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Settings, error) {
		before, err := load(tx)
		onSale, unknown := bundles(tx, `WHERE NOT retired`)
		after := before
		change(&after)
		switch {
		case err != nil || unknown != nil:
			return after, cmp.Or(err, unknown)
		case after.Selling && !before.Selling && s.Stripe == nil && s.Discord == nil:
			return after, fault.Conflict("billing_no_provider").At("selling")
		case after.Selling && !before.Selling && !checked:
			return after, fault.Invalid("billing_unchecked").At("checked")
		case after.Currency != before.Currency && len(onSale) > 0:
			return after, fault.Conflict("currency_in_use").At("currency")
		}
		return after, cmp.Or(
			fault.CheckChoice("currency", after.Currency, cash.Currencies()...),
			fault.CheckRange("monthly_limit", int(after.MonthlyLimit), 0, int(cash.Max)),
			tx.Exec(`INSERT INTO billing (one, settings) VALUES (1, $1) `+db.Replacing("one", "settings"), db.JSON(&after)))
	})
}

// A Counter is what is on sale, as one actor meets it.
type Counter struct {
	Settings
	// ByStripe and ByDiscord are the ways to pay. Neither is open while nothing is sold.
	ByStripe, ByDiscord bool
	// Test means that Stripe takes no real money.
	Test bool
	// Bundles are the cheapest first. Only the operator sees them while nothing is sold.
	Bundles []Bundle
	// Spent is what counts toward the actor's monthly limit.
	Spent cash.Amount
}

// Allows refuses a bundle that would pass the monthly limit.
func (c Counter) Allows(b Bundle) error {
	if c.MonthlyLimit > 0 && c.Spent+b.Price > c.MonthlyLimit {
		return fault.Conflict("spending_limit").Nest("Limit", c.Currency.Price(c.MonthlyLimit))
	}
	return nil
}

// Counter reads what is on sale. It is public.
func (s *Service) Counter(ctx context.Context, by actor.Actor) (Counter, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Counter, error) { return s.counter(tx, by) })
}

func (s *Service) counter(tx *db.Tx, by actor.Actor) (c Counter, err error) {
	if c.Settings, err = load(tx); err != nil {
		return c, err
	}
	open := c.Selling && purse.RequireOn(tx) == nil
	c.ByStripe, c.ByDiscord, c.Test = open && s.Stripe != nil, open && s.Discord != nil, s.Stripe != nil && !s.Stripe.Live()
	if open || by.RunsSite() {
		c.Bundles, err = bundles(tx, `WHERE NOT retired ORDER BY monthly, price, id`)
	}
	if err == nil && by.RequirePlayer(actor.Rewbs) == nil {
		c.Spent, err = spent(tx, by.Player)
	}
	return c, err
}

// spent counts this month's payments, less refunds, and the checkouts that could still become one.
func spent(tx *db.Tx, buyer id.Player) (sum cash.Amount, err error) {
	year, month, _ := tx.Now().Date()
	amounts, err := db.Column[cash.Amount](tx, `
		SELECT b.price - p.returned FROM orders o JOIN bundles b ON b.id = o.bundle_id JOIN payments p ON p.order_id = o.id WHERE o.player_id = $1 AND p.at >= $2
		UNION ALL
		SELECT b.price FROM orders o JOIN bundles b ON b.id = o.bundle_id WHERE o.player_id = $1 AND o.status IN ('open', 'waiting')`,
		buyer, time.Date(year, month, 1, 0, 0, 0, 0, time.UTC))
	for _, amount := range amounts {
		sum += amount
	}
	return sum, err
}

// Merge gives one player's orders to another.
func Merge(tx *db.Tx, from, into id.Player) error {
	return tx.Exec(`UPDATE orders SET player_id = $2 WHERE player_id = $1`, from, into)
}

// Erase has a player's subscriptions cancelled. Their orders stay, nameless, for the operator's books.
func Erase(tx *db.Tx, buyer id.Player) error {
	orders, err := ordersOf(tx, buyer)
	for _, o := range orders {
		if err == nil && o.Status.Running() {
			err = jobs.Queue(tx, OrderJob, o.ID, tx.Now())
		}
	}
	return err
}
