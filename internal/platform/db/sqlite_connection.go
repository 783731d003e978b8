package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"modernc.org/sqlite"
)

// A sqliteConnection speaks to the driver itself, since database/sql would add
// a third to the cost of each statement.
type sqliteConnection struct {
	conn     driver.Conn
	prepared map[string]*statement
}

// A statement is prepared once, for as long as its connection lives.
type statement struct {
	sqliteStatement
	// places holds the argument that each "?" stands for.
	places []int
	bound  []driver.NamedValue
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func sqliteURI(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
}

func connectSQLite(path string, pragmas ...string) (*sqliteConnection, error) {
	return connectSQLiteURI(sqliteURI(path), pragmas...)
}

func connectSQLiteURI(uri string, pragmas ...string) (*sqliteConnection, error) {
	conn, err := new(sqlite.Driver).Open(uri)
	if err != nil {
		return nil, err
	}
	c := &sqliteConnection{conn: conn, prepared: map[string]*statement{}}
	// On macOS a plain fsync stops at the drive's cache. Elsewhere this changes nothing.
	if err := c.set(append(pragmas, "fullfsync = ON")...); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *sqliteConnection) set(pragmas ...string) error {
	return c.send("PRAGMA "+strings.Join(pragmas, "; PRAGMA "), nil)
}

var (
	anyOfList = regexp.MustCompile(`= ANY\((\$\d+)\)`)
	parameter = regexp.MustCompile(`\$\d+`)
)

// translate turns a query into SQLite's terms. Its driver looks up each numbered parameter by name, so they lose their numbers.
// The plus does nothing but hide a value from the planner, which would otherwise plan the statement anew when that changes.
func translate(query string) (translated string, places []int) {
	query = anyOfList.ReplaceAllString(query, "IN (SELECT value FROM json_each($1))")
	translated = parameter.ReplaceAllStringFunc(query, func(numbered string) string {
		number, _ := strconv.Atoi(numbered[1:])
		places = append(places, number-1)
		return "+?"
	})
	return translated, places
}

func (c *sqliteConnection) bind(query string, args []driver.Value) (*statement, error) {
	s := c.prepared[query]
	if s == nil {
		translated, places := translate(query)
		prepared, err := c.conn.Prepare(translated)
		if err != nil {
			return nil, err
		}
		if places == nil { // written for SQLite already
			for place := range args {
				places = append(places, place)
			}
		}
		s = &statement{prepared.(sqliteStatement), places, make([]driver.NamedValue, len(places))}
		c.prepared[query] = s
	}
	for i, place := range s.places {
		s.bound[i] = driver.NamedValue{Ordinal: i + 1, Value: args[place]}
	}
	return s, nil
}

func (c *sqliteConnection) send(query string, args []driver.Value) error {
	_, err := c.exec(query, args)
	return err
}

func (c *sqliteConnection) flush() error { return nil }

func (c *sqliteConnection) exec(query string, args []driver.Value) (int64, error) {
	s, err := c.bind(query, args)
	if err != nil {
		return 0, err
	}
	defer clear(s.bound) // or the last picture would stay in memory
	outcome, err := s.ExecContext(context.Background(), s.bound)
	if err != nil || outcome == nil {
		return 0, err
	}
	return outcome.RowsAffected()
}

func (c *sqliteConnection) query(query string, args []driver.Value, visit func([]driver.Value) error) (err error) {
	s, err := c.bind(query, args)
	if err != nil {
		return err
	}
	defer clear(s.bound)
	rows, err := s.QueryContext(context.Background(), s.bound)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for row := make([]driver.Value, len(rows.Columns())); ; {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

func (c *sqliteConnection) lookup(query string, args []driver.Value, visit func([]driver.Value) error) error {
	return c.query(query, args, visit)
}

func (c *sqliteConnection) close() (err error) {
	for _, s := range c.prepared {
		err = errors.Join(err, s.Close())
	}
	return errors.Join(err, c.conn.Close())
}
