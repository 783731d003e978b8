package db

import (
	"cmp"
	"context"
	"errors"
)

// Read runs work on one snapshot of the database. It honours ErrWait.
func Read[T any](ctx context.Context, d *DB, work func(*Tx) (T, error)) (answer T, err error) {
	release, ok := d.reads.Take(ctx, 1)
	if !ok {
		return answer, ErrBusy
	}
	defer release()
	err = d.retry(ctx, func() error {
		return d.engine.read(ctx, func(s *session) (err error) {
			answer, err = work(&Tx{ctx: ctx, db: d, session: s, now: d.Now()})
			return err
		})
	})
	return answer, err
}

// Write runs work as one atomic operation, which is on disk when Write returns without error.
// It honours Once, DryRun and RefuseWrites, and the errors ErrWait, RetryAfter and Handover.
//
// Work may run twice, so it touches nothing outside the database. It hands its
// transaction to whatever it calls: a nested Write would deadlock.
func Write[T any](ctx context.Context, d *DB, work func(*Tx) (T, error)) (answer T, err error) {
	if refusal, refused := ctx.Value(refusalKey{}).(error); refused {
		return answer, refusal
	}
	release, ok := d.writes.Take(ctx, 1)
	if !ok {
		return answer, ErrBusy
	}
	defer release()
	defer forgetStamp(ctx)
	op := &Operation{ctx: ctx, work: func(tx *Tx) (err error) {
		answer, err = once(tx, work)
		return err
	}}
	if err := d.write(op); err != nil && !errors.Is(err, errDryRun) {
		return *new(T), err
	}
	return answer, nil
}

// An Operation is a call of Write.
type Operation struct {
	ctx  context.Context
	work func(*Tx) error
	// latest is the transaction in which the work last ran.
	latest *Tx
	// rehearsed is from its latest rehearsal.
	rehearsed numbers
}

func (d *DB) write(op *Operation) error {
	err := d.retry(op.ctx, func() error {
		return d.attemptWrite(op.ctx, func(s *session) error {
			tx, err := d.startWrite(op.ctx, s)
			if err == nil {
				err = op.runOrTry(tx)
			}
			return err
		})
	})
	if handover, ok := errors.AsType[*Handover](err); ok && !IsDryRun(op.ctx) {
		err = d.handOver(handover, op)
	}
	if err != nil {
		return err
	}
	op.followUp(d)
	return nil
}

// followUp runs the steps of AfterCommit until one fails. The operation is stored all the same.
func (op *Operation) followUp(d *DB) {
	for _, step := range op.latest.afterCommit {
		if step(context.WithoutCancel(WithoutOnce(op.ctx)), d) != nil {
			return
		}
	}
}

func (op *Operation) run(tx *Tx) error {
	op.latest = tx
	if err := op.work(tx); err != nil || tx.failed != nil {
		return cmp.Or(tx.failed, err)
	}
	for _, step := range tx.atEnd {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (d *DB) startWrite(ctx context.Context, s *session) (*Tx, error) {
	tx := &Tx{ctx: ctx, db: d, session: s, now: d.Now(), writing: true}
	return tx, d.checkSchema(tx)
}

// Do is Write for work that has no answer.
func Do(ctx context.Context, d *DB, work func(*Tx) error) error {
	_, err := Write(ctx, d, func(tx *Tx) (struct{}, error) { return struct{}{}, work(tx) })
	return err
}

// AtEnd has a step run in the transaction once the operation's work is done.
func (tx *Tx) AtEnd(step func() error) { tx.atEnd = append(tx.atEnd, step) }

// AfterCommit has a step run between the commit and the answer. A step can fail or be
// killed without the caller knowing, so a job must see to whatever may not be lost.
func (tx *Tx) AfterCommit(step func(context.Context, *DB) error) {
	tx.afterCommit = append(tx.afterCommit, step)
}

type refusalKey struct{}

// RefuseWrites makes every Write fail at once with an error. Reads go on.
func RefuseWrites(ctx context.Context, refusal error) context.Context {
	return context.WithValue(ctx, refusalKey{}, refusal)
}
