package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	codes "modernc.org/sqlite/lib"
)

const (
	// batchTime bounds how long an operation waits for later ones to join its commit.
	batchTime = 20 * time.Millisecond

	// SQLite's lock has no queue, so a saturated writer would starve another
	// process. It rests after each stint, for longer than a waiting one polls.
	workPeriod = 100 * time.Millisecond
	rest       = 2 * time.Millisecond
	lockPoll   = 500 * time.Microsecond

	// quietTime is how long the writer goes without work before it calls whenQuiet.
	quietTime = time.Second
)

// The writer is SQLite's only one in this process. It commits together whatever
// is waiting, each operation after the first in a savepoint of its own.
type writer struct {
	session   *session
	timeout   time.Duration
	whenQuiet func()
	queue     chan *operation
	stopping  chan struct{}
	stopped   chan struct{}
	// putOff is a chunk that was taken from the queue, and starts the next batch.
	putOff *operation
}

type operation struct {
	work func(*session) error
	// chunk says that it is long, so that nobody else should wait for it to share their commit.
	chunk bool
	// taken is set once: by the writer to run it, or by the caller to give up.
	taken atomic.Bool
	err   error
	done  chan struct{}
}

func (o *operation) take() bool { return o.taken.CompareAndSwap(false, true) }

func startWriter(s *session, timeout time.Duration, whenQuiet func()) *writer {
	w := &writer{
		session:   s,
		timeout:   timeout,
		whenQuiet: whenQuiet,
		queue:     make(chan *operation, MaxUnderWay),
		stopping:  make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	go w.serve()
	return w
}

func (w *writer) stop() {
	close(w.stopping)
	<-w.stopped
}

// submit returns an error only for an operation that changed nothing: once the
// writer has begun one, its caller waits for the outcome.
func (w *writer) submit(ctx context.Context, work func(*session) error) error {
	o := &operation{work: work, chunk: isChunk(ctx), done: make(chan struct{})}
	select {
	case w.queue <- o:
	default:
		return ErrBusy
	}
	var reason error
	select {
	case <-o.done:
		return o.err
	case <-ctx.Done():
		reason = ctx.Err()
	case <-time.After(w.timeout):
		reason = ErrBusy
	case <-w.stopping:
		reason = sql.ErrConnDone
	}
	if o.take() {
		return reason
	}
	<-o.done
	return o.err
}

func (w *writer) serve() {
	defer close(w.stopped)
	rested := time.Now()
	for {
		idleSince := time.Now()
		select {
		case <-w.stopping:
			return
		case <-time.After(quietTime):
			w.whenQuiet()
			continue
		case first := <-w.queue:
			if time.Since(idleSince) >= rest {
				rested = time.Now()
			}
			for w.putOff = first; w.putOff != nil; {
				first, w.putOff = w.putOff, nil
				w.commitBatch(first)
			}
		}
		if time.Since(rested) >= workPeriod {
			time.Sleep(rest)
			rested = time.Now()
		}
	}
}

// commitBatch waits for the lock for as long as the first operation's caller does.
func (w *writer) commitBatch(first *operation) {
	for !first.taken.Load() {
		var batch []*operation
		locked := false
		err := w.session.transact("BEGIN IMMEDIATE", func(*session) (err error) {
			locked = true
			batch, err = w.runBatch(first)
			return err
		})
		if !locked && sqliteCode(err) == codes.SQLITE_BUSY {
			time.Sleep(lockPoll)
			continue
		}
		if first.take() { // the transaction could not begin
			batch = append(batch, first)
		}
		for _, o := range batch {
			if err != nil {
				o.err = err
			}
			close(o.done)
		}
	}
}

func (w *writer) runBatch(next *operation) (batch []*operation, err error) {
	for began := time.Now(); ; {
		if next.take() {
			run := w.runSaved
			if batch = append(batch, next); len(batch) == 1 {
				run = w.runGuarded // a savepoint copies every page that is changed, and there is nothing yet to keep
			}
			if err := run(next); err != nil {
				return batch, err
			}
		}
		if len(w.queue) == 0 || time.Since(began) >= batchTime {
			return batch, nil
		}
		if next = <-w.queue; next.chunk {
			w.putOff = next
			return batch, nil
		}
	}
}

// runSaved keeps an operation's failure to itself. An error of its own means
// that the transaction is lost, and the whole batch with it.
func (w *writer) runSaved(o *operation) error {
	if err := w.session.run("SAVEPOINT operation"); err != nil {
		return err
	}
	if o.err = w.runGuarded(o); o.err != nil {
		if err := w.session.run("ROLLBACK TO operation"); err != nil {
			if sqliteCode(o.err) != 0 {
				return o.err // which is why SQLite ended the transaction
			}
			// As text only: the other callers must not take this refusal for their own.
			return errors.Join(err, errors.New(o.err.Error()))
		}
	}
	return w.session.run("RELEASE operation")
}

func (w *writer) runGuarded(o *operation) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return o.work(w.session)
}
