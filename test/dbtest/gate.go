package dbtest

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

// A Gate holds back transactions, so that a test can have operations wait at the same time. Its Before goes into db.Options.
type Gate struct {
	closed     sync.RWMutex
	failCommit atomic.Pointer[error]
}

// Before waits at the start of a write while the gate is closed.
func (g *Gate) Before(statement string) error {
	switch statement {
	case "BEGIN IMMEDIATE", "BEGIN":
		g.closed.RLock()
		defer g.closed.RUnlock()
	case "COMMIT":
		if err := g.failCommit.Swap(nil); err != nil {
			return *err
		}
	}
	return nil
}

// Close holds back transactions until reopen is called.
func (g *Gate) Close() (reopen func()) {
	g.closed.Lock()
	return g.closed.Unlock
}

// FailNextCommit makes one commit fail.
func (g *Gate) FailNextCommit(err error) { g.failCommit.Store(&err) }

// Together starts so many writes in order, lets them begin once all are waiting, and waits for their end.
func (g *Gate) Together(d *db.DB, count int, write func(i int)) {
	reopen := g.Close()
	var writers sync.WaitGroup
	for i := range count {
		writers.Go(func() { write(i) })
		AwaitWrites(d, i+1)
	}
	reopen()
	writers.Wait()
}

// AwaitWrites waits until so many writes are under way.
func AwaitWrites(d *db.DB, count int) {
	for _, writes := d.UnderWay(); writes < count; _, writes = d.UnderWay() {
		time.Sleep(100 * time.Microsecond)
	}
}
