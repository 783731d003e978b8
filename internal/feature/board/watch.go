package board

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
)

// watchPoll is how often a watched board's version is read. Reading it, and not
// being told, is what lets a watcher see another server's or a command's write.
const watchPoll = 500 * time.Millisecond

// watches lets all the watchers of a board share one reading of its version.
type watches struct {
	db *db.DB

	mu       sync.Mutex
	readings map[id.Board]reading
}

type reading struct {
	version int64
	at      time.Time
}

func newWatches(d *db.DB) *watches { return &watches{db: d, readings: map[id.Board]reading{}} }

// Watch yields the board's version whenever it is later than the last one seen,
// until ctx ends. A burst of changes is one.
func (s *Service) Watch(ctx context.Context, v View, seen int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for {
			// A failed reading is only a late update.
			if version, err := s.watches.version(ctx, v.ID); err == nil && version > seen {
				if seen = version; !yield(version) {
					return
				}
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchPoll):
			}
		}
	}
}

func (w *watches) version(ctx context.Context, board id.Board) (int64, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := w.readings[board]; time.Since(last.at) < watchPoll/2 {
		return last.version, nil
	}
	return db.Read(ctx, w.db, func(tx *db.Tx) (version int64, err error) {
		if err = tx.Row(`SELECT version FROM boards WHERE id = $1`, board).Scan(&version); err == nil {
			w.readings[board] = reading{version, time.Now()}
		}
		return version, err
	})
}
