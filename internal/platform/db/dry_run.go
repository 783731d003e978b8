package db

import (
	"context"
	"errors"
)

type dryRunKey struct{}

var errDryRun = errors.New("dry run")

// An Observer runs the work of a dry run, and can look at what it has done before that is rolled back.
type Observer func(tx *Tx, work func() error) error

// DryRun makes a Write give its answer and store nothing. One that would need a Handover gives that as its error.
func DryRun(ctx context.Context) context.Context {
	return ObservedDryRun(ctx, func(_ *Tx, work func() error) error { return work() })
}

// ObservedDryRun is DryRun with an observer.
func ObservedDryRun(ctx context.Context, observe Observer) context.Context {
	return context.WithValue(ctx, dryRunKey{}, observe)
}

// IsDryRun reports whether a context comes from DryRun.
func IsDryRun(ctx context.Context) bool { return ctx.Value(dryRunKey{}) != nil }

// runOrTry runs the operation. A dry run that succeeds gives errDryRun, and so is rolled back.
func (op *Operation) runOrTry(tx *Tx) error {
	observe, dry := op.ctx.Value(dryRunKey{}).(Observer)
	if !dry {
		return op.run(tx)
	}
	if err := observe(tx, func() error { return op.run(tx) }); err != nil {
		return err
	}
	return errDryRun
}
