package db

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// MaxBatch is how many calls share one write. It keeps that write about as short as batchTime.
const MaxBatch = 32

// A Batcher runs the calls of one operation that are waiting in one write, so that they share its statements.
//
// A call that does not fit in a batch is left to its caller, who runs it alone in an ordinary Write. So are all
// the calls of a batch that failed. A refusal, a repeated request or a long wait thus never concerns another call.
type Batcher[In, Out any] struct {
	db   *DB
	work func(*Tx, []*Call[In, Out]) error

	mu      sync.Mutex
	waiting []*Call[In, Out]
	running bool
}

// A Call is one caller's part in a batch.
type Call[In, Out any] struct {
	Input In

	// request is nil unless the caller used Once.
	request  *Request
	answer   Out
	answered bool
	err      error
	done     chan struct{}
}

// Answer says that the batch has done the call's work.
func (c *Call[In, Out]) Answer(answer Out) { c.answer, c.answered = answer, true }

// NewBatcher makes a batcher. Work is as in Write. It must store nothing of a call that it does not answer.
func NewBatcher[In, Out any](d *DB, work func(*Tx, []*Call[In, Out]) error) *Batcher[In, Out] {
	return &Batcher[In, Out]{db: d, work: work}
}

// Write is db.Write of alone, unless a batch can do the same for the input.
func (b *Batcher[In, Out]) Write(ctx context.Context, input In, alone func(*Tx) (Out, error)) (Out, error) {
	call := &Call[In, Out]{Input: input, done: make(chan struct{})}
	if r, repeatable := requestOf(ctx); repeatable {
		call.request = &r
	}
	if mayStore(ctx) {
		if err := b.join(ctx, call); err != nil {
			return *new(Out), err
		}
	}
	if call.answered {
		return call.answer, nil
	}
	return Write(ctx, b.db, alone)
}

// mayStore reports whether a Write with this context would store its work.
func mayStore(ctx context.Context) bool {
	return ctx.Err() == nil && !IsDryRun(ctx) && ctx.Value(refusalKey{}) == nil
}

// join waits until a batch has dealt with the call. The caller can give up only until that batch has begun.
func (b *Batcher[In, Out]) join(ctx context.Context, call *Call[In, Out]) error {
	release, ok := b.add(ctx, call)
	if !ok {
		return ErrBusy
	}
	defer release()
	defer forgetStamp(ctx)
	var reason error
	select {
	case <-call.done:
		return call.err
	case <-ctx.Done():
		reason = ctx.Err()
	case <-time.After(b.db.timeout):
		reason = ErrBusy
	}
	if b.withdraw(call) {
		return reason
	}
	<-call.done
	return call.err
}

// add counts the call among the writes under way, unless there are too many, and has it wait.
func (b *Batcher[In, Out]) add(ctx context.Context, call *Call[In, Out]) (release func(), ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if release, ok = b.db.writes.Take(ctx, 1); !ok {
		return nil, false
	}
	b.waiting = append(b.waiting, call)
	if !b.running {
		b.running = true
		go b.run()
	}
	return release, true
}

func (b *Batcher[In, Out]) withdraw(call *Call[In, Out]) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.Index(b.waiting, call)
	if i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
	}
	return i >= 0
}

func (b *Batcher[In, Out]) take() []*Call[In, Out] {
	b.mu.Lock()
	defer b.mu.Unlock()
	calls := slices.Clone(b.waiting[:min(len(b.waiting), MaxBatch)])
	b.waiting = slices.Delete(b.waiting, 0, len(calls))
	return calls
}

// keepRunning reports whether any call is waiting. If none is, the next one starts another run.
func (b *Batcher[In, Out]) keepRunning() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.running = len(b.waiting) > 0
	return b.running
}

// errRunAlone rolls a batch back, and leaves its calls to their callers.
var errRunAlone = errors.New("the batch stores nothing")

func (b *Batcher[In, Out]) run() {
	for b.keepRunning() {
		var calls []*Call[In, Out]
		err := b.db.engine.write(context.Background(), func(s *session) error {
			// As late as possible, so that those who came while this waited for its turn are in it.
			if calls == nil {
				calls = b.take()
			}
			err := b.attempt(s, calls)
			// Whether a commit failed is not always known, so only a failure before it lets the calls run again.
			if err != nil && (len(calls) > 1 || isLockTimeout(err) || asksToRunAgain(err)) {
				return errRunAlone
			}
			return err
		})
		if calls == nil { // the write could not begin
			calls = b.take()
		}
		for _, call := range calls {
			call.answered = call.answered && err == nil
			if !errors.Is(err, errRunAlone) {
				call.err = err
			}
			close(call.done)
		}
	}
}

func (b *Batcher[In, Out]) attempt(s *session, calls []*Call[In, Out]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	tx, err := b.db.startWrite(context.Background(), s)
	if err != nil {
		return err
	}
	for _, call := range calls {
		call.answered = false // by an attempt that lost a race
	}
	if calls, err = withoutRepeats(tx, calls); err != nil {
		return err
	}
	if err := b.work(tx, calls); err != nil {
		return err
	}
	if !slices.ContainsFunc(calls, func(call *Call[In, Out]) bool { return call.answered }) {
		return errRunAlone
	}
	if err := storeRequests(tx, calls); err != nil {
		return err
	}
	return tx.Flush()
}

// withoutRepeats leaves out the calls whose request is stored, or is that of an earlier call.
func withoutRepeats[In, Out any](tx *Tx, calls []*Call[In, Out]) ([]*Call[In, Out], error) {
	seen := map[string]bool{}
	for _, call := range calls {
		if call.request != nil {
			Queue(tx, Single, func(id []byte) { seen[string(id)] = true },
				`SELECT id FROM requests WHERE id = $1`, call.request.digest("id"))
		}
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	var fresh []*Call[In, Out]
	for _, call := range calls {
		if call.request != nil {
			id := string(call.request.digest("id"))
			if seen[id] {
				continue
			}
			seen[id] = true
		}
		fresh = append(fresh, call)
	}
	return fresh, nil
}

// storeRequests fails if another server has stored one of the requests meanwhile.
func storeRequests[In, Out any](tx *Tx, calls []*Call[In, Out]) error {
	type row struct{ id, input, answer []byte }
	var rows []row
	for _, call := range calls {
		if !call.answered || call.request == nil {
			continue
		}
		sealed, err := seal(*call.request, call.answer)
		if err != nil {
			return err
		}
		rows = append(rows, row{call.request.digest("id"), call.request.input(), sealed})
	}
	return Insert(tx, `requests (id, input, answer, created_at)`, rows, func(r *row) []any {
		return []any{r.id, r.input, r.answer, tx.now}
	}, "")
}
