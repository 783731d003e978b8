// Package turn bounds how much costly work of one kind is under way or waiting,
// so that too much of it is refused at once, and does not pile up in memory.
package turn

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/placar/placar/internal/platform/fault"
)

// How many may wait in a line, and for how long.
const (
	MaxWaiting = 128
	Patience   = 30 * time.Second
)

// ErrBusy says that work did not get its turn, and did nothing.
var ErrBusy = fault.Unavailable("busy")

// A Line lets a few callers work at a time, while some more wait.
type Line struct {
	working chan struct{}
	waiting atomic.Int64
}

// NewLine makes a line at which so many can work.
func NewLine(atOnce int) *Line { return &Line{working: make(chan struct{}, atOnce)} }

// Enter waits for a turn, which Leave ends.
func (l *Line) Enter(ctx context.Context) error {
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > MaxWaiting {
		return ErrBusy
	}
	select {
	case l.working <- struct{}{}:
		return nil
	case <-time.After(Patience):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave ends a turn.
func (l *Line) Leave() { <-l.working }
