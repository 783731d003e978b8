package billing

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
)

// The limits of bundles.
const (
	MaxBundles = 20 // on sale at once
	MaxName    = 50
	MaxRewbs   = 10_000_000
	MaxPacks   = 100
)

// A Bundle is what one payment buys. It never changes, since its orders rely on
// it: a new price is a new bundle.
type Bundle struct {
	ID       int64
	Name     string
	Rewbs    money.Amount
	Packs    int
	Price    price.Amount
	Currency price.Currency
	// Monthly makes it a subscription, which gives this with each paid invoice.
	Monthly bool
	// SKU is the id of the consumable that sells it in Discord, if there is one.
	SKU string
}

const bundleColumns = `name, rewbs, packs, price, currency, monthly, sku`

func (b *Bundle) fields() []any {
	return []any{&b.ID, &b.Name, &b.Rewbs, &b.Packs, &b.Price, &b.Currency, &b.Monthly, &b.SKU}
}

func bundles(tx *db.Tx, clause string) ([]Bundle, error) {
	return db.All(tx, (*Bundle).fields, `SELECT id, `+bundleColumns+` FROM bundles `+clause)
}

// Cost is the price as a reader sees it.
func (b Bundle) Cost(l i18n.Language) string { return b.Currency.Show(l, b.Price) }

// Contents describes what it gives.
func (b Bundle) Contents() i18n.Message {
	if b.Packs == 0 {
		return i18n.M("bundle.rewbs").Int("Rewbs", int(b.Rewbs))
	}
	return i18n.M("bundle.rewbs_and_packs").Int("Rewbs", int(b.Rewbs)).Count(b.Packs)
}

var errNoBundle = apperr.NotFound("bundle_unknown")

// AddBundle puts a bundle on sale, in the site's currency.
func (s *Service) AddBundle(ctx context.Context, by actor.Actor, b Bundle) (Bundle, error) {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return b, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Bundle, error) {
		c, err := s.catalogue(tx, by)
		b.Currency = c.Currency
		if err := cmp.Or(err, b.check(c.Bundles)); err != nil {
			return b, err
		}
		err = tx.Row(`INSERT INTO bundles (`+bundleColumns+`, retired) VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE) RETURNING id`,
			b.fields()[1:]...).Scan(&b.ID)
		return b, err
	})
}

func (b *Bundle) check(onSale []Bundle) (err error) {
	switch b.Name, err = text.Line("name", b.Name, MaxName); {
	case err != nil:
		return err
	case len(onSale) >= MaxBundles:
		return apperr.Conflict("too_many_bundles").Int("Limit", MaxBundles)
	case b.SKU == "":
	case !text.IsDiscordID(b.SKU):
		return apperr.Invalid("discord_id_invalid").At("sku")
	case b.Monthly:
		return apperr.Invalid("sku_monthly").At("sku")
	case slices.ContainsFunc(onSale, func(other Bundle) bool { return other.SKU == b.SKU }):
		return apperr.Conflict("sku_taken").At("sku")
	}
	return cmp.Or(apperr.CheckRange("rewbs", int(b.Rewbs), 1, MaxRewbs),
		apperr.CheckRange("packs", b.Packs, 0, MaxPacks), b.Currency.CheckPrice(b.Price))
}

// RetireBundle takes a bundle off sale. Its checkouts and subscriptions carry on.
func (s *Service) RetireBundle(ctx context.Context, by actor.Actor, bundle int64) error {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		found, err := tx.Changed(`UPDATE bundles SET retired = TRUE WHERE id = $1`, bundle)
		if err == nil && !found {
			return errNoBundle
		}
		return err
	})
}
