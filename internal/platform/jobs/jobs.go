// Package jobs runs work that happens later or leaves the process. A job is
// queued in the transaction that causes it, and is run at least once, by any
// server, however long all of them were down.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

const (
	poll = time.Second
	// lease is how long a job may run before another server takes its runner for dead.
	lease        = 5 * time.Minute
	firstBackoff = 5 * time.Second
	lastBackoff  = time.Hour
)

// A Kind of job has one Handler.
type Kind string

// A Handler does the job for one key, the id of what it is about. It must be
// safe to run twice.
type Handler func(ctx context.Context, key int64) error

// Queue asks for a job to run at a time. Where it is queued already, this time
// replaces the other; where it is running, it runs once more.
func Queue(tx *db.Tx, kind Kind, key int64, at time.Time) error {
	return tx.Exec(`
		INSERT INTO jobs (kind, key, run_at) VALUES ($1, $2, $3)
		ON CONFLICT (kind, key) DO UPDATE SET generation = jobs.generation + 1, run_at = $3`, kind, key, at)
}

// A Runner runs the jobs that are due.
type Runner struct {
	db       *db.DB
	handlers map[Kind]Handler
}

// NewRunner makes a runner for the given kinds.
func NewRunner(d *db.DB, handlers map[Kind]Handler) *Runner {
	return &Runner{db: d, handlers: handlers}
}

// Run runs jobs as they fall due, until ctx ends.
func (r *Runner) Run(ctx context.Context, log *slog.Logger) {
	for {
		if err := r.RunDue(ctx); err != nil && ctx.Err() == nil {
			log.Error("a job failed and will be tried again", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(poll):
		}
	}
}

// RunDue runs jobs until none is due, and returns the errors of those that failed.
func (r *Runner) RunDue(ctx context.Context) error {
	var failures []error
	for {
		next, err := db.Read(ctx, r.db, nextDue)
		if errors.Is(err, db.ErrNoRow) {
			return errors.Join(failures...)
		}
		if err == nil {
			next, err = db.Write(ctx, r.db, next.claim)
		}
		if errors.Is(err, db.ErrNoRow) {
			continue // another server has it
		}
		if err == nil {
			failure := r.handle(ctx, next)
			failures = append(failures, failure)
			err = db.Do(context.WithoutCancel(ctx), r.db, func(tx *db.Tx) error { return next.release(tx, failure == nil) })
		}
		if err != nil {
			return errors.Join(append(failures, err)...)
		}
	}
}

func (r *Runner) handle(ctx context.Context, j job) error {
	handler, known := r.handlers[j.kind]
	if !known {
		return fmt.Errorf("job %s has no handler", j.kind)
	}
	ctx, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	if err := handler(ctx, j.key); err != nil {
		return fmt.Errorf("job %s %d: %w", j.kind, j.key, err)
	}
	return nil
}

type job struct {
	kind       Kind
	key        int64
	attempts   int
	generation int64
}

func (j *job) fields() []any { return []any{&j.kind, &j.key, &j.attempts, &j.generation} }

func nextDue(tx *db.Tx) (job, error) {
	return db.One(tx, (*job).fields, `
		SELECT kind, key, attempts, generation FROM jobs
		WHERE run_at <= $1 AND lease_until <= $1 ORDER BY run_at LIMIT 1`, tx.Now())
}

func (j job) claim(tx *db.Tx) (job, error) {
	return db.One(tx, (*job).fields, `
		UPDATE jobs SET lease_until = $4, attempts = attempts + 1
		WHERE kind = $1 AND key = $2 AND run_at <= $3 AND lease_until <= $3
		RETURNING kind, key, attempts, generation`, j.kind, j.key, tx.Now(), tx.Now().Add(lease))
}

func (j job) release(tx *db.Tx, succeeded bool) error {
	if !succeeded {
		backoff := min(firstBackoff<<min(j.attempts-1, 20), lastBackoff)
		return tx.Exec(`UPDATE jobs SET lease_until = $3 WHERE kind = $1 AND key = $2`,
			j.kind, j.key, tx.Now().Add(backoff))
	}
	if err := tx.Exec(`DELETE FROM jobs WHERE kind = $1 AND key = $2 AND generation = $3`, j.kind, j.key, j.generation); err != nil {
		return err
	}
	return tx.Exec(`UPDATE jobs SET lease_until = 0, attempts = 0 WHERE kind = $1 AND key = $2`, j.kind, j.key)
}
