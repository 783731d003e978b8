package db_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A numberBatcher stores numbers. A batch leaves out the negative ones, and fails or panics on two others.
type numberBatcher struct {
	*db.Batcher[int, string]
	db   *db.DB
	gate *dbtest.Gate
}

const failing, panicking = 1001, 1002

func eachBatcher(t *testing.T, test func(*testing.T, numberBatcher)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		o, gate := options(kind(t)), &dbtest.Gate{}
		o.Before = gate.Before
		d := open(t, o)
		test(t, numberBatcher{db.NewBatcher(d, storeNumbers), d, gate})
	})
}

func storeNumbers(tx *db.Tx, calls []*db.Call[int, string]) error {
	for _, call := range calls {
		switch {
		case call.Input < 0:
			continue
		case call.Input == failing:
			return errors.New("the batch failed")
		case call.Input == panicking:
			panic("in a batch")
		}
		if err := insert(tx, call.Input); err != nil {
			return err
		}
		call.Answer(fmt.Sprint("among ", len(calls)))
	}
	return nil
}

func (b numberBatcher) store(ctx context.Context, n int) (string, error) {
	return b.Write(ctx, "numbers", n, func(tx *db.Tx) (string, error) { return "alone", insert(tx, n) })
}

// together stores numbers that wait at the same time, and gives each one's answer.
func (b numberBatcher) together(ctx context.Context, t *testing.T, all ...int) []string {
	t.Helper()
	answers := make([]string, len(all))
	b.gate.Together(b.db, len(all), func(i int) {
		answer, err := b.store(ctx, all[i])
		if answers[i] = answer; err != nil {
			t.Error(all[i], err)
		}
	})
	return answers
}

func TestCallsThatWaitShareAWriteAndTheRestRunAlone(t *testing.T) {
	eachBatcher(t, func(t *testing.T, b numberBatcher) {
		Equal(t, b.together(t.Context(), t, 1, -2, 3), []string{"among 3", "alone", "among 3"})
		Equal(t, numbers(t, b.db), []int{-2, 1, 3})
	})
}

func TestABatchThatFailsStoresEachCallOnce(t *testing.T) {
	eachBatcher(t, func(t *testing.T, b numberBatcher) {
		Equal(t, b.together(t.Context(), t, 1, failing, 2), []string{"alone", "alone", "alone"})
		Equal(t, b.together(t.Context(), t, 3, panicking), []string{"alone", "alone"})
		Equal(t, numbers(t, b.db), []int{1, 2, 3, failing, panicking})
	})
}

func TestABatchWhoseCommitFailsIsNotRunAgain(t *testing.T) {
	eachBatcher(t, func(t *testing.T, b numberBatcher) {
		lost := errors.New("the connection was lost")
		b.gate.FailNextCommit(lost)
		b.gate.Together(b.db, 2, func(i int) {
			if _, err := b.store(t.Context(), i); !errors.Is(err, lost) {
				t.Error(err)
			}
		})
		Equal(t, len(numbers(t, b.db)), 0)
	})
}

func TestARequestRepeatedWithinOrAfterABatchGetsItsFirstAnswer(t *testing.T) {
	eachBatcher(t, func(t *testing.T, b numberBatcher) {
		ctx := db.Once(t.Context(), db.Request{Sender: "app", Key: "first", Input: []byte("7")})
		Equal(t, b.together(ctx, t, 7, 7, 7), slices.Repeat([]string{"among 1"}, 3))
		Equal(t, Must(b.store(ctx, 7))(t), "among 1")
		Refused(t, Err(b.store(db.Once(ctx, db.Request{Sender: "app", Key: "first", Input: []byte("8")}), 8)), "idempotency_key_reused")
		Equal(t, numbers(t, b.db), []int{7})
	})
}

func TestADryRunAndACallerWhoLeftStoreNothingInABatch(t *testing.T) {
	eachBatcher(t, func(t *testing.T, b numberBatcher) {
		Equal(t, Must(b.store(db.DryRun(t.Context()), 1))(t), "alone")
		Refused(t, Err(b.store(db.RefuseWrites(t.Context(), db.ErrBusy), 1)), "database_busy")
		ctx, leave := context.WithCancel(t.Context())
		reopen := b.gate.Close()
		var caller sync.WaitGroup
		caller.Go(func() {
			if _, err := b.store(ctx, 2); !errors.Is(err, context.Canceled) {
				t.Error(err)
			}
		})
		dbtest.AwaitWrites(b.db, 1)
		leave()
		caller.Wait()
		reopen()
		Must(b.store(t.Context(), 3))(t)
		Equal(t, numbers(t, b.db), []int{3})
	})
}

func TestOnPostgresABatchThatWaitsDoesNotHoldUpEveryOtherGroup(t *testing.T) {
	d := open(t, options(dbtest.Postgres(t)))
	begun, goOn := make(chan struct{}), make(chan struct{})
	b := db.NewBatcher(d, func(tx *db.Tx, calls []*db.Call[int, string]) error {
		if calls[0].Input == 1 {
			close(begun)
			<-goOn
		}
		return storeNumbers(tx, calls)
	})
	var slow errgroup.Group
	slow.Go(func() error { return Err(b.Write(t.Context(), "chess", 1, nil)) })
	<-begun
	answer, err := b.Write(t.Context(), "tennis", 2, nil)
	close(goOn)
	Check(t, errors.Join(err, slow.Wait()))
	Equal(t, answer, "among 1")
}
