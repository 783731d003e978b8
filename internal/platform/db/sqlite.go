package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/placar/placar/internal/platform/fault"
)

// sqliteEngine is a pool of readers and one writer.
type sqliteEngine struct {
	pool     *sql.DB
	sessions []*session
	readers  chan *session
	writer   *writer
	before   func(statement string) error
}

func openSQLite(ctx context.Context, options Options) (engine, error) {
	if err := checkFile(options); err != nil {
		return nil, err
	}
	pool, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(options.Location)}).EscapedPath())
	if err != nil {
		return nil, err
	}
	e := &sqliteEngine{pool: pool, before: options.Before, readers: make(chan *session, max(4, 2*runtime.GOMAXPROCS(0)))}
	if err := e.connect(ctx, options.Patience); err != nil {
		return nil, errors.Join(explainSQLite(options.Location, err), e.disconnect())
	}
	return e, nil
}

func checkFile(options Options) error {
	file, err := os.Stat(options.Location)
	switch {
	case err == nil && file.IsDir(), options.Location == "":
		return fault.Invalid("database_foreign").With("Path", options.Location)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case !options.Create:
		return fault.NotFound("database_missing").With("Path", options.Location)
	}
	// The file will hold password hashes, and SQLite would let everyone read it.
	created, err := os.OpenFile(options.Location, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return fault.Unavailable("database_unopened").With("Path", options.Location).With("Cause", errors.Unwrap(err).Error())
	}
	return created.Close()
}

func explainSQLite(path string, err error) error {
	if errors.Is(err, errForeign) {
		return fault.Invalid("database_foreign").With("Path", path)
	}
	switch sqliteCode(err) {
	case codes.SQLITE_BUSY:
		return fault.Unavailable("database_locked").With("Path", path)
	case codes.SQLITE_NOTADB:
		return fault.Invalid("database_foreign").With("Path", path)
	default:
		return fault.Unavailable("database_unopened").With("Path", path).With("Cause", err.Error())
	}
}

// sqliteCode is the primary result code in err, or zero.
func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return 0
}

func (e *sqliteEngine) connect(ctx context.Context, patience time.Duration) error {
	wait := fmt.Sprint("busy_timeout = ", patience.Milliseconds())
	if err := e.refuseForeign(ctx, wait); err != nil {
		return err
	}
	// The writer polls for the lock itself, more often than busy_timeout would.
	s, err := e.open(ctx, wait, "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON",
		"cache_size = -16000", "wal_autocheckpoint = 4000", "journal_size_limit = 67108864", "busy_timeout = 0")
	if err != nil {
		return err
	}
	for range cap(e.readers) {
		reader, err := e.open(ctx, wait, "query_only = ON")
		if err != nil {
			return err
		}
		e.readers <- reader
	}
	e.writer = startWriter(s, patience)
	return nil
}

var errForeign = errors.New("another program's database")

// refuseForeign comes before anything changes the file. Ours is empty, or has
// the table that migrate makes.
func (e *sqliteEngine) refuseForeign(ctx context.Context, wait string) error {
	var ours bool
	err := e.pool.QueryRowContext(ctx, `PRAGMA `+wait+`;
		SELECT COUNT(*) = 0 OR MAX(name = 'migrations' AND sql LIKE '%applied_at BIGINT%') FROM sqlite_schema`).Scan(&ours)
	if err == nil && !ours {
		return errForeign
	}
	return err
}

func (e *sqliteEngine) open(ctx context.Context, pragmas ...string) (*session, error) {
	conn, err := e.pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	s := &session{conn: conn, before: e.before, prepared: map[string]*sql.Stmt{}}
	e.sessions = append(e.sessions, s)
	for _, pragma := range pragmas {
		if _, err := conn.ExecContext(ctx, "PRAGMA "+pragma); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (e *sqliteEngine) read(ctx context.Context, work func(*session) error) error {
	select {
	case s, open := <-e.readers:
		if !open {
			return sql.ErrConnDone
		}
		defer func() { e.readers <- s }()
		return s.transact("BEGIN", work)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *sqliteEngine) write(ctx context.Context, work func(*session) error) error {
	return e.writer.submit(ctx, work)
}

func (e *sqliteEngine) close() error {
	e.writer.stop()
	for range cap(e.readers) {
		<-e.readers
	}
	close(e.readers)
	return e.disconnect()
}

func (e *sqliteEngine) disconnect() error {
	var errs []error
	for _, s := range e.sessions {
		errs = append(errs, s.close())
	}
	return errors.Join(append(errs, e.pool.Close())...)
}

var anyOfList = regexp.MustCompile(`= ANY\((\$\d+)\)`)

// sqliteSQL translates a test against a List.
func sqliteSQL(query string) string {
	return anyOfList.ReplaceAllString(query, "IN (SELECT value FROM json_each($1))")
}
