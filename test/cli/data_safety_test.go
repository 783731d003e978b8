package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/schema"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// inNewFolder has commands run in an empty folder, on its default database.
func inNewFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("PLACAR_DB", "placar.db")
	t.Setenv("PLACAR_LANG", "en")
}

func importGames(t *testing.T, games string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "games.csv")
	Check(t, os.WriteFile(file, []byte("winner,loser\n"+games), 0o600))
	placar(t, "import", file, "--community", "club", "--board", "ladder")
}

func standingsCSV(t *testing.T, flags ...string) string {
	t.Helper()
	return placar(t, append([]string{"standings", "--community", "club", "--board", "ladder", "--format", "csv"}, flags...)...)
}

// refusedWith runs a command that must fail, and say something.
func refusedWith(t *testing.T, want string, arguments ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	said, err := exec.CommandContext(ctx, "placar", arguments...).CombinedOutput()
	if err == nil || !strings.Contains(string(said), want) {
		t.Fatalf("placar %v: %v\n%s\nwant a refusal with %q", arguments, err, said, want)
	}
}

func reportGame(server *killableServer, key, winner string) error {
	game := fmt.Sprintf(`{"seats":[{"name":%q,"place":1},{"name":"Bia","place":2}]}`, winner)
	return Err(ask(http.MethodPost, server.api()+"/communities/club/boards/ladder/results", key, game))
}

func filesLike(t *testing.T, pattern string) []string { return Must(filepath.Glob(pattern))(t) }

// killWithJournal leaves a result that is only in the journal, and gives the standings with it.
func killWithJournal(t *testing.T) string {
	t.Helper()
	key, server := placar(t, "key", "create", "--name", "App"), startKillableServers(t, 1, "placar.db")[0]
	// An open snapshot keeps the server from emptying the journal, however slow this test is.
	reader := Must(db.Open(t.Context(), db.Options{Location: "placar.db"}))(t)
	files := map[string][]byte{}
	var standings string
	Must(db.Read(t.Context(), reader, func(tx *db.Tx) (int, error) {
		version := Must(tx.Version())(t)
		Check(t, reportGame(server, key, "Last"))
		standings = standingsCSV(t)
		server.kill()
		for _, name := range []string{"placar.db", "placar.db-wal"} {
			files[name] = Must(os.ReadFile(name))(t)
		}
		return version, nil
	}))(t)
	Check(t, reader.Close())
	for name, content := range files {
		Check(t, os.WriteFile(name, content, 0o600))
	}
	return standings
}

func TestNoDatabaseIsMadeBesideTheJournalOfAnother(t *testing.T) {
	inNewFolder(t)
	importGames(t, "Ana,Bia")
	backedUp := standingsCSV(t)
	placar(t, "backup", "site.backup")
	latest := killWithJournal(t)
	Check(t, os.Rename("placar.db", "moved.db"))

	for _, command := range []string{"restore site.backup", "serve --addr 127.0.0.1:0", "key create --name App"} {
		refusedWith(t, "its journal placar.db-wal is still there", strings.Fields(command)...)
		Equal(t, filesLike(t, "placar.db"), nil)
	}

	said := placar(t, "restore", "site.backup", "--replace")
	Equal(t, standingsCSV(t), backedUp)
	placar(t, "audit")
	journal := filesLike(t, "placar-replaced-*.db-wal")[0]
	if !strings.Contains(said, journal) {
		t.Errorf("%s is not named in: %s", journal, said)
	}
	Check(t, os.Rename("moved.db", strings.TrimSuffix(journal, "-wal")))
	Equal(t, standingsCSV(t, "--db", strings.TrimSuffix(journal, "-wal")), latest)
}

func TestReplacingKeepsTheOldFileWhole(t *testing.T) {
	inNewFolder(t)
	importGames(t, "Ana,Bia")
	backedUp := standingsCSV(t)
	placar(t, "backup", "site.backup")
	latest := killWithJournal(t)

	Check(t, os.WriteFile("cut.backup", Must(os.ReadFile("site.backup"))(t)[:300], 0o600))
	refusedWith(t, "The file is incomplete", "restore", "cut.backup", "--replace")
	Equal(t, filesLike(t, "placar-replaced-*"), nil)

	placar(t, "restore", "site.backup", "--replace")
	Equal(t, standingsCSV(t), backedUp)
	kept := filesLike(t, "placar-replaced-*")
	Equal(t, len(kept), 1)
	Equal(t, standingsCSV(t, "--db", kept[0]), latest)

	startKillableServers(t, 1, "placar.db")
	refusedWith(t, "is in use", "restore", "site.backup", "--replace")
}

func TestReplacingOnPostgreSQLKeepsTheOldTablesAndStopsTheServer(t *testing.T) {
	location := dbtest.Postgres(t)
	inNewFolder(t)
	t.Setenv("PLACAR_DB", location)
	importGames(t, "Ana,Bia")
	backedUp := standingsCSV(t)
	placar(t, "backup", "site.backup")
	importGames(t, "Caio,Ana")
	latest, server := standingsCSV(t), startKillableServers(t, 1, location)[0]

	words := strings.Fields(placar(t, "restore", "site.backup", "--replace"))
	kept := strings.TrimSuffix(words[len(words)-1], ".")
	conn := Must(pgx.Connect(t.Context(), location))(t)
	defer conn.Close(t.Context())
	defer func() { Must(conn.Exec(t.Context(), "DROP SCHEMA "+kept+" CASCADE"))(t) }()

	Equal(t, standingsCSV(t), backedUp)
	Equal(t, standingsCSV(t, "--db", regexp.MustCompile(`search_path=\w+`).ReplaceAllString(location, "search_path="+kept)), latest)
	if server.process.Wait() == nil {
		t.Error("the server ended as if nothing were wrong")
	}
	server.process = nil
}

func TestADamagedFileIsNotServedAndCanBeReplaced(t *testing.T) {
	inNewFolder(t)
	importGames(t, "Ana,Bia")
	backedUp := standingsCSV(t)
	placar(t, "backup", "site.backup")
	s := Open(t, "placar.db", dbtest.NewClock())
	page := Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) ([]int, error) {
		return db.Column[int](tx, `SELECT rootpage FROM sqlite_schema WHERE name = 'seats'`)
	}))(t)[0]
	Check(t, s.Close())
	const pageSize = 4096
	content := Must(os.ReadFile("placar.db"))(t)
	clear(content[(page-1)*pageSize : page*pageSize])
	Check(t, os.WriteFile("placar.db", content, 0o600))

	refusedWith(t, "is damaged", "serve", "--addr", "127.0.0.1:0")
	placar(t, "restore", "site.backup", "--replace")
	Equal(t, standingsCSV(t), backedUp)
	Equal(t, bytes.Equal(Must(os.ReadFile(filesLike(t, "placar-replaced-*")[0]))(t), content), true)
}

func TestTheFileAloneIsWholeWhenQuietAndABackupIsTakenUnasked(t *testing.T) {
	inNewFolder(t)
	server := startKillableServers(t, 1, "placar.db")[0]
	key := placar(t, "key", "create", "--name", "App", "--rate", "0")
	journalEmpty := func() bool { return Must(os.Stat("placar.db-wal"))(t).Size() == 0 }
	for _, write := range []func(){
		func() { importGames(t, "Ana,Bia") }, // by another process
		func() { Check(t, reportGame(server, key, "Caio")) },
	} {
		write()
		eventually(t, "the journal to be emptied", journalEmpty)
		copied := filepath.Join(t.TempDir(), "copy.db")
		Check(t, os.WriteFile(copied, Must(os.ReadFile("placar.db"))(t), 0o600))
		Equal(t, standingsCSV(t, "--db", copied), standingsCSV(t))
	}

	eventually(t, "a backup", func() bool {
		return strings.Contains(Must(ask(http.MethodGet, server.api()+"/site/status", key, ""))(t), "last_backup_at")
	})
	placar(t, "restore", filesLike(t, "placar-backups/placar-*.backup")[0], "--db", "restored.db")
}

func TestDailyBackupsCanBeTurnedOff(t *testing.T) {
	inNewFolder(t)
	t.Setenv("PLACAR_BACKUP_EVERY", "0")
	server := startKillableServers(t, 1, "placar.db")[0]
	status := Must(ask(http.MethodGet, server.api()+"/site/status", placar(t, "key", "create", "--name", "App"), ""))(t)
	if strings.Contains(status, "last_backup_at") || filesLike(t, "placar-backups") != nil {
		t.Errorf("the status is %s", status)
	}
}

func TestABackupComesBeforeAMigration(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		inNewFolder(t)
		location := kind(t)
		t.Setenv("PLACAR_DB", location)
		names := Must(fs.Glob(schema.Migrations, "*.sql"))(t)
		earlier := fstest.MapFS{}
		for _, name := range names[:len(names)-1] {
			earlier[name] = &fstest.MapFile{Data: Must(schema.Migrations.ReadFile(name))(t)}
		}
		old := Must(db.Open(t.Context(), db.Options{Location: location, Create: true, Migrations: earlier}))(t)
		defer old.Close()
		write := func() error {
			return db.Do(t.Context(), old, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM jobs`) })
		}

		Check(t, os.WriteFile("notes.txt", nil, 0o600))
		refusedWith(t, "was not upgraded", "audit", "--backup-folder", "notes.txt/backups")
		Check(t, write())

		placar(t, "audit")
		taken := filesLike(t, filepath.Join(backup.DefaultFolder(location), "before-upgrade-*.backup"))
		Equal(t, len(taken), 1)
		file := Must(backup.Open(bytes.NewReader(Must(os.ReadFile(taken[0]))(t)), backup.SiteFile, 0))(t)
		Equal(t, file.Schema, len(earlier))

		Refused(t, write(), "database_upgraded")
		Refused(t, old.Ping(t.Context()), "database_upgraded")
	})
}

func TestACopySendsNothingUntilItIsSaidToBeLive(t *testing.T) {
	copies := map[string]func(*testing.T) string{
		"a restored backup": func(t *testing.T) string {
			placar(t, "backup", "site.backup")
			location := dbtest.SQLite(t)
			placar(t, "restore", "site.backup", "--db", location)
			return location
		},
		"a backup restored into PostgreSQL": func(t *testing.T) string {
			placar(t, "backup", "site.backup")
			location := dbtest.Postgres(t)
			placar(t, "restore", "site.backup", "--db", location)
			return location
		},
		"a copied file": func(t *testing.T) string {
			placar(t, "audit") // which as it ends moves the journal into the file
			Check(t, os.WriteFile("copy.db", Must(os.ReadFile("placar.db"))(t), 0o600))
			return "copy.db"
		},
	}
	for name, makeCopy := range copies {
		t.Run(name, func(t *testing.T) {
			inNewFolder(t)
			t.Setenv("PLACAR_WEBHOOK_ALLOW", "127.0.0.1")
			var calls atomic.Int64
			receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
			defer receiver.Close()
			importGames(t, "Ana,Bia")
			key, server := placar(t, "key", "create", "--name", "App", "--rate", "0"), startKillableServers(t, 1, "placar.db")[0]
			Must(ask(http.MethodPost, server.api()+"/communities/club/webhooks", key,
				fmt.Sprintf(`{"url":%q,"events":["result.approved"]}`, receiver.URL)))(t)
			server.kill()

			server.database = makeCopy(t)
			server.restart()
			Check(t, reportGame(server, key, "Test"))
			// A job that is due later than the delivery shows that the server has had its chance to send it.
			s := Open(t, server.database, dbtest.RunningClock())
			s.Tamper(`UPDATE jobs SET run_at = $1 WHERE kind = 'tidy'`, time.Now().Add(time.Second))
			eventually(t, "the later job", func() bool {
				return len(Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) ([]int, error) {
					return db.Column[int](tx, `SELECT 1 FROM jobs WHERE kind = 'tidy' AND run_at > $1`, time.Now().Add(time.Minute))
				}))(t)) > 0
			})
			Equal(t, calls.Load(), 0)
			if status := Must(ask(http.MethodGet, server.api()+"/site/status", key, ""))(t); !strings.Contains(status,
				`"outgoing_held":true`) {
				t.Errorf("the status is %s", status)
			}

			placar(t, "live", "--db", server.database)
			eventually(t, "the delivery", func() bool { return calls.Load() == 1 })
		})
	}
}

func TestTheNextRunClearsWhatAKilledOneLeft(t *testing.T) {
	inNewFolder(t)
	importGames(t, "Ana,Bia")
	running := Must(disk.NewScratch("."))(t)
	defer running.Remove()
	held := filesLike(t, ".placar-*")
	for _, command := range []string{"backup site.backup", "restore site.backup --db new.db", "restore site.backup --replace"} {
		Check(t, os.Mkdir(".placar-partial-killed", 0o700))
		for _, name := range []string{"lock", "placar.db"} {
			Check(t, os.WriteFile(filepath.Join(".placar-partial-killed", name), nil, 0o600))
		}
		placar(t, strings.Fields(command)...)
		Equal(t, filesLike(t, ".placar-*"), held)
	}
}
