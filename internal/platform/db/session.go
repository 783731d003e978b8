package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// A session is one connection.
//
// Its statements carry no context. SQLite answers an interrupt by rolling back
// the whole transaction, other callers' operations included, and PostgreSQL's
// driver by dropping the connection; a Tx looks for cancellation between
// statements instead.
type session struct {
	conn   *sql.Conn
	before func(statement string) error
	// prepared is nil on PostgreSQL, whose driver has a cache of its own.
	prepared map[string]*sql.Stmt
}

func (s *session) isSQLite() bool { return s.prepared != nil }

func (s *session) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := s.prepared[query]; ok {
		return statement, nil
	}
	statement, err := s.conn.PrepareContext(context.Background(), sqliteSQL(query))
	if err == nil {
		s.prepared[query] = statement
	}
	return statement, err
}

func (s *session) exec(query string, args ...any) (sql.Result, error) {
	if err := s.before(query); err != nil {
		return nil, err
	}
	if !s.isSQLite() {
		return s.conn.ExecContext(context.Background(), query, args...)
	}
	statement, err := s.prepare(query) //nolint:sqlclosecheck // closed with the session
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.Background(), args...)
}

func (s *session) query(query string, args ...any) (*sql.Rows, error) {
	if err := s.before(query); err != nil {
		return nil, err
	}
	if !s.isSQLite() {
		return s.conn.QueryContext(context.Background(), query, args...)
	}
	statement, err := s.prepare(query) //nolint:sqlclosecheck // closed with the session
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(context.Background(), args...)
}

func (s *session) run(command string) error {
	if _, err := s.exec(command); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}

// transact runs work between begin and a commit, or a rollback if it fails or panics.
func (s *session) transact(begin string, work func(*session) error) (err error) {
	if err := s.run(begin); err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_ = s.run("ROLLBACK") // fails only where the database has ended the transaction itself
		}
	}()
	if err := work(s); err != nil {
		return err
	}
	err = s.run("COMMIT")
	committed = err == nil
	return err
}

func (s *session) close() error {
	var errs []error
	for _, statement := range s.prepared {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, s.conn.Close())...)
}
