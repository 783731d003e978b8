// Package cli_test runs the program as people do, in processes of its own.
package cli_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/cli"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// TestMain puts this binary on the PATH as placar, with the same main.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"placar": func() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }})
}

func TestOnEitherDatabase(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		testscript.Run(t, testscript.Params{
			Dir:  "testdata/any",
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"tamper": tamper},
			Setup: func(env *testscript.Env) error {
				env.Setenv("PLACAR_DB", kind(t))
				return nil
			},
		})
	})
}

func TestDatabaseFiles(t *testing.T) {
	readOnly := filepath.Join(t.TempDir(), "read-only")
	Check(t, os.WriteFile(readOnly, nil, 0o400))
	privileged := os.WriteFile(readOnly, nil, 0o400) == nil
	testscript.Run(t, testscript.Params{
		Dir:       "testdata/sqlite",
		Condition: func(name string) (bool, error) { return name == "privileged" && privileged, nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"sqlite": sqlite},
	})
}

// tamper runs a statement on $PLACAR_DB behind the program's back.
func tamper(ts *testscript.TestScript, _ bool, arguments []string) {
	ctx := context.Background()
	a, err := app.Open(ctx, db.Options{Location: ts.Getenv("PLACAR_DB"), Now: time.Now}, app.Connections{})
	ts.Check(err)
	defer a.Close()
	ts.Check(db.Do(ctx, a.DB, func(tx *db.Tx) error { return tx.Exec(arguments[0]) }))
}

// sqlite is another program, which runs statements on a file and keeps it open.
func sqlite(ts *testscript.TestScript, _ bool, arguments []string) {
	other, err := sql.Open("sqlite", ts.MkAbs(arguments[0]))
	ts.Check(err)
	conn, err := other.Conn(context.Background())
	ts.Check(err)
	ts.Defer(func() {
		conn.Close()
		other.Close()
	})
	_, err = conn.ExecContext(context.Background(), arguments[1])
	ts.Check(err)
}
