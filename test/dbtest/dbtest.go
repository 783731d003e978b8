// Package dbtest gives tests empty, real databases of both kinds.
package dbtest

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/placar/placar/internal/platform/secret"
)

// A Kind makes empty databases, and gives each one's location.
type Kind func(testing.TB) string

// Each runs a test on SQLite and on PostgreSQL.
func Each(t *testing.T, test func(*testing.T, Kind)) {
	t.Helper()
	onBoth(t, SQLite, Postgres, test)
}

// EachMigrated is Each with databases that already have the program's tables, which is quicker than migrating each.
func EachMigrated(t *testing.T, test func(*testing.T, Kind)) {
	t.Helper()
	onBoth(t, migratedSQLite, migratedPostgres, test)
}

func onBoth(t *testing.T, sqlite, postgres Kind, test func(*testing.T, Kind)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, sqlite) })
	t.Run("postgres", func(t *testing.T) {
		postgresURL(t)
		test(t, postgres)
	})
}

// SQLite names a file that does not exist yet.
func SQLite(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "placar.db")
}

// Postgres makes a schema on the server that PLACAR_TEST_POSTGRES names, and
// drops it after the test.
func Postgres(tb testing.TB) string {
	tb.Helper()
	schema := "test_" + secret.New()
	execute(tb, "CREATE SCHEMA "+schema)
	tb.Cleanup(func() { execute(tb, "DROP SCHEMA "+schema+" CASCADE") })
	location := postgresURL(tb)
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

// execute runs a statement on the PostgreSQL server, also while a test is being cleaned up.
func execute(tb testing.TB, statement string) {
	tb.Helper()
	ctx := context.WithoutCancel(tb.Context())
	conn, err := pgx.Connect(ctx, postgresURL(tb).String())
	check(tb, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	check(tb, err)
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func postgresURL(tb testing.TB) *url.URL {
	tb.Helper()
	setting := os.Getenv("PLACAR_TEST_POSTGRES")
	if setting == "" {
		tb.Skip("set PLACAR_TEST_POSTGRES to a postgres:// URL to test on PostgreSQL 15 or later")
	}
	server, err := url.Parse(setting)
	check(tb, err)
	return server
}

// A Clock moves only when a test moves it, unless it is running.
type Clock struct {
	mu  sync.Mutex
	now time.Time
	// started is zero for a clock that stands still.
	started time.Time
}

// RunningClock keeps the machine's time, plus whatever a test adds. It is for tests whose jobs run by themselves.
func RunningClock() *Clock { return &Clock{now: time.Now(), started: time.Now()} }

// NewClock starts at noon on Monday, 15 June 2026, in UTC.
func NewClock() *Clock { return &Clock{now: time.Date(2026, time.June, 15, 12, 0, 0, 0, time.UTC)} }

// Now is the clock's time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.started.IsZero() {
		return c.now
	}
	return c.now.Add(time.Since(c.started))
}

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(by)
}
