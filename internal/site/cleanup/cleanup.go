// Package cleanup clears away what is kept only for a time.
package cleanup

import (
	"context"
	"time"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/site/formstore"
)

// Job runs every hour, on whichever server comes first.
const Job jobs.Kind = "tidy"

// Service holds the job.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Start queues the job. Every server does so as it starts.
func (s *Service) Start(ctx context.Context) error { return s.queue(ctx, time.Minute) }

func (s *Service) queue(ctx context.Context, delay time.Duration) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return jobs.Queue(tx, Job, 0, tx.Now().Add(delay)) })
}

// Run is the job. It takes many short turns, so that no other write waits long for it.
func (s *Service) Run(ctx context.Context, _ int64) error {
	for _, sweep := range []func(*db.Tx) (more bool, err error){
		db.ForgetRequests, jobs.Abandon, auth.DeleteExpired, formstore.DeleteExpired,
		notification.DeleteExpired, importer.DeleteExpired, referral.ForgetOrigins,
	} {
		for more := true; more; {
			var err error
			if more, err = db.Write(ctx, s.db, sweep); err != nil {
				return err
			}
		}
	}
	return s.queue(ctx, time.Hour)
}
