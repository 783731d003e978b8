package backup_test

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/schema"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/dumptest"
)

func take(tb testing.TB, d *db.DB) []byte {
	tb.Helper()
	var file bytes.Buffer
	Must(backup.Take(tb.Context(), d, &file))(tb)
	return file.Bytes()
}

func restore(tb testing.TB, file []byte, location string) error {
	return Err(backup.Restore(tb.Context(), bytes.NewReader(file),
		db.Options{Location: location, Create: true, Migrations: schema.Migrations}))
}

func restored(t *testing.T, file []byte, kind dbtest.Kind) *Site {
	t.Helper()
	location := kind(t)
	Check(t, restore(t, file, location))
	return Open(t, location, dbtest.NewClock())
}

func small(tb testing.TB, kind dbtest.Kind) (*Site, board.Ref) {
	s := Open(tb, kind(tb), dbtest.NewClock())
	ref := s.Board("club/ladder", standing.Elo, board.Settings{})
	s.Launch("club", nil)
	s.Record(ref, "Ana > Bia")
	return s, ref
}

func TestAWholeSiteGoesToPostgresAndBackByteForByte(t *testing.T) {
	middle := dbtest.Postgres(t)
	site := Must(demo.Open(t.Context(), dbtest.SQLite(t)))(t)
	original := take(t, site.DB)
	Check(t, site.Close())
	Check(t, restore(t, original, middle))
	there := take(t, Open(t, middle, dbtest.NewClock()).DB)
	back := restored(t, there, dbtest.SQLite)
	back.RequireSound()

	if !bytes.Equal(take(t, back.DB), there) {
		t.Error("the two databases give different files")
	}
	_, want, _ := strings.Cut(dumptest.Lines(t, original), "\n")
	if _, got, _ := strings.Cut(dumptest.Lines(t, there), "\n"); got != want {
		t.Error("the rows changed on the way")
	}
}

func TestABackupUnderLoadPassesTheAuditOnBothDatabases(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		s, ref := small(t, kind)
		var writers sync.WaitGroup
		writing, stop := context.WithCancel(t.Context())
		settled := make(chan struct{})
		for range 3 {
			writers.Go(func() {
				for writing.Err() == nil {
					if err := Err(s.Results.Report(t.Context(), s.Operator, ref, Game("Bia > Ana"))); err != nil {
						t.Error(err)
					}
					select {
					case settled <- struct{}{}:
					default:
					}
				}
			})
		}
		// Results settle all along, and some surely before the snapshot and before its end.
		var file bytes.Buffer
		wait := func() {
			for range 10 {
				<-settled
			}
		}
		wait()
		Must(backup.Take(t.Context(), s.DB, writerFunc(func(p []byte) (int, error) {
			wait()
			return file.Write(p)
		})))(t)
		stop()
		writers.Wait()

		dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
			copied := restored(t, file.Bytes(), kind)
			if got, all := copied.Standings(ref)[0].Played, s.Standings(ref)[0].Played; got <= 10 || got >= all {
				t.Errorf("the backup has %d of %d results", got, all)
			}
			copied.RequireSound()
			copied.Record(ref, "Caio > Ana")
			copied.RequireSound()
		})
	})
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func TestAnOlderBackupIsMigratedAndGivesNoIDAgain(t *testing.T) {
	first := &fstest.MapFile{Data: []byte(`CREATE TABLE notes (id {{.ID}}, text TEXT NOT NULL, data {{.Bytes}} NOT NULL)`)}
	second := &fstest.MapFile{Data: []byte(`ALTER TABLE notes RENAME COLUMN text TO body; UPDATE notes SET body = body || '!'`)}
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		old := Must(db.Open(t.Context(), db.Options{Location: kind(t), Create: true, Migrations: fstest.MapFS{"1.sql": first}}))(t)
		defer old.Close()
		Check(t, db.Do(t.Context(), old, func(tx *db.Tx) error {
			if err := tx.Exec(`INSERT INTO notes (text, data) VALUES ($1, $2), ('gone', $2)`,
				"\"é\"\n\u2028🎲", []byte{}); err != nil {
				return err
			}
			return tx.Exec(`DELETE FROM notes WHERE id = 2`)
		}))
		into := db.Options{Location: kind(t), Create: true, Migrations: fstest.MapFS{"1.sql": first, "2.sql": second}}
		Must(backup.Restore(t.Context(), bytes.NewReader(take(t, old)), into))(t)

		later := Must(db.Open(t.Context(), into))(t)
		defer later.Close()
		Equal(t, Must(db.Write(t.Context(), later, func(tx *db.Tx) ([]string, error) {
			Check(t, tx.Exec(`INSERT INTO notes (body, data) VALUES ('new', $1)`, []byte{1}))
			return db.Column[string](tx, `SELECT id || ' ' || body FROM notes ORDER BY id`)
		}))(t), []string{"1 \"é\"\n\u2028🎲!", "3 new"})
	})
}

func TestABadFileIsNamedAndLeavesTheDatabaseEmpty(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		s, ref := small(t, kind)
		good, target := take(t, s.DB), kind(t)
		lines := dumptest.Lines(t, good)
		flipped := bytes.Clone(good)
		flipped[len(good)-6]++
		for _, bad := range []struct {
			code string
			file []byte
		}{
			{"dump_foreign", nil},
			{"dump_foreign", []byte("winner,loser\nAna,Bia\n")},
			{"dump_foreign", dumptest.Pack("{}\n")},
			{"dump_other_kind", dumptest.Replace(t, good, `"backup"`, `"archive"`)},
			{"dump_newer", dumptest.Replace(t, good, `"format":1`, `"format":2`)},
			{"dump_newer", dumptest.Replace(t, good, `"schema":`, `"schema":9`)},
			{"dump_truncated", good[:len(good)/2]},
			{"dump_truncated", good[:len(good)-1]},
			{"dump_truncated", dumptest.Pack(lines)},
			{"dump_damaged", flipped},
			{"dump_damaged", dumptest.Pack(lines + `{"sha256":"00"}` + "\n")},
			{"dump_damaged", dumptest.Replace(t, good, `"Ana"`, `7`)},
			{"dump_damaged", dumptest.Replace(t, good, `"Ana"`, `"\u0000"`)},
			{"dump_damaged", dumptest.Replace(t, good, `{"table":"votes"`, `{"table":"votes; --"`)},
			{"dump_damaged", dumptest.Seal(lines[:strings.LastIndex(lines, `{"table"`)])},
			{"restore_failed", dumptest.Replace(t, good, `"Ana"`, `null`)},
		} {
			Refused(t, restore(t, bad.file, target), bad.code)
		}
		Check(t, restore(t, good, target))

		s.Record(ref, "Caio > Ana")
		before := s.Table(ref)
		Refused(t, restore(t, good, s.Location), "restore_not_empty")
		Equal(t, s.Table(ref), before)
	})
}

func TestAFullDiskKeepsTheEarlierBackup(t *testing.T) {
	s, _ := small(t, dbtest.SQLite)
	path := filepath.Join(t.TempDir(), "site.backup")
	Must(backup.Save(t.Context(), s.DB, path))(t)
	earlier := Must(os.ReadFile(path))(t)

	Refused(t, disk.Write(path, func(out io.Writer) error {
		return Err(backup.Take(t.Context(), s.DB, writerFunc(func(p []byte) (int, error) {
			return Must(out.Write(p[:len(p)/2]))(t), &fs.PathError{Op: "write", Err: syscall.ENOSPC}
		})))
	}), "file_unwritten")
	Equal(t, Must(os.ReadFile(path))(t), earlier)
	Equal(t, len(Must(os.ReadDir(filepath.Dir(path)))(t)), 1)
}

func TestAScheduleKeepsTheLatest(t *testing.T) {
	s, _ := small(t, dbtest.SQLite)
	schedule := backup.Schedule{Folder: filepath.Join(t.TempDir(), "backups"), Every: 2 * time.Hour, Keep: 2}
	Check(t, schedule.Prepare())
	for _, name := range []string{"by-hand.backup", ".placar-partial-1"} {
		Check(t, os.WriteFile(filepath.Join(schedule.Folder, name), nil, 0o600))
	}
	for range 6 {
		Must(schedule.TakeDue(t.Context(), s.DB))(t)
		s.Clock.Advance(time.Hour)
	}
	Equal(t, Must(fs.Glob(os.DirFS(schedule.Folder), "*"))(t),
		[]string{"by-hand.backup", "placar-20260615-140001.backup", "placar-20260615-160001.backup"})
}

// FuzzRestore changes a file both as it is packed and beneath its checksum.
func FuzzRestore(f *testing.F) {
	migrations := fstest.MapFS{"1.sql": {Data: []byte(`
		CREATE TABLE a (id {{.ID}}, up BIGINT REFERENCES a (id), r DOUBLE PRECISION, b BOOLEAN, t TEXT, d {{.Bytes}})`)}}
	lines := `{"placar":"backup","format":1,"schema":1,"made_at":"2026-06-15T12:00:00Z"}
{"table":"a","columns":["id","up","r","b","t","d"],"last_id":5}
[1,null,-1.5e3,true,"é\n","AAE="]
[2,1,0,false,"",""]
`
	f.Add([]byte(lines), true)
	f.Add(dumptest.Seal(lines), false)
	f.Fuzz(func(t *testing.T, file []byte, seal bool) {
		if seal {
			file = dumptest.Seal(string(file))
		}
		into := db.Options{Location: dbtest.SQLite(t), Create: true, Migrations: migrations}
		if _, err := backup.Restore(t.Context(), bytes.NewReader(file), into); err != nil {
			if apperr.Code(err) == "" {
				t.Fatal(err)
			}
			return
		}
		// Whatever is taken in can be backed up and taken in again.
		d := Must(db.Open(t.Context(), into))(t)
		defer d.Close()
		into.Location = dbtest.SQLite(t)
		Must(backup.Restore(t.Context(), bytes.NewReader(take(t, d)), into))(t)
	})
}
