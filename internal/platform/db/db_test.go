package db_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func options(location string) db.Options {
	return db.Options{Location: location, Create: true, Now: time.Now, Timeout: time.Minute, Migrations: fstest.MapFS{
		"1.sql": {Data: []byte(`CREATE TABLE requests (id {{.Bytes}} PRIMARY KEY, input {{.Bytes}}, answer {{.Bytes}}, created_at BIGINT);
			CREATE TABLE numbers (id {{.ID}}, n BIGINT UNIQUE)`)},
	}}
}

func open(t *testing.T, o db.Options) *db.DB {
	t.Helper()
	d := Must(db.Open(t.Context(), o))(t)
	t.Cleanup(func() { Check(t, d.Close()) })
	return d
}

func each(t *testing.T, test func(*testing.T, *db.DB)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) { test(t, open(t, options(kind(t)))) })
}

func insert(tx *db.Tx, n int) error { return tx.Exec(`INSERT INTO numbers (n) VALUES ($1)`, n) }

func numbers(t *testing.T, d *db.DB) []int {
	t.Helper()
	return Must(db.Read(t.Context(), d, func(tx *db.Tx) ([]int, error) {
		return db.Column[int](tx, `SELECT n FROM numbers ORDER BY n`)
	}))(t)
}

func TestAWriteThatFailsOrIsCancelledHarmsNoOther(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		var writers sync.WaitGroup
		var want []int
		for n := range 300 {
			if n%4 == 0 {
				want = append(want, n, n+1000)
			}
			writers.Go(func() {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				err := db.Do(ctx, d, func(tx *db.Tx) error {
					if err := insert(tx, n); err != nil {
						return err
					}
					switch n % 4 {
					case 1:
						cancel()
					case 2:
						return errors.New("refused")
					case 3:
						return tx.Exec(`INSERT INTO nowhere VALUES (1)`)
					}
					return insert(tx, n+1000)
				})
				if (err == nil) != (n%4 == 0) {
					t.Errorf("write %d: %v", n, err)
				}
			})
		}
		writers.Wait()
		if got := numbers(t, d); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("stored %v", got)
		}
	})
}

// queueBehind runs writes in one batch, by holding the writer until all are waiting.
func queueBehind(t *testing.T, d *db.DB, works ...func(*db.Tx) error) []error {
	t.Helper()
	errs := make([]error, len(works))
	var writers sync.WaitGroup
	holding := make(chan struct{})
	writers.Go(func() {
		_ = db.Do(t.Context(), d, func(*db.Tx) error { close(holding); time.Sleep(200 * time.Millisecond); return nil })
	})
	<-holding
	for i, work := range works {
		writers.Go(func() { errs[i] = db.Do(t.Context(), d, work) })
		time.Sleep(10 * time.Millisecond)
	}
	writers.Wait()
	return errs
}

func TestSQLiteAcknowledgesNothingOfALostTransaction(t *testing.T) {
	d := open(t, options(dbtest.SQLite(t)))
	errs := queueBehind(t, d,
		func(tx *db.Tx) error { return insert(tx, 0) },
		func(tx *db.Tx) error {
			_ = tx.Exec(`INSERT OR ROLLBACK INTO numbers (n) VALUES (7), (7)`)
			_ = insert(tx, 1)
			return nil
		},
		func(tx *db.Tx) error { return insert(tx, 2) },
		func(tx *db.Tx) error { _ = insert(tx, 3); panic("a defect") })
	stored := numbers(t, d)
	for n, err := range errs {
		if (err == nil) != slices.Contains(stored, n) {
			t.Errorf("write %d answered %v, and %v is stored", n, err, stored)
		}
	}
	if errs[1] == nil || errs[2] != nil || errs[3] == nil {
		t.Errorf("answers: %v", errs)
	}
}

func TestARepeatedRequestGetsItsFirstAnswer(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		var runs atomic.Int64
		ask := func(sender, input string) (int, error) {
			ctx := db.Once(t.Context(), db.Request{Sender: sender, Key: "k", Input: []byte(input)})
			return db.Write(ctx, d, func(tx *db.Tx) (int, error) {
				n := int(runs.Add(1))
				return n, insert(tx, n)
			})
		}
		var repeats sync.WaitGroup
		for range 20 {
			repeats.Go(func() {
				if answer, err := ask("ana", "x"); answer != 1 || err != nil {
					t.Errorf("answered %d, %v", answer, err)
				}
			})
		}
		repeats.Wait()
		_, err := ask("ana", "y")
		Refused(t, err, "idempotency_key_reused")
		if answer := Must(ask("bia", "x"))(t); answer != 2 {
			t.Errorf("another sender got %d", answer)
		}
	})
}

func TestADryRunAnswersAndStoresNothing(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		answer := Must(db.Write(db.DryRun(t.Context()), d, func(tx *db.Tx) (int, error) { return 7, insert(tx, 7) }))(t)
		if stored := numbers(t, d); answer != 7 || len(stored) != 0 {
			t.Errorf("answered %d and stored %v", answer, stored)
		}
	})
}

func TestAReadCannotWrite(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		if _, err := db.Read(t.Context(), d, func(tx *db.Tx) (int, error) { return 0, insert(tx, 1) }); err == nil {
			t.Error("a read wrote")
		}
	})
}

func TestBulkInsertsNeverReuseAnID(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		var all []int64
		for range 2 {
			Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error {
				ids := Must(db.NewIDs[int64](tx, "numbers", 203))(t)
				all = append(all, ids...)
				Check(t, db.Insert(tx, `numbers (id, n)`, ids, func(id *int64) []any { return []any{id, id} }, ""))
				if stored := Must(db.Column[int64](tx, `SELECT n FROM numbers WHERE id = ANY($1) ORDER BY n`,
					db.List(all)))(t); !slices.Equal(stored, ids) {
					t.Errorf("stored %v", stored)
				}
				return tx.Exec(`DELETE FROM numbers`)
			}))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(all)))) != 406 {
			t.Errorf("ids: %v", all)
		}
	})
}

func TestMigrationsRunOnceAndOnlyForward(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		older := options(kind(t))
		newer := options(older.Location)
		newer.Migrations.(fstest.MapFS)["2.sql"] = &fstest.MapFile{Data: []byte(`INSERT INTO numbers (n) VALUES (2)`)}
		var servers sync.WaitGroup
		for range 4 {
			servers.Go(func() {
				if d, err := db.Open(t.Context(), newer); err != nil || d.Close() != nil {
					t.Errorf("opening at once: %v", err)
				}
			})
		}
		servers.Wait()
		if got := numbers(t, open(t, newer)); !slices.Equal(got, []int{2}) {
			t.Errorf("stored %v", got)
		}
		_, err := db.Open(t.Context(), older)
		Refused(t, err, "database_newer")
	})
}

// Which of them makes the file, and which its journal, is down to chance, so it is tried many times.
func TestSeveralProgramsMakeOneFileAtOnce(t *testing.T) {
	for range 60 {
		shared := options(dbtest.SQLite(t))
		var programs sync.WaitGroup
		for range 4 {
			programs.Go(func() {
				if d, err := db.Open(t.Context(), shared); err != nil || d.Close() != nil {
					t.Errorf("opening at once: %v", err)
				}
			})
		}
		programs.Wait()
	}
}

func TestABadLocationIsNamed(t *testing.T) {
	folder := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(folder, "notes.txt"),
		[]byte("These are notes, long enough to be mistaken for a header."), 0o600))
	for location, code := range map[string]string{
		folder:                              "database_foreign",
		filepath.Join(folder, "notes.txt"):  "database_foreign",
		filepath.Join(folder, "no", "x.db"): "database_unopened",
		"postgres://%zz":                    "database_url_invalid",
		"postgre://ana:secret@127.0.0.1/db": "database_url_invalid",
		"user=ana password=secret":          "database_url_invalid",
	} {
		_, err := db.Open(t.Context(), options(location))
		Refused(t, err, code)
	}
	absent := options(filepath.Join(folder, "absent.db"))
	absent.Create = false
	_, err := db.Open(t.Context(), absent)
	Refused(t, err, "database_missing")
}

func TestWritesThatWaitForOneLockLeaveRoomForOthers(t *testing.T) {
	d := open(t, options(dbtest.Postgres(t)))
	Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, 1) }))
	touch := func(tx *db.Tx) error {
		_, err := tx.Changed(`UPDATE numbers SET n = $1 WHERE n = $1`, 1)
		return err
	}
	var waiting sync.WaitGroup
	Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error {
		err := touch(tx)
		for range 30 { // more than there are connections
			waiting.Go(func() { Check(t, db.Do(t.Context(), d, touch)) })
		}
		for _, writes := d.UnderWay(); writes <= 30; _, writes = d.UnderWay() {
			time.Sleep(time.Millisecond)
		}
		return errors.Join(err, db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, 2) }))
	}))
	waiting.Wait()
}

func TestPastTheQueueAWriteIsRefusedAndLaterOnesAreNot(t *testing.T) {
	d := open(t, options(dbtest.SQLite(t)))
	var waiting sync.WaitGroup
	Check(t, db.Do(t.Context(), d, func(*db.Tx) error {
		for n := range db.MaxUnderWay - 1 {
			waiting.Go(func() { Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, n) })) })
		}
		for _, writes := d.UnderWay(); writes < db.MaxUnderWay; _, writes = d.UnderWay() {
			time.Sleep(time.Millisecond)
		}
		Refused(t, db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, -1) }), "database_busy")
		return nil
	}))
	waiting.Wait()
	Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, -2) }))
	Equal(t, len(numbers(t, d)), db.MaxUnderWay)
}

func TestAFullOrReadOnlyDatabaseSaysSoAndStaysWhole(t *testing.T) {
	for code, pragma := range map[string][2]string{
		"database_full":      {"max_page_count = 20", "max_page_count = 100000"},
		"database_read_only": {"query_only = ON", "query_only = OFF"},
	} {
		var pending string
		var writer *db.Tx // kept, to reach the writer's connection between transactions
		o := options(dbtest.SQLite(t))
		o.Before = func(statement string) error {
			if set := pending; set != "" && statement == "BEGIN IMMEDIATE" {
				pending = ""
				return writer.Exec("PRAGMA " + set)
			}
			return nil
		}
		d := open(t, o)
		fill := func(tx *db.Tx) (err error) {
			for n := 0; n < 10_000 && err == nil; n++ {
				err = insert(tx, n)
			}
			return err
		}
		Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error { writer = tx; return insert(tx, -1) }))
		pending = pragma[0]
		Refused(t, db.Do(t.Context(), d, fill), code)
		Equal(t, numbers(t, d), []int{-1})
		pending = pragma[1]
		Check(t, db.Do(t.Context(), d, fill))
	}
}

func TestAWriteGivesUpOnALockThatIsHeld(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		o := options(kind(t))
		holder := open(t, o)
		o.Timeout = 500 * time.Millisecond
		waiter := open(t, o)
		var refusal error
		Check(t, db.Do(t.Context(), holder, func(tx *db.Tx) error {
			_, err := tx.Changed(`INSERT INTO numbers (n) VALUES (1)`) // which, unlike Exec, is not held back
			refusal = db.Do(t.Context(), waiter, func(tx *db.Tx) error { return insert(tx, 1) })
			return err
		}))
		Refused(t, refusal, "database_busy")
		Check(t, db.Do(t.Context(), waiter, func(tx *db.Tx) error { return insert(tx, 2) }))
	})
}

func TestSQLiteWaitsForTheDiskUnlessTheFileIsAThrowaway(t *testing.T) {
	const off, full = 0, 2
	for throwaway, want := range map[bool]int{false: full, true: off} {
		o := options(dbtest.SQLite(t))
		o.Throwaway = throwaway
		got := Must(db.Write(t.Context(), open(t, o), func(tx *db.Tx) ([]int, error) {
			return db.Column[int](tx, `PRAGMA synchronous`)
		}))(t)
		Equal(t, got, []int{want})
	}
}

func TestSQLiteSyncsPastTheDrivesCache(t *testing.T) {
	pragma := func(tx *db.Tx) ([]int, error) { return db.Column[int](tx, `PRAGMA fullfsync`) }
	Equal(t, Must(db.Write(t.Context(), open(t, options(dbtest.SQLite(t))), pragma))(t), []int{1})
}
