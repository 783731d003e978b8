package shop

import (
	"context"
	"iter"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// WatchAuctions yields a storefront's AuctionsVersion whenever it is later than the last one seen, until ctx ends.
func (s *Service) WatchAuctions(ctx context.Context, front Storefront, seen int64) iter.Seq[int64] {
	return s.auctionVersions.After(ctx, front.Access.ID, seen)
}

// auctionsVersion rises whenever an auction starts, takes a bid, loses its leader or ends.
func auctionsVersion(tx *db.Tx, c id.Community) (version int64, err error) {
	err = tx.Row(`
		SELECT COALESCE(SUM(2 * bids + CASE WHEN status <> 'open' THEN 3 WHEN bid = 0 THEN 2 ELSE 1 END), 0)
		FROM auctions WHERE community_id = $1`, c).Scan(&version)
	return version, err
}
