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

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/price"
)

// Settings are the operator's. They are stored as JSON.
type Settings struct {
	// Selling is false until the operator turns it on. What has been paid is credited either way.
	Selling  bool           `json:"selling"`
	Currency price.Currency `json:"currency"`
	// MonthlyLimit, unless zero, is the most that one player can spend in a UTC calendar month.
	MonthlyLimit price.Amount `json:"monthly_limit"`
}

func load(tx *db.Tx) (Settings, error) {
	s := Settings{Currency: "usd"}
	_, err := tx.Row(`SELECT settings FROM billing`).Find(db.JSON(&s))
	return s, err
}

// Service holds the operations on real money. A provider is nil on a site without it.
type Service struct {
	db      *db.DB
	stripe  Stripe
	discord Discord
}

// New makes the service.
func New(d *db.DB, stripe Stripe, discord Discord) *Service {
	return &Service{db: d, stripe: stripe, discord: discord}
}

// HasStripe reports whether the site has a Stripe key.
func (s *Service) HasStripe() bool { return s.stripe != nil }

// Configure changes the settings. Turning sales on takes the operator's word that
// they have checked the law and the providers' rules. Change may run twice.
func (s *Service) Configure(
	ctx context.Context, by actor.Actor, checked bool, change func(*Settings),
	conditions ...terms.Condition[Settings],
) (Settings, error) {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return Settings{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Settings, error) {
		if err := tx.Lock(`LOCK TABLE billing IN EXCLUSIVE MODE`); err != nil { // it may have no row to lock
			return Settings{}, err
		}
		before, err := load(tx)
		if err != nil {
			return before, err
		}
		if err := terms.Require(before, conditions); err != nil {
			return before, err
		}
		onSale, err := bundles(tx, `WHERE NOT retired`)
		after := before
		change(&after)
		switch {
		case err != nil:
			return after, err
		case after.Selling && !before.Selling && s.stripe == nil && s.discord == nil:
			return after, apperr.Conflict("billing_no_provider").At("selling")
		case after.Selling && !before.Selling && !checked:
			return after, apperr.Invalid("billing_unchecked").At("checked")
		case after.Currency != before.Currency && len(onSale) > 0:
			return after, apperr.Conflict("currency_in_use").At("currency")
		}
		if err := cmp.Or(apperr.CheckChoice("currency", after.Currency, price.Currencies()...),
			apperr.CheckRange("monthly_limit", int(after.MonthlyLimit), 0, int(price.Max))); err != nil {
			return after, err
		}
		return after, tx.Exec(`INSERT INTO billing (one, settings) VALUES (1, $1) `+db.Replacing("one", "settings"),
			db.JSON(&after))
	})
}

// Merge gives one player's orders to another.
func Merge(tx *db.Tx, from, into id.Player) error {
	return tx.Exec(`UPDATE orders SET player_id = $2 WHERE player_id = $1`, from, into)
}

// Erase has a player's subscriptions cancelled. Their orders stay, nameless, for the operator's books.
func Erase(tx *db.Tx, buyer id.Player) error {
	orders, err := ordersOf(tx, buyer)
	if err != nil {
		return err
	}
	for _, o := range orders {
		if o.Status.Running() {
			if err := jobs.Queue(tx, OrderJob, o.ID, tx.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}
