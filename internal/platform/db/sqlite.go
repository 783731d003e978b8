package db

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"time"

	"github.com/jackc/puddle/v2"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/placar/placar/internal/platform/apperr"
)

// The caches of pages, in kB. The driver's allocator takes twice as much. The writer's holds all that a batch on
// several boards reads and changes. A reader's is emptied by every commit, so it need only hold the upper pages of indexes.
const (
	writerCache = "cache_size = -10000"
	readerCache = "cache_size = -500"
)

// sqliteEngine is a pool of readers and one writer.
type sqliteEngine struct {
	path    string
	readers *puddle.Pool[*sqliteConnection]
	// watcher is the one connection that reads the data version, since each counts that in its own way.
	watcher *puddle.Pool[*sqliteConnection]
	writer  *writer
	timeout time.Duration
	before  func(statement string) error
}

func openSQLite(_ context.Context, options Options) (engine, error) {
	if err := checkFile(options); err != nil {
		return nil, err
	}
	syncDataOnly()
	wait := fmt.Sprint("busy_timeout = ", options.Timeout.Milliseconds())
	if options.Verify {
		if err := verifyFile(options.Location, wait); err != nil {
			return nil, explainSQLite(options.Location, err)
		}
	}
	readers, err := newReaders(options.Location, max(8, 2*runtime.GOMAXPROCS(0)), wait)
	if err != nil {
		return nil, err
	}
	watcher, err := newReaders(options.Location, 1, wait)
	if err != nil {
		return nil, err
	}
	c, err := connectSQLite(options.Location, wait)
	if err != nil {
		return nil, explainSQLite(options.Location, err)
	}
	synchronous := "FULL"
	if options.Throwaway {
		synchronous = "OFF"
	}
	if err = refuseForeign(c); err == nil {
		err = useJournal(c, options.Timeout)
	}
	if err == nil {
		err = c.set("synchronous = "+synchronous, "foreign_keys = ON", writerCache,
			"wal_autocheckpoint = 4000", "journal_size_limit = 67108864",
			"temp_store = MEMORY", // or the journal of each statement that overwrites rows would go to a file
			"busy_timeout = 0",    // the writer polls for the lock itself, more often than this would
		)
	}
	if err != nil {
		return nil, errors.Join(explainSQLite(options.Location, err), c.close())
	}
	flush := func() { flushJournal(c, options.Location) }
	writer := startWriter(&session{c, options.Before}, options.Timeout, flush)
	return &sqliteEngine{options.Location, readers, watcher, writer, options.Timeout, options.Before}, nil
}

// useJournal turns on the write-ahead log. When two processes do that to a new file at once, SQLite
// refuses one of them without heeding busy_timeout, since each would wait for the other.
func useJournal(c *sqliteConnection, timeout time.Duration) error {
	for deadline := time.Now().Add(timeout); ; time.Sleep(lockPoll) {
		if err := c.set("journal_mode = WAL"); sqliteCode(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

func newReaders(path string, count int, wait string) (*puddle.Pool[*sqliteConnection], error) {
	return puddle.NewPool(&puddle.Config[*sqliteConnection]{
		MaxSize: int32(count),
		Constructor: func(context.Context) (*sqliteConnection, error) {
			return connectSQLite(path, wait, "query_only = ON", readerCache)
		},
		Destructor: func(c *sqliteConnection) { _ = c.close() }, // a reader has nothing to lose
	})
}

// syncDataOnly is as durable, without waiting for the file's times. A refusal costs speed and nothing else.
var syncDataOnly = sync.OnceFunc(func() { _, _ = sqlite.Fdatasync(true) })

var sqliteFailures = map[int]*apperr.Error{
	codes.SQLITE_FULL: errFull, codes.SQLITE_READONLY: errReadOnly, codes.SQLITE_IOERR: errDisk,
}

func explainSQLite(path string, err error) error {
	switch code := sqliteCode(err); {
	case code == codes.SQLITE_NOTADB, errors.Is(err, errForeign):
		return apperr.Invalid("database_foreign").With("Path", path)
	case code == codes.SQLITE_BUSY:
		return apperr.Unavailable("database_locked").With("Path", path)
	case code == codes.SQLITE_CORRUPT, errors.Is(err, errDamaged):
		return apperr.Invalid("database_damaged").With("Path", path)
	case code == codes.SQLITE_CANTOPEN:
		return unopened(path, fs.ErrPermission) // since checkFile has found it there
	case sqliteFailures[code] != nil:
		return because(sqliteFailures[code], err)
	default:
		return unopened(path, err)
	}
}

func (e *sqliteEngine) explain(err error) error {
	if sqliteCode(err) == codes.SQLITE_CORRUPT {
		return explainSQLite(e.path, err)
	}
	return err
}

// sqliteCode is the primary result code in err, or zero.
func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return 0
}

var errForeign = errors.New("another program's database")

// refuseForeign comes before anything changes the file. Ours is empty, or has
// the table that migrate makes.
func refuseForeign(c *sqliteConnection) error {
	return c.query(`SELECT COUNT(*) FROM sqlite_schema
		HAVING COUNT(*) > 0 AND NOT MAX(name = 'migrations' AND sql LIKE '%applied_at BIGINT%')`,
		nil, func([]driver.Value) error { return errForeign })
}

func (e *sqliteEngine) read(ctx context.Context, work func(*session) error) error {
	waiting, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	reader, err := e.readers.Acquire(waiting)
	if err != nil && waiting.Err() != nil {
		return cmp.Or(ctx.Err(), error(ErrBusy))
	} else if err != nil {
		return err
	}
	defer reader.Release()
	return (&session{reader.Value(), e.before}).transact("BEGIN", work)
}

func (e *sqliteEngine) commits(ctx context.Context) (version string, err error) {
	watcher, err := e.watcher.Acquire(ctx)
	if err != nil {
		return "", err
	}
	defer watcher.Release()
	err = watcher.Value().query(`PRAGMA data_version`, nil, func(row []driver.Value) error {
		version = fmt.Sprint(row[0])
		return nil
	})
	return version, err
}

func (e *sqliteEngine) write(ctx context.Context, work func(*session) error) error {
	err := e.writer.submit(ctx, work)
	if failure := sqliteFailures[sqliteCode(err)]; failure != nil {
		return because(failure, err)
	}
	return err
}

func (e *sqliteEngine) chunksAtOnce() int64 { return 1 }

func (e *sqliteEngine) batchesAtOnce() int { return 1 }

// close ends with the writer, which as the last connection folds the WAL into the file.
func (e *sqliteEngine) close() error {
	e.writer.stop()
	e.readers.Close()
	e.watcher.Close()
	return e.writer.session.connection.(*sqliteConnection).close()
}
