package db

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"
)

// ErrNoRow is what a query for one row gives when there is none.
var ErrNoRow = sql.ErrNoRows

// A Tx is the transaction of one operation.
//
// Arguments and scanned fields may be of any named basic type, a time.Time
// (stored as milliseconds, the zero time as NULL), or be wrapped by Null, JSON
// or List.
type Tx struct {
	ctx     context.Context
	db      *DB
	session *session
	now     time.Time
	writing bool
	// work counts what has been done so far, for Full.
	work int

	atEnd       []func() error
	afterCommit []func(context.Context, *DB) error
	attachments []any
	// numbers are for Stable. rehearsedIDs is nil except in a rehearsal, and holds the last that each table gave.
	numbers      numbers
	rehearsedIDs map[string]int64

	// failed is the error of the first statement that had one. None runs after
	// it: SQLite may have ended the transaction, and would commit each by itself.
	failed error
}

// Now is the time of the operation, the same throughout it.
func (tx *Tx) Now() time.Time { return tx.now }

// Location tells a SQLite file from a copy of it in another place. It is the same for all
// PostgreSQL databases, since one of them can be reached under many addresses.
func (tx *Tx) Location() string { return tx.db.location }

// Roll is a random number, for whatever a game leaves to chance.
func (tx *Tx) Roll() uint64 { return tx.db.roll() }

// Lock runs a statement whose only purpose is to lock rows, which SQLite's
// single writer has no need of.
func (tx *Tx) Lock(query string, args ...any) error {
	if tx.session.isSQLite() {
		return nil
	}
	return tx.Exec(query, args...)
}

// Writing reports whether the transaction may yet be rolled back, so that what
// it sees must stay out of any cache.
func (tx *Tx) Writing() bool { return tx.writing }

// Exec runs a statement. Its error may be that of a later one, or of the commit.
func (tx *Tx) Exec(query string, args ...any) error {
	values, err := tx.start(query, args)
	if err != nil {
		return err
	}
	return tx.fail(query, tx.session.send(query, values))
}

// Changed runs a statement and reports whether it touched any row.
func (tx *Tx) Changed(query string, args ...any) (bool, error) {
	values, err := tx.start(query, args)
	if err != nil {
		return false, err
	}
	rows, err := tx.session.exec(query, values)
	return rows > 0, tx.fail(query, err)
}

// start is where a statement notices that its caller has gone, or that an earlier one failed.
func (tx *Tx) start(query string, args []any) ([]driver.Value, error) {
	if err := cmp.Or(tx.failed, tx.ctx.Err()); err != nil {
		return nil, err
	}
	tx.work += workOfStatement + len(args)/argumentsPerWork
	values, err := tx.encode(args)
	if err == nil {
		err = tx.session.before(query)
	}
	return values, tx.fail(query, err)
}

// each scans every row into fields and calls visit, which runs no statement.
func (tx *Tx) each(query string, args, fields []any, visit func()) error {
	if err := tx.queue(connection.query, query, args, fields, visit); err != nil {
		return err
	}
	return tx.fail(query, tx.session.flush())
}

// A queryMethod is query or lookup.
type queryMethod func(connection, string, []driver.Value, func([]driver.Value) error) error

// queue is each, now or at the next flush.
func (tx *Tx) queue(method queryMethod, query string, args, fields []any, visit func()) error {
	values, err := tx.start(query, args)
	if err != nil {
		return err
	}
	return tx.fail(query, method(tx.session.connection, query, values, func(row []driver.Value) error {
		tx.work++
		err := scan(fields, row)
		if err == nil {
			visit()
		}
		return err
	}))
}

func (tx *Tx) fail(query string, err error) error {
	if err != nil {
		tx.failed = about(query, err)
	}
	return tx.failed
}

// A Row is a query for one row, which runs when it is scanned.
type Row struct {
	tx    *Tx
	query string
	args  []any
}

// Row prepares to ask for one row.
func (tx *Tx) Row(query string, args ...any) Row { return Row{tx, query, args} }

// Scan reads the row into fields, or returns ErrNoRow.
func (r Row) Scan(fields ...any) error {
	found, err := r.Find(fields...)
	if err == nil && !found {
		return ErrNoRow
	}
	return err
}

// Find reads the row into fields if there is one.
func (r Row) Find(fields ...any) (found bool, err error) {
	err = r.tx.each(r.query, r.args, fields, func() { found = true })
	return found, err
}

// Each calls visit with every row of a query. Fields lists where a row's
// columns go. Visit runs no statement.
func Each[T any](tx *Tx, fields func(*T) []any, visit func(T), query string, args ...any) error {
	var row T
	return tx.each(query, args, fields(&row), func() {
		visit(row)
		row = *new(T)
	})
}

// Queue is Each for one of many queries, which PostgreSQL is then sent together.
// Their rows have been visited, in order, when Flush returns, and it gives any error.
func Queue[T any](tx *Tx, fields func(*T) []any, visit func(T), query string, args ...any) {
	queueRows(tx, connection.query, fields, visit, query, args)
}

// Lookup is Queue for a SELECT by a key, whose arguments are whole numbers, times, texts and digests.
// PostgreSQL answers all the waiting calls of one query in one statement, so only those keep their order.
func Lookup[T any](tx *Tx, fields func(*T) []any, visit func(T), query string, args ...any) {
	queueRows(tx, connection.lookup, fields, visit, query, args)
}

func queueRows[T any](tx *Tx, method queryMethod, fields func(*T) []any, visit func(T), query string, args []any) {
	var row T
	tx.failed = tx.queue(method, query, args, fields(&row), func() {
		visit(row)
		row = *new(T)
	})
}

// Flush waits for the statements that are queued.
func (tx *Tx) Flush() error {
	if tx.failed != nil {
		return tx.failed
	}
	return tx.fail("queued statements", tx.session.flush())
}

// Single is the fields of a query with one column.
func Single[T any](value *T) []any { return []any{value} }

// All returns every row of a query.
func All[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (rows []T, err error) {
	err = Each(tx, fields, func(row T) { rows = append(rows, row) }, query, args...)
	return rows, err
}

// One returns the row of a query, or ErrNoRow.
func One[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (row T, err error) {
	err = tx.Row(query, args...).Scan(fields(&row)...)
	return row, err
}

// Column returns every value of a query with one column.
func Column[T any](tx *Tx, query string, args ...any) ([]T, error) {
	return All(tx, Single[T], query, args...)
}

// Missing turns ErrNoRow into the refusal that fits, and passes on the rest.
func Missing(err, refusal error) error {
	if errors.Is(err, ErrNoRow) {
		return refusal
	}
	return err
}
