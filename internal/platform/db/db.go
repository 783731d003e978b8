// Package db stores everything in SQLite or PostgreSQL behind one way to read
// and one way to write.
//
// Queries are written once, for PostgreSQL, in the part of SQL that both
// databases share; see translate for what SQLite is told differently.
package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/limiter"
)

// DefaultTimeout is how long an operation waits for its turn.
const DefaultTimeout = 10 * time.Second

// MaxUnderWay is how many reads, and how many writes, may be running or waiting.
const MaxUnderWay = 1024

// ErrBusy says that an operation did not get its turn, and did nothing.
var ErrBusy = apperr.Unavailable("database_busy")

// The failures of storage that pass, or that an operator can mend.
var (
	errFull        = apperr.Unavailable("database_full")
	errReadOnly    = apperr.Unavailable("database_read_only")
	errDisk        = apperr.Unavailable("database_disk_failed")
	errUnreachable = apperr.Unavailable("database_unreachable")
)

var errBadURL = apperr.Invalid("database_url_invalid")

// notAFile is what is meant for another kind of database, or for PostgreSQL with a slip.
// As a file's name, its password would be quoted, or put on the disk.
var notAFile = regexp.MustCompile(`://|password=|^(postgres(ql)?:|sqlite3?:|file:|:memory:|host=)`)

// ErrStorage marks each of them, as something for the log.
var ErrStorage = errors.New("storage")

func because(refusal *apperr.Error, cause error) error {
	return fmt.Errorf("%w (%w: %w)", refusal, ErrStorage, cause)
}

// Options say how to open a database.
type Options struct {
	// Location is a SQLite file or a postgres:// URL.
	Location string
	// Migrations holds the schema; see migrate. Without it the database is left as it is.
	Migrations fs.FS
	// BeforeMigrating is called with a database that has data and is about to be migrated. Its error prevents that.
	BeforeMigrating func(context.Context, *DB) error
	// Verify has every page of a SQLite file read first, and refuses a damaged one.
	Verify bool
	// Create allows a SQLite file that does not exist yet.
	Create bool
	// Throwaway says that a SQLite file need not outlive a power cut, so that commits do not wait for the disk.
	Throwaway bool
	// Now replaces the machine's clock.
	Now func() time.Time
	// Roll replaces the cryptographically seeded source of chance.
	Roll func() uint64
	// Timeout replaces DefaultTimeout.
	Timeout time.Duration
	// ChunkRows replaces DefaultChunkRows.
	ChunkRows int
	// Before is called ahead of every statement, BEGIN and COMMIT included. Its
	// error is the statement's, which then does not run: so tests make storage fail.
	Before func(statement string) error
}

// A DB is an open, migrated database.
type DB struct {
	engine engine
	now    func() time.Time
	roll   func() uint64
	// timeout is how long an operation waits for its turn.
	timeout time.Duration
	close   func() error
	// location is what Tx.Location gives.
	location string
	// schema is as Open left it, and zero if Open was given no migrations.
	schema schemaState

	reads, writes *limiter.Pool
	commits       commitsReader

	chunkRows int
	// chunkTurn lets one chunk at a time wait for the writer, however much long work is under way.
	chunkTurn *semaphore.Weighted
	handovers handovers
}

// An engine runs functions in transactions of one kind of database.
type engine interface {
	read(ctx context.Context, work func(*session) error) error
	write(ctx context.Context, work func(*session) error) error
	// commits gives a text that changes with every commit, whoever makes it. It costs much less than a read.
	commits(ctx context.Context) (string, error)
	// chunksAtOnce is how many chunks may be written at a time.
	chunksAtOnce() int64
	// batchesAtOnce is how many batches of one Batcher may run at a time.
	batchesAtOnce() int
	// explain says why a database that has opened cannot be migrated, and passes on what it does not know.
	explain(err error) error
	close() error
}

// Open opens a database and brings its schema up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Before == nil {
		options.Before = func(string) error { return nil }
	}
	open := openSQLite
	if IsPostgres(options.Location) {
		open = openPostgres
	} else if notAFile.MatchString(options.Location) {
		return nil, errBadURL
	}
	engine, err := open(ctx, options)
	if err != nil {
		return nil, err
	}
	d := &DB{engine: engine, now: time.Now, roll: rand.Uint64, timeout: options.Timeout, close: sync.OnceValue(engine.close)}
	shares := limiter.Shares{Total: MaxUnderWay, Visitor: MaxUnderWay / 4, Community: MaxUnderWay * 3 / 4}
	d.reads, d.writes = limiter.NewPool(shares), limiter.NewPool(shares)
	d.chunkRows, d.chunkTurn = cmp.Or(options.ChunkRows, DefaultChunkRows), semaphore.NewWeighted(engine.chunksAtOnce())
	d.location = canonicalLocation(options.Location)
	if options.Now != nil {
		d.now = options.Now
	}
	if options.Roll != nil {
		d.roll = options.Roll
	}
	if err := d.migrate(ctx, options); err != nil {
		return nil, errors.Join(engine.explain(err), d.Close())
	}
	return d, nil
}

// IsPostgres tells the location of a PostgreSQL database from that of a SQLite file.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

func canonicalLocation(location string) string {
	if IsPostgres(location) {
		return "postgres"
	}
	// Neither fails for a file that has just been opened.
	location, _ = filepath.Abs(location)
	location, _ = filepath.EvalSymlinks(location)
	return location
}

// Close waits for the operations under way and closes the database.
func (d *DB) Close() error { return d.close() }

// Now is the time by the program's clock, as precise as storage keeps it.
func (d *DB) Now() time.Time { return d.now().UTC().Truncate(time.Millisecond) }

// UnderWay counts the operations that are running or waiting.
func (d *DB) UnderWay() (reads, writes int) { return d.reads.Held(), d.writes.Held() }

// Ping reports whether the database answers, and is still the one that was opened.
func (d *DB) Ping(ctx context.Context) error {
	_, err := Read(ctx, d, func(tx *Tx) (struct{}, error) { return struct{}{}, d.checkSchema(tx) })
	return err
}
