package db

import (
	"math/bits"
	"strconv"
	"strings"
)

// rowsPerStatement is where larger statements stop being faster.
const rowsPerStatement = 64

// Insert stores rows in few statements. Into is "table (columns)", fields lists
// a row's values in that order, and tail is empty or an ON CONFLICT clause.
func Insert[T any](tx *Tx, into string, rows []T, fields func(*T) []any, tail string) error {
	verb := "INSERT INTO "
	if tx.session.isSQLite() {
		// A failure undoes the whole operation anyway, and without this SQLite
		// journals every page a second time so as to undo the one statement.
		verb = "INSERT OR FAIL INTO "
	}
	var query string
	var args []any
	for previous := 0; len(rows) > 0; {
		// Powers of two keep the statements that get prepared few.
		count := min(rowsPerStatement, 1<<(bits.Len(uint(len(rows)))-1))
		args = args[:0]
		for i := range count {
			args = append(args, fields(&rows[i])...)
		}
		if count != previous {
			query = verb + into + " VALUES " + tx.placeholders(count, len(args)/count) + " " + tail
		}
		if err := tx.Exec(query, args...); err != nil {
			return err
		}
		rows, previous = rows[count:], count
	}
	return nil
}

func (tx *Tx) placeholders(rows, columns int) string {
	if tx.session.isSQLite() { // which looks up each numbered parameter in a list
		return strings.Repeat(",(?"+strings.Repeat(",?", columns-1)+")", rows)[1:]
	}
	var text []byte
	for n := range rows * columns {
		separator := ",$"
		if n%columns == 0 {
			separator = "),($"
		}
		text = strconv.AppendInt(append(text, separator...), int64(n+1), 10)
	}
	return string(text[len("),"):]) + ")"
}

// Replacing is the tail of an Insert that overwrites the given columns of a row
// whose key exists. Both are lists as SQL writes them.
func Replacing(key, columns string) string {
	var assignments []string
	for column := range strings.SplitSeq(columns, ",") {
		column = strings.TrimSpace(column)
		assignments = append(assignments, column+" = excluded."+column)
	}
	return "ON CONFLICT (" + key + ") DO UPDATE SET " + strings.Join(assignments, ", ")
}

// NewIDs gives ids for rows that the caller inserts into table before it asks again.
func NewIDs[T ~int64](tx *Tx, table string, count int) ([]T, error) {
	if !tx.session.isSQLite() {
		return Column[T](tx, `SELECT nextval(pg_get_serial_sequence($1, 'id')) FROM generate_series(1, $2)`, table, count)
	}
	var last T
	if _, err := tx.Row(`SELECT seq FROM sqlite_sequence WHERE name = $1`, table).Find(&last); err != nil {
		return nil, err
	}
	ids := make([]T, count)
	for i := range ids {
		ids[i] = last + 1 + T(i)
	}
	return ids, nil
}

// ReserveIDs is NewIDs for rows that later transactions will insert.
func ReserveIDs[T ~int64](tx *Tx, table string, count int) ([]T, error) {
	ids, err := NewIDs[T](tx, table, count)
	if err != nil || count == 0 {
		return ids, err
	}
	return ids, tx.keepIDs(table, int64(ids[count-1]))
}

// keepIDs keeps ids of NewIDs from being given again. PostgreSQL never gives one twice.
func (tx *Tx) keepIDs(table string, last int64) error {
	if !tx.session.isSQLite() {
		return nil
	}
	return tx.SkipIDs(Table{Name: table}, last)
}

// AnalyzeFrom is how many new rows would mislead PostgreSQL's planner.
const AnalyzeFrom = 1000

// Analyze tells PostgreSQL's planner that tables have grown by a lot, which it
// would otherwise learn only after some minutes of bad plans.
func (tx *Tx) Analyze(tables string) error {
	if tx.session.isSQLite() {
		return nil
	}
	return tx.Exec(`ANALYZE (SKIP_LOCKED) ` + tables)
}
