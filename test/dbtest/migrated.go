package dbtest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/schema"
)

// templates are the migrated databases that this process copies, each made when it is first needed.
var templates struct {
	sync.Mutex
	sqliteFile       []byte
	postgresDatabase string
}

func migratedSQLite(tb testing.TB) string {
	tb.Helper()
	templates.Lock()
	defer templates.Unlock()
	if templates.sqliteFile == nil {
		original := SQLite(tb)
		migrate(tb, original)
		content, err := os.ReadFile(original)
		check(tb, err)
		templates.sqliteFile = content
	}
	path := SQLite(tb)
	check(tb, os.WriteFile(path, templates.sqliteFile, 0o600))
	return path
}

func migratedPostgres(tb testing.TB) string {
	tb.Helper()
	name := "placar_test_" + secret.New()
	execute(tb, "CREATE DATABASE "+name+" TEMPLATE "+postgresTemplate(tb)+" STRATEGY FILE_COPY") // a third of the default's time
	tb.Cleanup(func() { execute(tb, "DROP DATABASE "+name+" WITH (FORCE)") })
	return postgresDatabaseURL(tb, name)
}

// postgresTemplate names a database that stays on the server, for every run with the same migrations.
func postgresTemplate(tb testing.TB) string {
	tb.Helper()
	templates.Lock()
	defer templates.Unlock()
	if templates.postgresDatabase != "" {
		return templates.postgresDatabase
	}
	ctx, name := tb.Context(), "placar_template_"+migrationsDigest(tb)
	conn, err := pgx.Connect(ctx, postgresURL(tb).String())
	check(tb, err)
	defer conn.Close(ctx) // which lets go of the lock
	_, err = conn.Exec(ctx, `SELECT pg_advisory_lock(hashtext($1))`, name)
	check(tb, err)
	var exists bool
	check(tb, conn.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM pg_database WHERE datname = $1)`, name).Scan(&exists))
	if !exists {
		// It gets its name last, so that a run that is killed leaves no template without tables.
		unfinished := "placar_test_" + secret.New()
		execute(tb, "CREATE DATABASE "+unfinished)
		migrate(tb, postgresDatabaseURL(tb, unfinished))
		execute(tb, "ALTER DATABASE "+unfinished+" RENAME TO "+name)
	}
	templates.postgresDatabase = name
	return name
}

func postgresDatabaseURL(tb testing.TB, name string) string {
	tb.Helper()
	location := postgresURL(tb)
	location.Path = "/" + name
	return location.String()
}

func migrate(tb testing.TB, location string) {
	tb.Helper()
	d, err := db.Open(tb.Context(), db.Options{Location: location, Create: true, Migrations: schema.Migrations})
	check(tb, err)
	check(tb, d.Close())
}

func migrationsDigest(tb testing.TB) string {
	tb.Helper()
	names, err := fs.Glob(schema.Migrations, "*.sql")
	check(tb, err)
	digest := sha256.New()
	for _, name := range names {
		content, err := schema.Migrations.ReadFile(name)
		check(tb, err)
		digest.Write(content)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}
