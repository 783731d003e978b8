// Package turn bounds how much work of one kind is under way or waiting, so that
// too much of it is refused at once, and does not pile up in memory.
package turn

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/placar/placar/internal/platform/fault"
)

// ErrBusy says that work did not get its turn, and did nothing.
var ErrBusy = fault.Unavailable("busy")

// A Line lets a few callers work at a time, while some more wait.
type Line struct {
	working  chan struct{}
	inside   atomic.Int64
	room     int64
	patience time.Duration
}

// NewLine makes a line with places for so many working and waiting, who wait no longer than patience.
func NewLine(working, waiting int, patience time.Duration) *Line {
	return &Line{working: make(chan struct{}, working), room: int64(working + waiting), patience: patience}
}

// Enter waits for a turn, which Leave ends.
func (l *Line) Enter(ctx context.Context) error {
	if l.inside.Add(1) <= l.room {
		select {
		case l.working <- struct{}{}:
			return nil
		case <-time.After(l.patience):
		case <-ctx.Done():
			l.inside.Add(-1)
			return ctx.Err()
		}
	}
	l.inside.Add(-1)
	return ErrBusy
}

// Leave ends a turn.
func (l *Line) Leave() {
	<-l.working
	l.inside.Add(-1)
}
