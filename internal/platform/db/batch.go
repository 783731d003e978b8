package db

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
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
	db     *DB
	queues []batchQueue[In, Out]
}

// A batchQueue runs one batch at a time.
type batchQueue[In, Out any] struct {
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
	b := &Batcher[In, Out]{db: d, queues: make([]batchQueue[In, Out], d.engine.batchesAtOnce())}
	for i := range b.queues {
		b.queues[i].db, b.queues[i].work = d, work
	}
	return b
}

// Write is db.Write of alone, unless a batch can do the same for the input. Group names what the call locks:
// calls of one group join one queue, so that batches which run at the same time do not wait for each other.
func (b *Batcher[In, Out]) Write(ctx context.Context, group string, input In, alone func(*Tx) (Out, error)) (Out, error) {
	call := &Call[In, Out]{Input: input, done: make(chan struct{})}
	if r, repeatable := requestOf(ctx); repeatable {
		call.request = &r
	}
	if mayStore(ctx) {
		queue := &b.queues[crc32.ChecksumIEEE([]byte(group))%uint32(len(b.queues))]
		if err := queue.join(ctx, call); err != nil {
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
func (q *batchQueue[In, Out]) join(ctx context.Context, call *Call[In, Out]) error {
	release, ok := q.add(ctx, call)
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
	case <-time.After(q.db.timeout):
		reason = ErrBusy
	}
	if q.withdraw(call) {
		return reason
	}
	<-call.done
	return call.err
}

// add counts the call among the writes under way, unless there are too many, and has it wait.
func (q *batchQueue[In, Out]) add(ctx context.Context, call *Call[In, Out]) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if release, ok = q.db.writes.Take(ctx, 1); !ok {
		return nil, false
	}
	q.waiting = append(q.waiting, call)
	if !q.running {
		q.running = true
		go q.run()
	}
	return release, true
}

func (q *batchQueue[In, Out]) withdraw(call *Call[In, Out]) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, call)
	if i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
	return i >= 0
}

func (q *batchQueue[In, Out]) take() []*Call[In, Out] {
	q.mu.Lock()
	defer q.mu.Unlock()
	calls := slices.Clone(q.waiting[:min(len(q.waiting), MaxBatch)])
	q.waiting = slices.Delete(q.waiting, 0, len(calls))
	return calls
}

// keepRunning reports whether any call is waiting. If none is, the next one starts another run.
func (q *batchQueue[In, Out]) keepRunning() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = len(q.waiting) > 0
	return q.running
}

// errRunAlone rolls a batch back, and leaves its calls to their callers.
var errRunAlone = errors.New("the batch stores nothing")

func (q *batchQueue[In, Out]) run() {
	for q.keepRunning() {
		var calls []*Call[In, Out]
		err := q.db.engine.write(context.Background(), func(s *session) error {
			// As late as possible, so that those who came while this waited for its turn are in it.
			if calls == nil {
				calls = q.take()
			}
			err := q.attempt(s, calls)
			// Whether a commit failed is not always known, so only a failure before it lets the calls run again.
			if err != nil && (len(calls) > 1 || isLockTimeout(err) || asksToRunAgain(err)) {
				return errRunAlone
			}
			return err
		})
		if calls == nil { // the write could not begin
			calls = q.take()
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

func (q *batchQueue[In, Out]) attempt(s *session, calls []*Call[In, Out]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	tx, err := q.db.startWrite(context.Background(), s)
	if err != nil {
		return err
	}
	for _, call := range calls {
		call.answered = false // by an attempt that lost a race
	}
	if calls, err = withoutRepeats(tx, calls); err != nil {
		return err
	}
	if err := q.work(tx, calls); err != nil {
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
			Lookup(tx, Single, func(id []byte) { seen[string(id)] = true },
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
