package webhook

import (
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/limiter"
)

// shareWait is how soon a webhook asks again for a worker.
const shareWait = 2 * time.Second

// Handler handles Job for one runner. It gives a community half of the runner's
// workers at most, so that its slow receivers do not delay everyone else's.
func (s *Service) Handler() jobs.Handler {
	workers := limiter.NewPool(limiter.Shares{Total: jobs.Workers, Community: jobs.Workers / 2})
	return func(ctx context.Context, key int64) error {
		community, err := db.Read(ctx, s.db, func(tx *db.Tx) (community int64, err error) {
			_, err = tx.Row(`SELECT community_id FROM webhooks WHERE id = $1`, key).Find(&community)
			return community, err
		})
		if err != nil {
			return err
		}
		release, ok := workers.Take(limiter.WithCaller(ctx, limiter.Caller{Community: strconv.FormatInt(community, 10)}), 1)
		if !ok {
			return jobs.Later(shareWait)
		}
		defer release()
		return s.Deliver(ctx, key)
	}
}
