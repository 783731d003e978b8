package db

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// Readers and writers have a pool each, so that writes waiting for one
	// board's lock cannot use up the connections that pages need.
	postgresReaders = 8
	postgresWriters = 12

	postgresAttempts = 5
	// lockWait is how long a write keeps its connection while it waits for a lock. It then
	// starts again, so that those held up by one community's import leave room for the others'.
	lockWait = 250 * time.Millisecond

	// See https://www.postgresql.org/docs/current/errcodes-appendix.html.
	uniqueViolation  = "23505"
	readOnly         = "25006"
	deadlockDetected = "40P01"
	diskFull         = "53100"
	lockNotAvailable = "55P03"
)

type postgresEngine struct {
	server           *pgx.ConnConfig
	readers, writers postgresPool
	timeout          time.Duration
	before           func(statement string) error
}

func openPostgres(ctx context.Context, options Options) (engine, error) {
	config, err := pgxpool.ParseConfig(options.Location)
	if err != nil {
		return nil, errBadURL // the cause may quote the password
	}
	server := config.ConnConfig
	server.ConnectTimeout = options.Timeout
	server.DialFunc = (&net.Dialer{Timeout: options.Timeout}).DialContext // whose keep-alives notice a dead server in minutes
	e := &postgresEngine{server: server, timeout: options.Timeout, before: options.Before}
	pooled, err := behindPooler(ctx, server)
	if err != nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return nil, e.explainConnecting(err)
	}
	e.readers, err = newPostgresPool(ctx, config, pooled, poolSettings{
		size: postgresReaders, lockWait: options.Timeout, idle: 30 * time.Minute,
		begin: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
	})
	if err != nil {
		return nil, err
	}
	e.writers, err = newPostgresPool(ctx, config, pooled, poolSettings{
		size: postgresWriters, lockWait: lockWait, idle: 2 * time.Minute, begin: "BEGIN",
	})
	if err != nil {
		e.readers.Close()
		return nil, err
	}
	return e, nil
}

func (e *postgresEngine) read(ctx context.Context, work func(*session) error) error {
	return e.transact(ctx, e.readers, work)
}

// write runs work again after a deadlock, and after losing a race for a unique
// value, so that the second run sees the winner and answers as SQLite would.
func (e *postgresEngine) write(ctx context.Context, work func(*session) error) error {
	for attempt, deadline := 1, time.Now().Add(e.timeout); ; {
		err := e.transact(ctx, e.writers, work)
		cause, ok := errors.AsType[*pgconn.PgError](err)
		if !ok {
			return err
		}
		pause := time.Duration(attempt) * 5 * time.Millisecond
		switch cause.Code {
		case diskFull:
			return because(errFull, err)
		case readOnly:
			return because(errReadOnly, err)
		case lockNotAvailable:
			if pause = 2 * lockWait; time.Now().After(deadline) {
				return ErrBusy
			}
		case deadlockDetected, uniqueViolation:
			if attempt++; attempt > postgresAttempts {
				return err
			}
		default:
			return err
		}
		time.Sleep(rand.N(pause)) //nolint:gosec // jitter
	}
}

// commits lists the transactions that have ended, of all the server's databases.
func (e *postgresEngine) commits(ctx context.Context) (snapshot string, err error) {
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	err = e.readers.QueryRow(ctx, `SELECT CAST(pg_current_snapshot() AS TEXT)`).Scan(&snapshot)
	return snapshot, err
}

func (e *postgresEngine) chunksAtOnce() int64 { return postgresWriters / 4 }

// batchesAtOnce lets the program compute one batch while the server stores another.
func (e *postgresEngine) batchesAtOnce() int { return 2 }

func isLockTimeout(err error) bool {
	cause, ok := errors.AsType[*pgconn.PgError](err)
	return ok && cause.Code == lockNotAvailable
}

func (e *postgresEngine) transact(ctx context.Context, pool postgresPool, work func(*session) error) error {
	waiting, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	conn, err := pool.Acquire(waiting)
	switch {
	case err == nil:
	case waiting.Err() != nil:
		return cmp.Or(ctx.Err(), error(ErrBusy))
	default:
		return because(errUnreachable, err)
	}
	defer conn.Release()
	err = (&session{&postgresConnection{conn: conn.Conn()}, e.before}).transact(pool.begin, work)
	if err != nil && conn.Conn().IsClosed() {
		// Whatever ended this connection has most likely ended the others.
		e.readers.Reset()
		e.writers.Reset()
		return because(errUnreachable, err)
	}
	return err
}

func (e *postgresEngine) close() error {
	e.readers.Close()
	e.writers.Close()
	return nil
}
