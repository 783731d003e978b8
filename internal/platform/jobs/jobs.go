// Package jobs runs work that happens later or leaves the process. A job is
// queued in the transaction that causes it, and is run at least once, by any
// server that has its handler, however long all of them were down.
package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

const (
	// lease is how long a job may run before another server takes its runner for dead.
	lease        = 2 * time.Minute
	firstBackoff = 5 * time.Second
	lastBackoff  = time.Hour
)

// A Kind of job has one Handler.
type Kind string

// A Handler does the job for one key, the id of what it is about. It must be
// safe to run twice.
type Handler func(ctx context.Context, key int64) error

const queue = `INSERT INTO jobs (kind, key, run_at) VALUES ($1, $2, $3)
	ON CONFLICT (kind, key) DO UPDATE SET generation = jobs.generation + 1, `

// Queue asks for a job to run at a time. Where it is queued already, this time
// replaces the other; where it is running, it runs once more.
func Queue(tx *db.Tx, kind Kind, key int64, at time.Time) error {
	return tx.Exec(queue+`run_at = $3`, kind, key, at)
}

// QueueDebounced is Queue for a job that gathers a burst: it runs a delay after the first
// time that it is asked for, which asking again does not put off.
func QueueDebounced(tx *db.Tx, kind Kind, key int64, delay time.Duration) error {
	return tx.Exec(queue+`run_at = CASE WHEN jobs.run_at BETWEEN 1 AND $3 THEN jobs.run_at ELSE $3 END`, kind, key, tx.Now().Add(delay))
}

// Cancel deletes a job. One that is running goes on.
func Cancel(tx *db.Tx, kind Kind, key int64) error {
	return tx.Exec(`DELETE FROM jobs WHERE kind = $1 AND key = $2`, kind, key)
}

type job struct {
	kind       Kind
	key        int64
	attempts   int
	generation int64
}

func (j *job) fields() []any { return []any{&j.kind, &j.key, &j.attempts, &j.generation} }

// claim sets run_at to zero, so that any other time is one that was asked for since.
func (j job) claim(tx *db.Tx) (job, error) {
	return db.One(tx, (*job).fields, `
		UPDATE jobs SET run_at = 0, lease_until = $4, attempts = attempts + 1
		WHERE kind = $1 AND key = $2 AND run_at <= $3 AND lease_until <= $3
		RETURNING kind, key, attempts, generation`, j.kind, j.key, tx.Now(), tx.Now().Add(lease))
}

// Later is the error of a handler that has not failed, but must wait its turn.
type Later time.Duration

func (l Later) Error() string { return "not for another " + time.Duration(l).String() }

// Resumable is for a handler that may need longer than a lease, and goes on where it was stopped.
func Resumable(handle Handler) Handler {
	return func(ctx context.Context, key int64) error {
		limited, cancel := context.WithTimeout(ctx, lease/2)
		defer cancel()
		err := handle(limited, key)
		if err != nil && limited.Err() != nil {
			return Later(0)
		}
		return err
	}
}

func (j job) release(tx *db.Tx, failure error) error {
	if wait, ok := errors.AsType[Later](failure); ok {
		return tx.Exec(`UPDATE jobs SET lease_until = $3, attempts = attempts - 1 WHERE kind = $1 AND key = $2`,
			j.kind, j.key, tx.Now().Add(time.Duration(wait)))
	}
	if failure != nil {
		backoff := min(firstBackoff<<min(j.attempts-1, 20), lastBackoff)
		return tx.Exec(`UPDATE jobs SET lease_until = $3 WHERE kind = $1 AND key = $2`,
			j.kind, j.key, tx.Now().Add(backoff))
	}
	if err := tx.Exec(`DELETE FROM jobs WHERE kind = $1 AND key = $2 AND generation = $3`,
		j.kind, j.key, j.generation); err != nil {
		return err
	}
	return tx.Exec(`UPDATE jobs SET lease_until = 0, attempts = 0 WHERE kind = $1 AND key = $2`, j.kind, j.key)
}

// MaxAttempts is a month of failing every hour.
const MaxAttempts = 30 * 24

// Abandon deletes the jobs that have failed so often, and reports whether there were any.
// One that is merely overdue stays, however long it has waited for a server.
func Abandon(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM jobs WHERE attempts >= $1`, MaxAttempts)
}

// Backlog counts the jobs that are due, and those among them that have failed.
func Backlog(ctx context.Context, d *db.DB) (due, failing int, err error) {
	_, err = db.Read(ctx, d, func(tx *db.Tx) (bool, error) {
		return tx.Row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE attempts > 1) FROM jobs WHERE run_at <= $1`, tx.Now()).
			Find(&due, &failing)
	})
	return due, failing, err
}
