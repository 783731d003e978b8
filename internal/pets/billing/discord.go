package billing

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// Discord is what billing asks of Discord's own checkout, never with a transaction open.
type Discord interface {
	// Entitlements lists those of some SKUs that were made since a time, the deleted ones too.
	Entitlements(ctx context.Context, skus []string, since time.Time) ([]Entitlement, error)
	// Consume lets the buyer buy the same again.
	Consume(ctx context.Context, entitlement string) error
}

// An Entitlement is one purchase in Discord.
type Entitlement struct {
	ID, SKU, User string
	// Bought is false for a test, or a gift of the developer's.
	Bought             bool
	Consumed, Refunded bool
}

// EntitlementJob credits what has been bought in Discord.
const EntitlementJob jobs.Kind = "billing.entitlements"

// PollEvery is how soon a purchase is found that the gateway did not announce.
const PollEvery = time.Minute

// refundWindow is how long after a purchase in Discord its refund is looked for.
const refundWindow = 120 * 24 * time.Hour

// HandleEntitlements handles EntitlementJob.
func (s *Service) HandleEntitlements(ctx context.Context, _ int64) error {
	began := s.db.Now()
	if err := s.askDiscord(ctx); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if err := tx.Exec(`UPDATE billing SET discord_at = $1`, began); err != nil {
			return err
		}
		return jobs.QueueDebounced(tx, EntitlementJob, 0, PollEvery)
	})
}

func (s *Service) askDiscord(ctx context.Context) error {
	bySKU, since, refunded := map[string]Bundle{}, s.db.Now(), map[string]bool{}
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) {
		// A retired bundle still credits, unless a later one has its SKU.
		all, err := bundles(tx, `WHERE sku <> '' ORDER BY retired DESC, id`)
		if err != nil {
			return true, err
		}
		for _, b := range all {
			bySKU[b.SKU] = b
		}
		if _, err := tx.Row(`SELECT discord_at FROM billing WHERE discord_at IS NOT NULL`).Find(&since); err != nil {
			return true, err
		}
		since = since.Add(-refundWindow)
		return true, db.Each(tx, func(p *Payment) []any { return []any{&p.External, &p.Returned} },
			func(p Payment) { refunded[p.External] = p.Returned > 0 },
			`SELECT external, returned FROM payments WHERE provider = $1 AND at >= $2`, ViaDiscord, since)
	})
	if err != nil || len(bySKU) == 0 {
		return err
	}
	entitlements, err := s.discord.Entitlements(ctx, slices.Sorted(maps.Keys(bySKU)), since)
	if err != nil {
		return err
	}
	for _, e := range entitlements {
		if was, known := refunded[e.ID]; (!known || e.Refunded && !was) && (e.Bought || !e.Consumed && !e.Refunded) {
			if err := db.Do(ctx, s.db, func(tx *db.Tx) error { return creditEntitlement(tx, e, bySKU[e.SKU]) }); err != nil {
				return err
			}
		}
		// Only once it is credited, so that a crash between the two loses nothing.
		if !e.Consumed && !e.Refunded {
			if err := s.discord.Consume(ctx, e.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// creditEntitlement credits an entitlement as any other charge. Discord does not say what was paid, so that is taken to be the price.
func creditEntitlement(tx *db.Tx, e Entitlement, b Bundle) error {
	o, err := order(tx, `WHERE reference = $1`, e.ID)
	if errors.Is(err, ErrUnknown) {
		var buyer player.Player
		if buyer, err = player.OfDiscord(tx, e.User, ""); err != nil {
			return err
		}
		o = Order{Reference: e.ID, Player: buyer.ID, Provider: ViaDiscord, Live: true, Bundle: b, Status: Open, At: tx.Now()}
		err = o.insert(tx)
	}
	if err != nil {
		return err
	}
	// A refund is final, so a slower reading that has not seen it comes first in line, and is passed over.
	turn, charge := 1, Charge{External: e.ID, Amount: o.Bundle.Price, Currency: o.Bundle.Currency}
	if e.Refunded {
		turn, charge.Returned = 2, charge.Amount
	}
	latest, err := tx.Changed(`UPDATE orders SET applied = $2 WHERE id = $1 AND applied < $2`, o.ID, turn)
	if err != nil || !latest {
		return err
	}
	return apply(tx, o.ID, ProviderState{Status: Paid, Live: e.Bought, Charges: []Charge{charge}})
}
