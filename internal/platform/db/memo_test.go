package db_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestAMemoNeverOutlivesAWriteByAnyServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		o := options(kind(t))
		o.Now = dbtest.NewClock().Now
		here, elsewhere := open(t, o), open(t, o)
		var memo db.Memo[string, []int]
		read := func(ctx context.Context) []int {
			return Must(memo.Read(ctx, here, "all", func(tx *db.Tx) ([]int, error) {
				return db.Column[int](tx, `SELECT n FROM numbers ORDER BY n`)
			}))(t)
		}
		var want []int
		for n := range 20 {
			read(db.AllowMemo(t.Context()))
			Check(t, db.Do(t.Context(), []*db.DB{here, elsewhere}[n%2], func(tx *db.Tx) error { return insert(tx, n) }))
			want = append(want, n)
			Equal(t, read(db.AllowMemo(t.Context())), want)
		}
		request := db.AllowMemo(t.Context())
		read(request)
		Check(t, db.Do(request, here, func(tx *db.Tx) error { return insert(tx, 99) }))
		Equal(t, read(request), append(want, 99))
	})
}

// On PostgreSQL the writes of other tests would end it too.
func TestAMemoLastsWhileNothingIsWrittenUntilTheNextSecond(t *testing.T) {
	o, clock := options(dbtest.SQLite(t)), dbtest.NewClock()
	o.Now = clock.Now
	d := open(t, o)
	var memo db.Memo[string, int]
	reads := 0
	read := func(ctx context.Context, key string) int {
		return Must(memo.Read(ctx, d, key, func(*db.Tx) (int, error) {
			reads++
			return reads, nil
		}))(t)
	}
	Equal(t, read(db.AllowMemo(t.Context()), "a"), 1)
	Equal(t, read(db.AllowMemo(t.Context()), "a"), 1)
	Equal(t, read(db.AllowMemo(t.Context()), "b"), 2)
	Equal(t, read(t.Context(), "a"), 3)
	clock.Advance(time.Second)
	Equal(t, read(db.AllowMemo(t.Context()), "a"), 4)
}

func TestRequestsThatShareALookEachSeeTheWriteBeforeThem(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		o := options(kind(t))
		o.Now = dbtest.NewClock().Now
		d := open(t, o)
		var memo db.Memo[string, []int]
		var writers errgroup.Group
		for n := range 100 {
			writers.Go(func() error {
				if err := db.Do(t.Context(), d, func(tx *db.Tx) error { return insert(tx, n) }); err != nil {
					return err
				}
				seen, err := memo.Read(db.AllowMemo(t.Context()), d, "all", func(tx *db.Tx) ([]int, error) {
					return db.Column[int](tx, `SELECT n FROM numbers`)
				})
				if err == nil && !slices.Contains(seen, n) {
					err = fmt.Errorf("%d was stored, and is not among %v", n, seen)
				}
				return err
			})
		}
		Check(t, writers.Wait())
	})
}

func TestRequestsThatAskAtOnceShareOneRead(t *testing.T) {
	o := options(dbtest.SQLite(t))
	o.Now = dbtest.NewClock().Now
	d := open(t, o)
	var memo db.Memo[string, int64]
	var reads atomic.Int64
	var askers errgroup.Group
	for range 20 {
		askers.Go(func() error {
			_, err := memo.Read(db.AllowMemo(t.Context()), d, "a", func(*db.Tx) (int64, error) {
				runtime.Gosched()
				return reads.Add(1), nil
			})
			return err
		})
	}
	Check(t, askers.Wait())
	Equal(t, reads.Load(), 1)
}

func TestAFailedReadIsNotKept(t *testing.T) {
	o := options(dbtest.SQLite(t))
	o.Now = dbtest.NewClock().Now
	d := open(t, o)
	var memo db.Memo[string, int]
	read := func(answer int, err error) (int, error) {
		return memo.Read(db.AllowMemo(t.Context()), d, "a", func(*db.Tx) (int, error) { return answer, err })
	}
	Refused(t, Err(read(1, db.ErrBusy)), "database_busy")
	Equal(t, Must(read(2, nil))(t), 2)
}
