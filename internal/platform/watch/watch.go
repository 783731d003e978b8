// Package watch follows versions that are in the database. Reading them, and not being
// told, is what lets a watcher see another server's or a command's write.
package watch

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

// poll is how often a watched version is read.
const poll = 500 * time.Millisecond

// Versions lets all the watchers of one thing share one reading of its version, which only rises.
type Versions[Key comparable] struct {
	db   *db.DB
	read func(*db.Tx, Key) (int64, error)

	mu       sync.Mutex
	readings map[Key]reading
}

type reading struct {
	version int64
	at      time.Time
}

// New watches one kind of thing.
func New[Key comparable](d *db.DB, read func(*db.Tx, Key) (int64, error)) *Versions[Key] {
	return &Versions[Key]{db: d, read: read, readings: map[Key]reading{}}
}

// After yields a thing's version whenever it is later than the last one seen, until ctx ends.
// A burst of changes is one.
func (v *Versions[Key]) After(ctx context.Context, key Key, seen int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for {
			// A failed reading is only a late update.
			if version, err := v.version(ctx, key); err == nil && version > seen {
				if seen = version; !yield(version) {
					return
				}
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(poll):
			}
		}
	}
}

func (v *Versions[Key]) version(ctx context.Context, key Key) (int64, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if last := v.readings[key]; time.Since(last.at) < poll/2 {
		return last.version, nil
	}
	version, err := db.Read(ctx, v.db, func(tx *db.Tx) (int64, error) { return v.read(tx, key) })
	if err == nil {
		v.readings[key] = reading{version, time.Now()}
	}
	return version, err
}
