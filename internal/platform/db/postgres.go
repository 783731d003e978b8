package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/placar/placar/internal/platform/fault"
)

const (
	// Readers and writers have a pool each, so that writes waiting for one
	// board's lock cannot use up the connections that pages need.
	postgresReaders = 8
	postgresWriters = 12

	postgresAttempts = 5

	// See https://www.postgresql.org/docs/current/errcodes-appendix.html.
	uniqueViolation  = "23505"
	deadlockDetected = "40P01"
	lockNotAvailable = "55P03"
)

type postgresEngine struct {
	readers, writers *sql.DB
	patience         time.Duration
	before           func(statement string) error
}

func openPostgres(ctx context.Context, options Options) (engine, error) {
	config, err := pgx.ParseConfig(options.Location)
	if err != nil {
		return nil, fault.Invalid("database_url_invalid") // the cause may quote the password
	}
	config.ConnectTimeout = options.Patience
	config.RuntimeParams["lock_timeout"] = strconv.FormatInt(options.Patience.Milliseconds(), 10)
	config.RuntimeParams["jit"] = "off" // compiling costs more than any query here
	pool := func(size int) *sql.DB {
		pool := stdlib.OpenDB(*config)
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(size)
		return pool
	}
	e := &postgresEngine{readers: pool(postgresReaders), writers: pool(postgresWriters), patience: options.Patience, before: options.Before}
	if err := e.readers.PingContext(ctx); err != nil {
		place := fmt.Sprintf("%s:%d/%s", config.Host, config.Port, config.Database)
		return nil, errors.Join(fault.Unavailable("database_unopened").With("Path", place).With("Cause", err.Error()), e.close())
	}
	return e, nil
}

func (e *postgresEngine) read(ctx context.Context, work func(*session) error) error {
	return e.transact(ctx, e.readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", work)
}

// write runs work again after a deadlock, and after losing a race for a unique
// value, so that the second run sees the winner and answers as SQLite would.
func (e *postgresEngine) write(ctx context.Context, work func(*session) error) error {
	for attempt := 1; ; attempt++ {
		err := e.transact(ctx, e.writers, "BEGIN", work)
		cause, ok := errors.AsType[*pgconn.PgError](err)
		switch {
		case !ok:
			return err
		case cause.Code == lockNotAvailable:
			return ErrBusy
		case attempt == postgresAttempts, cause.Code != deadlockDetected && cause.Code != uniqueViolation:
			return err
		}
		time.Sleep(rand.N(time.Duration(attempt) * 5 * time.Millisecond)) //nolint:gosec // jitter
	}
}

func (e *postgresEngine) transact(ctx context.Context, pool *sql.DB, begin string, work func(*session) error) error {
	waiting, cancel := context.WithTimeout(ctx, e.patience)
	defer cancel()
	conn, err := pool.Conn(waiting)
	if err != nil {
		if waiting.Err() != nil && ctx.Err() == nil {
			return ErrBusy
		}
		return err
	}
	defer conn.Close()
	return (&session{conn: conn, before: e.before}).transact(begin, work)
}

func (e *postgresEngine) close() error { return errors.Join(e.readers.Close(), e.writers.Close()) }
