package task

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
)

// A Runner finishes the tasks of some kinds.
type Runner struct {
	db    *db.DB
	kinds []Kind
}

// NewRunner makes a runner.
func NewRunner(d *db.DB, kinds ...Kind) *Runner { return &Runner{d, kinds} }

// FinishAll finishes the tasks of every community.
func (r *Runner) FinishAll(ctx context.Context) error {
	communities, err := db.Read(ctx, r.db, func(tx *db.Tx) ([]int64, error) {
		return db.Column[int64](tx, `SELECT DISTINCT community_id FROM tasks`)
	})
	if err != nil {
		return err
	}
	for _, c := range communities {
		if err := r.Finish(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// Finish handles Job. It stops at a task of a kind that the runner does not have.
func (r *Runner) Finish(ctx context.Context, c int64) error {
	progress.Report(ctx, 0, 0)
	return db.Chunks(ctx, r.db, func(tx *db.Tx) (bool, error) {
		// This locks the community, and keeps the steps from waiting for themselves.
		if err := community.SetUpdating(tx, id.Community(c), false); err != nil {
			return false, err
		}
		for full := false; ; full = tx.Full() {
			next, err := db.One(tx, (*stored).fields,
				`SELECT id, kind, actor, state FROM tasks WHERE community_id = $1 ORDER BY id LIMIT 1`, c)
			if err != nil {
				return true, db.Missing(err, nil)
			}
			known := slices.IndexFunc(r.kinds, func(k Kind) bool { return k.name == next.kind })
			if known < 0 || full {
				return known < 0, markUpdating(tx, id.Community(c))
			}
			if err := next.advance(tx, id.Community(c), r.kinds[known].zero()); err != nil {
				return false, err
			}
		}
	})
}

// stored is the row of a task.
type stored struct {
	id    int64
	kind  string
	by    actor.Actor
	state []byte
}

func (s *stored) fields() []any { return []any{&s.id, &s.kind, db.JSON(&s.by), &s.state} }

// advance runs steps until the task is done or the chunk is full.
func (s stored) advance(tx *db.Tx, c id.Community, t Task) error {
	if err := json.Unmarshal(s.state, t); err != nil {
		return err
	}
	a, err := community.AccessOfTask(tx, s.by, c)
	if err != nil {
		return err
	}
	for {
		switch done, err := t.Step(tx, a); {
		case err != nil:
			return err
		case done:
			return tx.Exec(`DELETE FROM tasks WHERE id = $1`, s.id)
		case tx.Full():
			return tx.Exec(`UPDATE tasks SET state = $2 WHERE id = $1`, s.id, db.JSON(&t))
		}
	}
}
