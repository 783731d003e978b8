package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/panics"
)

const (
	poll = 200 * time.Millisecond
	// Workers is how many jobs a runner has under way, so that a slow one holds up no other.
	Workers = 4
)

// A Runner runs the jobs of its kinds that are due, and leaves the rest to other runners.
type Runner struct {
	db       *db.DB
	handlers map[Kind]Handler
	nextDue  string
}

// NewRunner makes a runner for the given kinds.
func NewRunner(d *db.DB, handlers map[Kind]Handler) *Runner {
	var kinds []string
	for kind := range handlers {
		kinds = append(kinds, string(kind))
	}
	// The cast keeps SQLite on the index of times, and off the primary key.
	return &Runner{db: d, handlers: handlers, nextDue: `
		SELECT kind, key, attempts, generation FROM jobs
		WHERE run_at <= $1 AND lease_until <= $1 AND CAST(kind AS TEXT) IN ('` +
		strings.Join(kinds, "', '") + `') ORDER BY run_at LIMIT 1`}
}

// Run runs jobs as they fall due, until ctx ends.
func (r *Runner) Run(ctx context.Context, log *slog.Logger) {
	report := func(err error) {
		if err != nil && ctx.Err() == nil {
			log.Error("a job failed and will be tried again", "error", err)
		}
	}
	var running sync.WaitGroup
	defer running.Wait()
	workers := semaphore.NewWeighted(Workers)
	for workers.Acquire(ctx, 1) == nil {
		next, err := r.take(ctx)
		if err == nil {
			running.Go(func() {
				report(errors.Join(r.work(ctx, next)))
				workers.Release(1)
			})
			continue
		}
		workers.Release(1)
		report(db.Missing(err, nil))
		select {
		case <-ctx.Done():
		case <-time.After(poll):
		}
	}
}

// RunDue runs jobs one by one until none is due, and returns the errors of those that failed.
func (r *Runner) RunDue(ctx context.Context) error {
	var failures []error
	for {
		next, err := r.take(ctx)
		if err == nil {
			var failure error
			failure, err = r.work(ctx, next)
			failures = append(failures, failure)
		}
		if err != nil {
			return errors.Join(append(failures, db.Missing(err, nil))...)
		}
	}
}

// take leases the job that has been due the longest, or gives db.ErrNoRow.
func (r *Runner) take(ctx context.Context) (job, error) {
	for {
		next, err := db.Read(ctx, r.db, func(tx *db.Tx) (job, error) { return db.One(tx, (*job).fields, r.nextDue, tx.Now()) })
		if err != nil {
			return next, err
		}
		if next, err = db.Write(ctx, r.db, next.claim); !errors.Is(err, db.ErrNoRow) {
			return next, err
		}
	}
}

// work runs a leased job. It gives the job's own failure, and any in recording how it went.
func (r *Runner) work(ctx context.Context, j job) (failure, err error) {
	limited, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	outcome := panics.Catch(func() error { return r.handlers[j.kind](limited, j.key) })
	if _, waits := errors.AsType[Later](outcome); outcome != nil && !waits {
		failure = fmt.Errorf("job %s %d: %w", j.kind, j.key, outcome)
	}
	return failure, db.Do(context.WithoutCancel(ctx), r.db, func(tx *db.Tx) error { return j.release(tx, outcome) })
}
