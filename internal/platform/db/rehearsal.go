package db

import (
	"context"
	"maps"
	"slices"
)

// numbers are those that Stable has been asked for, by name and in order.
type numbers map[string][]int64

// RunIn runs the operation's work as part of another transaction, which must be rolled back if that fails.
// Every run has the time of the first.
func (op *Operation) RunIn(shared *Tx) error {
	tx := *shared
	tx.ctx, tx.now, tx.atEnd, tx.afterCommit = context.WithoutCancel(op.ctx), op.latest.now, nil, nil
	if tx.numbers = maps.Clone(op.rehearsed); tx.rehearsedIDs != nil {
		op.rehearsed = numbers{}
		tx.numbers = op.rehearsed
	}
	err := op.run(&tx)
	shared.work, shared.afterCommit = tx.work, append(shared.afterCommit, tx.afterCommit...)
	tx.afterCommit = nil
	return err
}

// Rehearse runs work and undoes it, together with any locks that it took. The ids that it got from StableIDs stay taken.
// If it fails, the transaction must be rolled back.
func (tx *Tx) Rehearse(work func(*Tx) error) error {
	if err := tx.Exec(`SAVEPOINT rehearsal`); err != nil {
		return err
	}
	rehearsal := *tx
	rehearsal.rehearsedIDs = map[string]int64{}
	if err := work(&rehearsal); err != nil {
		return err
	}
	if err := tx.Exec(`ROLLBACK TO rehearsal`); err != nil {
		return err
	}
	for table, last := range rehearsal.rehearsedIDs {
		if err := tx.keepIDs(table, last); err != nil {
			return err
		}
	}
	return tx.Exec(`RELEASE rehearsal`)
}

// Stable gives an operation that was rehearsed the number that it had at the same point of the rehearsal.
// Any other gets the fresh one.
func Stable[T ~int64](tx *Tx, name string, fresh T) T {
	switch rehearsed := tx.numbers[name]; {
	case tx.rehearsedIDs != nil:
		tx.numbers[name] = append(rehearsed, int64(fresh))
	case len(rehearsed) > 0:
		tx.numbers[name] = rehearsed[1:]
		return T(rehearsed[0])
	}
	return fresh
}

// StableIDs is NewIDs with each id Stable.
func StableIDs[T ~int64](tx *Tx, table string, count int) ([]T, error) {
	ids, err := NewIDs[T](tx, table, count)
	for i, fresh := range ids {
		if ids[i] = Stable(tx, table, fresh); tx.rehearsedIDs != nil {
			tx.rehearsedIDs[table] = int64(fresh)
		}
	}
	return ids, err
}

// Attach gives a transaction a value that all the code in it can find, as can operations that run in it.
// It takes the place of any earlier one of its type.
func Attach[T any](tx *Tx, value *T) { tx.attachments = append(slices.Clip(tx.attachments), value) }

// Attached gives the value of a type that a transaction was given, or nil.
func Attached[T any](tx *Tx) *T {
	for _, attached := range slices.Backward(tx.attachments) {
		if value, ok := attached.(*T); ok {
			return value
		}
	}
	return nil
}
