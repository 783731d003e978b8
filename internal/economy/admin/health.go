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
	// HealthEvents is how many of the log's latest lines name the results that pairs are found in.
	HealthEvents = 5000
)

const week = 7 * 24 * time.Hour

// Health is how an economy is doing.
type Health struct {
	// Weeks run from the first with any movement up to the one that ends now.
	Weeks []Week
	// Pairs are those who earned most from each other in that time, or in as much of it as HealthEvents cover.
	Pairs []Pair
}

// A Week is seven UTC days of an economy.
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
	flows, err := flowsOfSupply(tx, c)
	if err != nil || len(flows) == 0 {
		return nil, err
	}
	weeksAgo := func(f ledger.Flow) int { return max(0, ledger.DayOf(tx.Now())-f.Day) / 7 }
	weeks := make([]Week, min(HealthWeeks, weeksAgo(flows[0])+1))
	for ago := range weeks {
		w := &weeks[ago]
		w.End = tx.Now().Add(-time.Duration(ago) * week)
		for _, f := range flows {
			if weeksAgo(f) >= ago {
				w.Supply += f.Amount
			}
			switch {
			case weeksAgo(f) != ago:
			case slices.Contains([]ledger.Reason{ledger.Payout, ledger.Reversal, ledger.Prize, ledger.PrizeReturned}, f.Reason):
				w.Earned += f.Amount
			case slices.Contains([]ledger.Reason{ledger.Purchase, ledger.BidSpent, ledger.Prestige, ledger.Refund}, f.Reason):
				w.Spent -= f.Amount
			}
		}
	}
	slices.Reverse(weeks)
	return weeks, nil
}

// flowsOfSupply gives them with the earliest first. A held bid has left a wallet, but leaves the supply only when it wins.
func flowsOfSupply(tx *db.Tx, c id.Community) ([]ledger.Flow, error) {
	flows, err := ledger.Book{Tx: tx, Currency: c}.Flows()
	if err != nil {
		return nil, err
	}
	flows = slices.DeleteFunc(flows, func(f ledger.Flow) bool { return f.Reason == ledger.Bid || f.Reason == ledger.BidReturned })
	type sale struct {
		at  time.Time
		bid money.Amount
	}
	err = db.Each(tx, func(s *sale) []any { return []any{&s.at, &s.bid} }, func(s sale) {
		f := ledger.Flow{Amount: -s.bid}
		f.Day, f.Reason = ledger.DayOf(s.at), ledger.BidSpent
		flows = append(flows, f)
	}, `SELECT ends_at, bid FROM auctions WHERE community_id = $1 AND status = 'sold'`, c)
	return flows, err
}

// pairs looks up only the few rivals who were merged, since each look-up among many players is a read from the file.
func pairs(tx *db.Tx, c id.Community) ([]Pair, error) {
	results, err := db.Column[id.Result](tx, `
		SELECT DISTINCT result_id FROM (SELECT result_id FROM log WHERE community_id = $1 ORDER BY id DESC LIMIT $2) latest
		WHERE result_id IS NOT NULL`, c, HealthEvents)
	if err != nil {
		return nil, err
	}
	found, err := db.All(tx, func(p *Pair) []any { return []any{&p.First.ID, &p.Second.ID, &p.Results, &p.Earned} }, `
		WITH recent AS MATERIALIZED (
			SELECT heir_id, result_id, total, CASE WHEN rival_id IN (SELECT id FROM players WHERE merged_into IS NOT NULL)
				THEN (SELECT merged_into FROM players WHERE id = rival_id) ELSE rival_id END AS rival
			FROM payouts WHERE result_id = ANY($1) AND won IS NOT NULL AND fate = 'stands' AND approved_at > $2)
		SELECT CASE WHEN heir_id < rival THEN heir_id ELSE rival END, CASE WHEN heir_id < rival THEN rival ELSE heir_id END,
			COUNT(DISTINCT result_id), CAST(SUM(total) AS BIGINT)
		FROM recent GROUP BY 1, 2 ORDER BY 4 DESC, 1, 2 LIMIT $3`, db.List(results), tx.Now().Add(-HealthWeeks*week), HealthPairs)
	if err != nil {
		return found, err
	}
	if err := community.Name(tx, c, found, func(p *Pair) *community.Person { return &p.First }); err != nil {
		return found, err
	}
	return found, community.Name(tx, c, found, func(p *Pair) *community.Person { return &p.Second })
}
