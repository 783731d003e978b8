package admin

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
)

// How much the health of an economy shows.
const (
	HealthWeeks = 26
	HealthPairs = 10
)

const week = 7 * 24 * time.Hour

// Health is how an economy is doing.
type Health struct {
	// Weeks run from the first with any movement up to the one that ends now.
	Weeks []Week
	// Pairs are those who earned most from each other in that time.
	Pairs []Pair
}

// A Week is seven days of an economy.
type Week struct {
	End time.Time
	// Earned is payouts less reversals. Spent is purchases, won bids and
	// prestige, less refunds.
	Earned, Spent money.Amount
	// Supply is all balances and held bids at the week's end.
	Supply money.Amount
}

// A Pair is two members, and what they earned in results where the other was
// their most-met opponent.
type Pair struct {
	First, Second community.Person
	Results       int
	Earned        money.Amount
}

// Health reads the health of an economy.
func (s *Economies) Health(ctx context.Context, by actor.Actor, slug string) (Health, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (h Health, err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageEconomy)
		if err != nil {
			return h, err
		}
		if h.Weeks, err = weeks(tx, a.ID); err != nil {
			return h, err
		}
		h.Pairs, err = pairs(tx, a.ID)
		return h, err
	})
}

func weeks(tx *db.Tx, c id.Community) ([]Week, error) {
	type row struct {
		weeksAgo int
		reason   ledger.Reason
		amount   money.Amount
	}
	// By what enters and leaves wallets. A held bid has left one, and not yet the supply.
	const sums = `SELECT ($2 - at) / $3, reason, CAST(SUM(amount) AS BIGINT)`
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.weeksAgo, &r.reason, &r.amount} }, `
		`+sums+` FROM transfers WHERE currency = $1 AND destination > 0 AND reason <> 'bid_returned' GROUP BY 1, 2
		UNION ALL `+sums+` * -1 FROM transfers WHERE currency = $1 AND source > 0 AND reason <> 'bid' GROUP BY 1, 2
		UNION ALL SELECT ($2 - ends_at) / $3, 'bid_spent', -bid FROM auctions WHERE community_id = $1 AND status = 'sold'
		ORDER BY 1 DESC`, c, tx.Now(), week.Milliseconds())
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	weeks := make([]Week, min(HealthWeeks, max(0, rows[0].weeksAgo)+1))
	for ago := range weeks {
		w := &weeks[ago]
		w.End = tx.Now().Add(-time.Duration(ago) * week)
		for _, r := range rows {
			if r.weeksAgo >= ago {
				w.Supply += r.amount
			}
			switch {
			case r.weeksAgo != ago:
			case r.reason == ledger.Payout || r.reason == ledger.Reversal:
				w.Earned += r.amount
			case slices.Contains([]ledger.Reason{ledger.Purchase, ledger.BidSpent, ledger.Prestige, ledger.Refund}, r.reason):
				w.Spent -= r.amount
			}
		}
	}
	slices.Reverse(weeks)
	return weeks, nil
}

// pairs looks up only the few rivals who were merged, since each look-up among many players is a read from the file.
func pairs(tx *db.Tx, c id.Community) ([]Pair, error) {
	found, err := db.All(tx, func(p *Pair) []any { return []any{&p.First.ID, &p.Second.ID, &p.Results, &p.Earned} }, `
		WITH recent AS MATERIALIZED (
			SELECT heir_id, result_id, total, CASE WHEN rival_id IN (SELECT id FROM players WHERE merged_into IS NOT NULL)
				THEN (SELECT merged_into FROM players WHERE id = rival_id) ELSE rival_id END AS rival
			FROM payouts WHERE community_id = $1 AND won IS NOT NULL AND fate = 'stands' AND approved_at > $2)
		SELECT CASE WHEN heir_id < rival THEN heir_id ELSE rival END, CASE WHEN heir_id < rival THEN rival ELSE heir_id END,
			COUNT(DISTINCT result_id), CAST(SUM(total) AS BIGINT)
		FROM recent GROUP BY 1, 2 ORDER BY 4 DESC, 1, 2 LIMIT $3`, c, tx.Now().Add(-HealthWeeks*week), HealthPairs)
	if err != nil {
		return found, err
	}
	if err := community.Name(tx, c, found, func(p *Pair) *community.Person { return &p.First }); err != nil {
		return found, err
	}
	return found, community.Name(tx, c, found, func(p *Pair) *community.Person { return &p.Second })
}
