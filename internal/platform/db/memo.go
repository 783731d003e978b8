package db

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

// MaxMemoEntries is how many answers one Memo keeps.
const MaxMemoEntries = 256

// A Memo keeps the answers of a read for as long as nothing is written to the database, by this server or
// any other, and at most until the next second. So it can never give what a revocation has taken away.
// Its zero value is ready for use. Callers share its answers, and must not change them.
type Memo[Key comparable, Answer any] struct {
	mu      sync.Mutex
	asOf    stamp
	answers map[Key]*memoEntry[Answer]
}

// A memoEntry is computed by the first who asks for it, while the others wait.
type memoEntry[Answer any] struct {
	done   chan struct{}
	answer Answer
	kept   bool
}

// A stamp differs from an earlier one if anything was committed in between, or another second has begun.
type stamp struct {
	commits string
	second  int64
}

type stampKey struct{}

// AllowMemo lets the reads of one short request be answered by memos. They share one look at whether the
// database has changed, which is taken at the first of them, and again after any Write of the request.
func AllowMemo(ctx context.Context) context.Context {
	return context.WithValue(ctx, stampKey{}, new(atomic.Pointer[stamp]))
}

func forgetStamp(ctx context.Context) {
	if kept, ok := ctx.Value(stampKey{}).(*atomic.Pointer[stamp]); ok {
		kept.Store(nil)
	}
}

// stamp gives nil where memos are not allowed. So it does on an error, which the read itself will then meet.
func (d *DB) stamp(ctx context.Context) *stamp {
	kept, allowed := ctx.Value(stampKey{}).(*atomic.Pointer[stamp])
	if !allowed {
		return nil
	}
	if kept.Load() == nil {
		if commits, err := d.commits.read(ctx, d.engine); err == nil {
			kept.Store(&stamp{commits, d.Now().Unix()})
		}
	}
	return kept.Load()
}

// A commitsReader lets the requests that wait at the same time share one look at the database.
type commitsReader struct {
	// begun counts the looks.
	begun atomic.Int64

	mu      sync.Mutex
	ended   int64
	commits string
	err     error
}

// read gives the outcome of a look that began after the call did.
func (r *commitsReader) read(ctx context.Context, e engine) (string, error) {
	begunBefore := r.begun.Load()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended <= begunBefore {
		r.ended = r.begun.Add(1)
		r.commits, r.err = e.commits(context.WithoutCancel(ctx))
	}
	return r.commits, r.err
}

var errNeedsDatabase = errors.New("the work needs the database")

// FromMemory runs the work of a read without a database, so that its first statement fails.
// It reports whether caches held all that the work needed. If not, the caller runs it again in Read.
func FromMemory[T any](ctx context.Context, d *DB, work func(*Tx) (T, error)) (answer T, done bool) {
	answer, err := work(&Tx{ctx: ctx, db: d, now: d.Now(), failed: errNeedsDatabase})
	return answer, err == nil
}

// Read is db.Read of work, whose answer depends on nothing but the key, the database and the time.
func (m *Memo[Key, Answer]) Read(ctx context.Context, d *DB, key Key, work func(*Tx) (Answer, error)) (_ Answer, err error) {
	answer := m.Compute(ctx, d, key, func() (answer Answer, keep bool) {
		answer, err = Read(ctx, d, work)
		return answer, err == nil
	})
	return answer, err
}

// Compute is Read for an answer that is made of reads.
func (m *Memo[Key, Answer]) Compute(ctx context.Context, d *DB, key Key, compute func() (answer Answer, keep bool)) Answer {
	// Taken before the reads, so that an answer is never older than its stamp.
	entry, first := m.entry(d.stamp(ctx), key)
	if first {
		defer close(entry.done)
		answer, keep := compute()
		if keep {
			entry.answer, entry.kept = answer, true
		}
		return answer
	}
	if entry != nil && entry.wait(ctx) {
		return entry.answer
	}
	answer, _ := compute()
	return answer
}

// entry gives nil if nothing can be kept. Whoever gets a new entry must compute it.
func (m *Memo[Key, Answer]) entry(now *stamp, key Key) (entry *memoEntry[Answer], isNew bool) {
	if now == nil {
		return nil, false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.asOf != *now {
		m.asOf, m.answers = *now, map[Key]*memoEntry[Answer]{}
	}
	if entry = m.answers[key]; entry != nil || len(m.answers) >= MaxMemoEntries {
		return entry, false
	}
	entry = &memoEntry[Answer]{done: make(chan struct{})}
	m.answers[key] = entry
	return entry, true
}

// wait reports whether the entry has an answer.
func (e *memoEntry[Answer]) wait(ctx context.Context) bool {
	select {
	case <-e.done:
		return e.kept
	case <-ctx.Done():
		return false
	}
}
