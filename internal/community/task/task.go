// Package task finishes operations that have more to store than fits in one write.
//
// The operation commits its decision together with a task, which stores the rest in chunks. Until
// the task is done, whatever concerns its community waits, so nobody sees a mixture of before and after.
// The operation's caller runs the chunks. If it is killed, a job or the next start goes on with them.
package task

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// Job finishes the tasks of a community.
const Job jobs.Kind = "community.tasks"

// takeOverAfter is how long after a chunk the job assumes that nobody will run the next.
const takeOverAfter = 2 * time.Second

// A Task is stored as JSON between its steps. It must not refuse anything, since its operation is committed.
type Task interface {
	// Step does a bounded part of the work, and notes in the task how far it got.
	Step(*db.Tx, community.Access) (done bool, err error)
}

// A Forecaster is a Task that moves XP or balances. A preview runs no task, and asks for its forecast instead.
type Forecaster interface {
	Forecast(*db.Tx, community.Access, *effect.Log) error
}

// A Kind is a type of Task, and the name under which it is stored.
type Kind struct {
	name string
	zero func() Task
}

// NewKind declares a kind.
func NewKind[T any, Pointer interface {
	*T
	Task
}](name string) Kind {
	return Kind{name, func() Task { return Pointer(new(T)) }}
}

// Start runs a task in an operation that has locked the community's boards, as far as there is room,
// and has the rest follow the commit. A community's tasks run in the order of their starts.
func (k Kind) Start(tx *db.Tx, a community.Access, t Task) error {
	if log := effect.Of(tx); log != nil {
		if f, ok := t.(Forecaster); ok {
			log.Forecasts = append(log.Forecasts, func(tx *db.Tx, log *effect.Log) error { return f.Forecast(tx, a, log) })
		}
		return nil
	}
	waits, err := tx.Row(`SELECT 1 FROM tasks WHERE community_id = $1 LIMIT 1`, a.ID).Find(new(int))
	for done := false; err == nil && !waits && !tx.Full(); {
		if done, err = t.Step(tx, a); done {
			return err
		}
	}
	if err != nil {
		return err
	}
	tx.AtEnd(func() error { return markUpdating(tx, a.ID) }) // or the operation would wait for itself
	tx.AfterCommit(func(ctx context.Context, d *db.DB) error { return NewRunner(d, k).Finish(ctx, int64(a.ID)) })
	return tx.Exec(`INSERT INTO tasks (community_id, kind, actor, state) VALUES ($1, $2, $3, $4)`,
		a.ID, k.name, db.JSON(&a.Actor), db.JSON(&t))
}

func markUpdating(tx *db.Tx, c id.Community) error {
	if err := community.SetUpdating(tx, c, true); err != nil {
		return err
	}
	return jobs.Queue(tx, Job, int64(c), tx.Now().Add(takeOverAfter))
}

// RequireNone has a read of the whole site wait until no community has a task.
func RequireNone(tx *db.Tx) error {
	found, err := tx.Row(`SELECT 1 FROM tasks LIMIT 1`).Find(new(int))
	if found {
		return db.ErrWait
	}
	return err
}
