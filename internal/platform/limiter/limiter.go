// Package limiter bounds how much of something costly is under way or waiting, so that too much of it is
// refused at once. Each address, player and community has a share, so that none can use it all up.
package limiter

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/placar/placar/internal/platform/apperr"
)

// How many may be in a line, working or waiting: in all, of one community, and of one address or player.
const (
	MaxInLine          = 128
	MaxInLineCommunity = 64
	MaxInLineVisitor   = 32
)

// Timeout is how long one waits in a line.
const Timeout = 30 * time.Second

// ErrBusy says that work did not get its turn, and did nothing.
var ErrBusy = apperr.Unavailable("busy")

// A Queue lets a few callers work at a time, while some more wait. One owner has at most half of the
// places to work. The rest of its calls wait behind those, and so not in front of anyone else's.
type Queue struct {
	room    *Pool
	working Shares

	mu     sync.Mutex
	queues map[owner]*queue
}

// A queue is one owner's places to work. It is kept while anyone holds one or waits for one.
type queue struct {
	slots *semaphore.Weighted
	users int
}

// NewQueue makes a line at which so many can work.
func NewQueue(atOnce int) *Queue {
	half := max(1, atOnce/2)
	return &Queue{
		room:    NewPool(Shares{Total: MaxInLine, Visitor: MaxInLineVisitor, Community: MaxInLineCommunity}),
		working: Shares{Total: atOnce, Visitor: half, Community: half},
		queues:  map[owner]*queue{},
	}
}

// Enter waits for a turn for the context's caller, which leave ends.
func (l *Queue) Enter(ctx context.Context) (leave func(), err error) {
	release, ok := l.room.Take(ctx, 1)
	if !ok {
		return nil, ErrBusy
	}
	var held []owner
	leave = func() {
		for _, o := range held {
			l.leaveQueue(o).Release(1)
		}
		release()
	}
	waiting, cancel := context.WithTimeoutCause(ctx, Timeout, ErrBusy)
	defer cancel()
	for _, o := range ownersOf(ctx) {
		if l.joinQueue(o).Acquire(waiting, 1) != nil {
			l.leaveQueue(o)
			leave()
			return nil, context.Cause(waiting)
		}
		held = append(held, o)
	}
	return leave, nil
}

func (l *Queue) joinQueue(o owner) *semaphore.Weighted {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues[o] == nil {
		l.queues[o] = &queue{slots: semaphore.NewWeighted(int64(l.working.of(o)))}
	}
	l.queues[o].users++
	return l.queues[o].slots
}

func (l *Queue) leaveQueue(o owner) *semaphore.Weighted {
	l.mu.Lock()
	defer l.mu.Unlock()
	q := l.queues[o]
	if q.users--; q.users == 0 {
		delete(l.queues, o)
	}
	return q.slots
}
