package importer

import (
	"context"
	"sync"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
)

// filesAtOnce bounds the memory of imports, each of which holds a whole file.
const filesAtOnce = 2

// Progress is how far an import is. Total is zero while the file is being read.
type Progress struct {
	Running     bool
	Done, Total int
}

// running is this server's imports, by community. They cannot be in the
// database, where nothing of an import shows until its end.
type running struct {
	queue *limiter.Queue
	lock  sync.Mutex
	of    map[string]Progress
}

// start waits for a turn, which end gives up.
func (r *running) start(ctx context.Context, slug string) (end func(), err error) {
	leave, err := r.queue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	r.report(slug, 0, 0)
	return func() {
		r.forget(slug)
		leave()
	}, nil
}

func (r *running) report(slug string, done, total int) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.of[slug] = Progress{true, done, total}
}

func (r *running) forget(slug string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.of, slug)
}

// Progress tells how far this server is with a community's import or preview.
func (s *Service) Progress(ctx context.Context, by actor.Actor, slug string) (Progress, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Progress, error) {
		if _, err := community.Authorize(tx, by, slug, community.ManageBoards); err != nil {
			return Progress{}, err
		}
		s.running.lock.Lock()
		defer s.running.lock.Unlock()
		return s.running.of[slug], nil
	})
}
