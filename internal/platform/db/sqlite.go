package db

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/jackc/puddle/v2"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/fault"
)

// sqliteEngine is a pool of readers and one writer.
type sqliteEngine struct {
	path     string
	readers  *puddle.Pool[*sqliteConnection]
	writer   *writer
	patience time.Duration
	before   func(statement string) error
}

func openSQLite(_ context.Context, options Options) (engine, error) {
	if err := checkFile(options); err != nil {
		return nil, err
	}
	syncDataOnly()
	wait := fmt.Sprint("busy_timeout = ", options.Patience.Milliseconds())
	readers, err := puddle.NewPool(&puddle.Config[*sqliteConnection]{
		MaxSize: int32(max(8, 2*runtime.GOMAXPROCS(0))),
		Constructor: func(context.Context) (*sqliteConnection, error) {
			return connectSQLite(options.Location, wait, "query_only = ON")
		},
		Destructor: func(c *sqliteConnection) { _ = c.close() }, // a reader has nothing to lose
	})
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
		// The writer polls for the lock itself, more often than busy_timeout would.
		err = c.set("journal_mode = WAL", "synchronous = "+synchronous, "foreign_keys = ON",
			"cache_size = -16000", "wal_autocheckpoint = 4000", "journal_size_limit = 67108864", "busy_timeout = 0")
	}
	if err != nil {
		return nil, errors.Join(explainSQLite(options.Location, err), c.close())
	}
	return &sqliteEngine{options.Location, readers, startWriter(&session{c, options.Before}, options.Patience), options.Patience, options.Before}, nil
}

// syncDataOnly is as durable, without waiting for the file's times. A refusal costs speed and nothing else.
var syncDataOnly = sync.OnceFunc(func() { _, _ = sqlite.Fdatasync(true) })

func checkFile(options Options) error {
	file, err := os.Stat(options.Location)
	switch {
	case err == nil && file.IsDir(), options.Location == "":
		return fault.Invalid("database_foreign").With("Path", options.Location)
	case err == nil:
		return nil
	case !errors.Is(err, fs.ErrNotExist):
		return unopened(options.Location, err)
	case !options.Create:
		return fault.NotFound("database_missing").With("Path", options.Location)
	}
	// The file will hold password hashes, and SQLite would let everyone read it.
	created, err := os.OpenFile(options.Location, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return unopened(options.Location, err)
	}
	return created.Close()
}

func unopened(path string, err error) error {
	return fault.Unavailable("database_unopened").With("Path", path).Nest("Cause", disk.Cause(err))
}

var sqliteFailures = map[int]*fault.Error{codes.SQLITE_FULL: errFull, codes.SQLITE_READONLY: errReadOnly, codes.SQLITE_IOERR: errDisk}

func explainSQLite(path string, err error) error {
	switch code := sqliteCode(err); {
	case code == codes.SQLITE_NOTADB, errors.Is(err, errForeign):
		return fault.Invalid("database_foreign").With("Path", path)
	case code == codes.SQLITE_BUSY:
		return fault.Unavailable("database_locked").With("Path", path)
	case code == codes.SQLITE_CORRUPT:
		return fault.Invalid("database_damaged").With("Path", path)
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
	return c.query(`SELECT COUNT(*) FROM sqlite_schema HAVING COUNT(*) > 0 AND NOT MAX(name = 'migrations' AND sql LIKE '%applied_at BIGINT%')`,
		nil, func([]driver.Value) error { return errForeign })
}

func (e *sqliteEngine) read(ctx context.Context, work func(*session) error) error {
	waiting, cancel := context.WithTimeout(ctx, e.patience)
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

func (e *sqliteEngine) write(ctx context.Context, work func(*session) error) error {
	err := e.writer.submit(ctx, work)
	if failure := sqliteFailures[sqliteCode(err)]; failure != nil {
		return because(failure, err)
	}
	return err
}

// close ends with the writer, which as the last connection folds the WAL into the file.
func (e *sqliteEngine) close() error {
	e.writer.stop()
	e.readers.Close()
	return e.writer.session.connection.(*sqliteConnection).close()
}
