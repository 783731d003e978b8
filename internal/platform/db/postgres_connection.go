package db

import (
	"bytes"
	"context"
	"database/sql/driver"
	"encoding/binary"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// maxHeld is how many arguments may be held back, a long one counting as several.
const maxHeld = 4096

// A postgresConnection saves round trips: a statement whose answer nobody needs yet
// is held back, and goes out with the next one whose answer is needed, or the commit.
// PostgreSQL runs them in order, and none after one that fails.
type postgresConnection struct {
	conn *pgx.Conn
	held pgx.Batch
	// lookups come after all that is held.
	lookups []*lookups
	size    int
}

func (c *postgresConnection) hold(query string, args []driver.Value) *pgx.QueuedQuery {
	c.holdLookups()
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = c.keep(arg)
	}
	c.size++
	return c.held.Queue(query, values...)
}

// keep counts an argument that is held back, and copies what its caller is free to change.
func (c *postgresConnection) keep(arg driver.Value) driver.Value {
	c.size++
	switch arg := arg.(type) {
	case []byte:
		c.size += len(arg) / 256
		return bytes.Clone(arg)
	case array:
		for i := range arg {
			arg[i] = c.keep(arg[i])
		}
	}
	return arg
}

func (c *postgresConnection) send(query string, args []driver.Value) error {
	if len(args) == 0 && strings.ContainsAny(query, ";(") { // a script, which cannot be prepared, or a table that later ones need
		_, err := c.exec(query, nil)
		return err
	}
	c.hold(query, args)
	return c.flushIfFull()
}

func (c *postgresConnection) flushIfFull() error {
	if c.size < maxHeld {
		return nil
	}
	return c.flush()
}

func (c *postgresConnection) flush() error {
	if c.size == 0 {
		return nil
	}
	c.holdLookups()
	batch := c.held
	c.held, c.size = pgx.Batch{}, 0
	return c.conn.SendBatch(context.Background(), &batch).Close()
}

func (c *postgresConnection) exec(query string, args []driver.Value) (touched int64, err error) {
	if len(args) == 0 {
		if err := c.flush(); err != nil {
			return 0, err
		}
		outcome, err := c.conn.Exec(context.Background(), query)
		return outcome.RowsAffected(), err
	}
	c.hold(query, args).Exec(func(outcome pgconn.CommandTag) error {
		touched = outcome.RowsAffected()
		return nil
	})
	err = c.flush()
	return touched, err
}

func (c *postgresConnection) query(query string, args []driver.Value, visit func([]driver.Value) error) error {
	c.holdQuery(query, args, visit)
	return c.flushIfFull()
}

func (c *postgresConnection) holdQuery(query string, args []driver.Value, visit func([]driver.Value) error) {
	c.hold(query, args).Query(func(rows pgx.Rows) error {
		var row []driver.Value
		for rows.Next() {
			row = row[:0]
			for i, raw := range rows.RawValues() {
				value, err := c.decode(&rows.FieldDescriptions()[i], raw)
				if err != nil {
					return err
				}
				row = append(row, value)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return rows.Err()
	})
}

// decode reads the usual types itself, since the driver would look for a way to decode each one,
// which takes a quarter of the time of a long read.
func (c *postgresConnection) decode(column *pgconn.FieldDescription, raw []byte) (driver.Value, error) {
	oid, isBinary := column.DataTypeOID, column.Format == pgtype.BinaryFormatCode
	switch {
	case raw == nil:
		return nil, nil //nolint:nilnil // NULL
	case oid == pgtype.TextOID:
		return string(raw), nil
	case isBinary && oid == pgtype.Int8OID:
		return int64(binary.BigEndian.Uint64(raw)), nil
	case isBinary && oid == pgtype.Int4OID:
		return int64(int32(binary.BigEndian.Uint32(raw))), nil
	case isBinary && oid == pgtype.Float8OID:
		return math.Float64frombits(binary.BigEndian.Uint64(raw)), nil
	}
	types := c.conn.TypeMap()
	known, ok := types.TypeForOID(oid)
	if !ok {
		return string(raw), nil
	}
	value, err := known.Codec.DecodeValue(types, oid, column.Format, raw)
	return portable(value), err
}

// portable gives a number the type that SQLite would.
func portable(value any) driver.Value {
	switch value := value.(type) {
	case int16:
		return int64(value)
	case int32:
		return int64(value)
	case pgtype.Numeric:
		if whole, err := value.Int64Value(); err == nil {
			return whole.Int64
		}
		fraction, _ := value.Float64Value()
		return fraction.Float64
	default:
		return value
	}
}
