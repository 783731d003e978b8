package db

import (
	"context"
	"sync"

	"github.com/placar/placar/internal/platform/progress"
)

// maxShared is how many operations one run of a Handover is offered.
const maxShared = 16

// A Handover is what work returns when it needs a long preparation that other operations can share.
// Its transaction is rolled back, and it waits for Run. From then on its caller can no longer call it off.
type Handover struct {
	// Key is the same for operations that can share a preparation. One of them runs at a time.
	Key string
	// Run commits the first of the waiting operations, and any number of those that follow, and counts them.
	// Its error is the first one's.
	Run func(ctx context.Context, d *DB, waiting []*Operation) (committed int, err error)
}

func (h *Handover) Error() string { return "the operation was handed over to " + h.Key }

// handovers are the operations that wait for each key.
type handovers struct {
	mu    sync.Mutex
	byKey map[string][]*waiter
}

type waiter struct {
	*Operation
	// committed says whether another's run has committed it. If not, its own turn has come.
	committed chan bool
}

func (d *DB) handOver(h *Handover, op *Operation) (err error) {
	committed := d.handovers.join(h.Key, op)
	progress.Report(op.ctx, 0, 0)
	if <-committed {
		return nil
	}
	var count int
	defer func() { d.handovers.leave(h.Key, max(1, count)) }()
	waiting := d.handovers.waiting(h.Key)
	ctx := progress.With(context.WithoutCancel(WithoutOnce(op.ctx)), func(done, total int) {
		for _, other := range waiting[1:] {
			progress.Report(other.ctx, done, total)
		}
	})
	count, err = h.Run(ctx, d, waiting)
	return err
}

func (h *handovers) join(key string, op *Operation) (committed <-chan bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byKey == nil {
		h.byKey = map[string][]*waiter{}
	}
	w := &waiter{op, make(chan bool, 1)}
	if h.byKey[key] = append(h.byKey[key], w); len(h.byKey[key]) == 1 {
		w.committed <- false
	}
	return w.committed
}

func (h *handovers) waiting(key string) (ops []*Operation) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, w := range h.byKey[key][:min(len(h.byKey[key]), maxShared)] {
		ops = append(ops, w.Operation)
	}
	return ops
}

// leave ends the wait of the first few, and gives the next one its turn.
func (h *handovers) leave(key string, count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, w := range h.byKey[key][1:count] {
		w.committed <- true
	}
	if h.byKey[key] = h.byKey[key][count:]; len(h.byKey[key]) == 0 {
		delete(h.byKey, key)
		return
	}
	h.byKey[key][0].committed <- false
}
