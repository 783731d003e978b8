package jobs_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	. "github.com/placar/placar/test/apptest"
)

// A fixture counts the runs of one job.
type fixture struct {
	*Site
	t      *testing.T
	runner *jobs.Runner
	runs   atomic.Int64
	during func() error
}

func each(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		r := &fixture{Site: s, t: t, during: func() error { return nil }}
		r.runner = jobs.NewRunner(s.DB, map[jobs.Kind]jobs.Handler{"count": func(context.Context, int64) error {
			r.runs.Add(1)
			return r.during()
		}})
		test(t, r)
	})
}

func (r *fixture) queue(in time.Duration) {
	Check(r.t, db.Do(r.t.Context(), r.DB, func(tx *db.Tx) error { return jobs.Queue(tx, "count", 1, tx.Now().Add(in)) }))
}

func (r *fixture) expect(after time.Duration, runs int64) {
	r.t.Helper()
	r.Clock.Advance(after)
	_ = r.runner.RunDue(r.t.Context()) // some tests make the job fail
	if got := r.runs.Load(); got != runs {
		r.t.Fatalf("%d runs, want %d", got, runs)
	}
}

func TestABurstIsOneJobThatRunsWhenDue(t *testing.T) {
	each(t, func(_ *testing.T, r *fixture) {
		for range 3 {
			r.queue(time.Hour)
		}
		r.expect(59*time.Minute, 0)
		r.expect(30*24*time.Hour, 1)
		r.expect(time.Hour, 1)
	})
}

func TestAJobQueuedWhileItRunsIsNotLost(t *testing.T) {
	each(t, func(_ *testing.T, r *fixture) {
		r.during = sync.OnceValue(func() error { r.queue(0); return nil })
		r.queue(0)
		r.expect(0, 2)
	})
}

func TestADebouncedJobIsNotPutOffWhileItRuns(t *testing.T) {
	each(t, func(t *testing.T, r *fixture) {
		askIn := func(delay time.Duration) error {
			return db.Do(t.Context(), r.DB, func(tx *db.Tx) error { return jobs.QueueDebounced(tx, "count", 1, delay) })
		}
		r.during = sync.OnceValue(func() error { return errors.Join(askIn(time.Minute), askIn(time.Hour)) })
		Check(t, askIn(0))
		r.expect(0, 1)
		r.expect(59*time.Second, 1)
		r.expect(time.Second, 2)
	})
}

func TestAFailedJobIsTriedAgainLater(t *testing.T) {
	each(t, func(_ *testing.T, r *fixture) {
		r.during = func() error { return errors.New("down") }
		r.queue(0)
		r.expect(0, 1)
		r.expect(time.Second, 1)
		r.during = func() error { return nil }
		r.expect(time.Minute, 2)
		r.expect(24*time.Hour, 2)
	})
}

func TestADeadRunnersJobIsTakenOver(t *testing.T) {
	each(t, func(_ *testing.T, r *fixture) {
		r.during = func() error { runtime.Goexit(); return nil }
		r.queue(0)
		var dead sync.WaitGroup
		dead.Go(func() { r.expect(0, 1) })
		dead.Wait()
		r.during = func() error { return nil }
		r.expect(time.Minute, 1)
		r.expect(time.Hour, 2)
	})
}

func TestRunnersAtOnceRunAJobOnce(t *testing.T) {
	each(t, func(t *testing.T, r *fixture) {
		r.queue(0)
		var runners sync.WaitGroup
		for range 8 {
			runners.Go(func() {
				if err := r.runner.RunDue(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		runners.Wait()
		r.expect(0, 1)
	})
}

func TestAJobThatPanicsIsTriedAgain(t *testing.T) {
	each(t, func(_ *testing.T, r *fixture) {
		r.during = func() error { panic("a defect") }
		r.queue(0)
		r.expect(0, 1)
		r.expect(time.Minute, 2)
	})
}
