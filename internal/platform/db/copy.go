package db

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
)

// A Record is a whole row of a Table: nil, or a value of the Type, for each column.
type Record []any

// Records reads the rows of a table that meet a condition, in an order in which
// they can be stored. No statement runs in the transaction meanwhile.
func (tx *Tx) Records(t Table, condition string, args ...any) iter.Seq2[Record, error] {
	query := `SELECT ` + t.list() + ` FROM ` + t.Name + ` WHERE ` + condition + ` ORDER BY ` + tx.order(t)
	return func(yield func(Record, error) bool) {
		if err := tx.records(t, query, args, func(r Record) bool { return yield(r, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (tx *Tx) records(t Table, query string, args []any, yield func(Record) bool) error {
	values, err := tx.start(query, args)
	if err != nil {
		return err
	}
	enough := errors.New("enough")
	err = tx.session.query(query, values, func(row []driver.Value) error {
		record := make(Record, len(row))
		for i, value := range row {
			if number, ok := value.(int64); ok && t.Types[i] == Boolean {
				value = number != 0
			}
			record[i] = value
		}
		if !yield(record) {
			return enough
		}
		return tx.ctx.Err()
	})
	if err == nil {
		err = tx.session.flush()
	}
	if errors.Is(err, enough) {
		return nil
	}
	return tx.fail(query, err)
}

// Keys reads the primary keys of some rows of a table that meet a condition on $1.
func (tx *Tx) Keys(t Table, condition string, arg int64, limit int) (keys []Record, err error) {
	key := Table{Columns: t.key}
	for _, column := range t.key {
		key.Types = append(key.Types, t.Types[slices.Index(t.Columns, column)])
	}
	query := `SELECT ` + key.list() + ` FROM ` + t.Name + ` WHERE ` + condition + ` LIMIT $2`
	err = tx.records(key, query, []any{arg, limit}, func(r Record) bool {
		keys = append(keys, r)
		return true
	})
	return keys, err
}

// Delete deletes the rows that have the Keys.
func (tx *Tx) Delete(t Table, keys []Record) error {
	conditions := make([]string, len(t.key))
	for i, column := range t.key {
		conditions[i] = fmt.Sprintf("%s = $%d", column, i+1)
	}
	statement := `DELETE FROM ` + t.Name + ` WHERE ` + strings.Join(conditions, " AND ")
	for _, key := range keys {
		if err := tx.Exec(statement, key...); err != nil {
			return err
		}
	}
	return nil
}

// ChunkBytes is how much of pictures, files and texts one write should store at most.
const ChunkBytes = 1 << 20

// Batches gathers records, up to a count or until they hold ChunkBytes. A batch is valid until the next.
func Batches(records iter.Seq2[Record, error], count int) iter.Seq2[[]Record, error] {
	return func(yield func([]Record, error) bool) {
		var batch []Record
		size := 0
		for record, err := range records {
			if err != nil {
				yield(nil, err)
				return
			}
			if batch, size = append(batch, record), size+record.size(); len(batch) < count && size < ChunkBytes {
				continue
			}
			if !yield(batch, nil) {
				return
			}
			batch, size = batch[:0], 0
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// Store inserts records.
func (tx *Tx) Store(t Table, records []Record) error {
	return Insert(tx, t.Name+" ("+t.list()+")", records, func(r *Record) []any { return *r }, "")
}

func (r Record) size() (bytes int) {
	for _, value := range r {
		switch value := value.(type) {
		case string:
			bytes += len(value)
		case []byte:
			bytes += len(value)
		}
	}
	return bytes
}

// Cause is what the database itself said in an error, without the statement.
func Cause(err error) string {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Error()
	}
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		return cause.Message
	}
	return strings.ReplaceAll(err.Error(), "\n", "; ")
}
