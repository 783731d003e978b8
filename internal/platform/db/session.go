package db

import (
	"cmp"
	"database/sql/driver"
	"fmt"
	"strings"
)

// A connection speaks to one kind of database.
//
// Its statements carry no context. SQLite answers an interrupt by rolling back
// the whole transaction, other callers' operations included, and PostgreSQL's
// driver by dropping the connection; a Tx looks for cancellation between
// statements instead.
type connection interface {
	// send runs a statement, now or along with a later one, whose error its own then is.
	send(query string, args []driver.Value) error
	// flush runs whatever has been held back.
	flush() error
	// exec runs a statement, and counts the rows that it touched.
	exec(query string, args []driver.Value) (int64, error)
	// query gives visit each row, whose slice it may use again. Like send, it may be held back.
	query(query string, args []driver.Value, visit func([]driver.Value) error) error
	// lookup is query for one that only reads. It may run before an earlier lookup of another text.
	lookup(query string, args []driver.Value, visit func([]driver.Value) error) error
}

// A session is a connection in use.
type session struct {
	connection
	before func(statement string) error
}

func (s *session) isSQLite() bool {
	_, is := s.connection.(*sqliteConnection)
	return is
}

func (s *session) run(command string) error {
	err := s.before(command)
	if err == nil {
		err = s.send(command, nil)
	}
	return about(command, err)
}

// transact runs work between begin and a commit, or a rollback if it fails or panics.
func (s *session) transact(begin string, work func(*session) error) (err error) {
	if err := s.run(begin); err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_, _ = s.exec("ROLLBACK", nil) // fails only where the database has ended the transaction itself
		}
	}()
	if err := work(s); err != nil {
		// What was held back may be the cause of the error, or in a dry run the only one.
		return cmp.Or(s.flush(), err)
	}
	if err = s.run("COMMIT"); err == nil {
		err = s.flush()
	}
	committed = err == nil
	return err
}

// about says which statement an error is of.
func about(query string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%.60s…: %w", strings.Join(strings.Fields(query), " "), err)
}
