package db

import (
	"math/bits"
	"slices"
	"strings"
)

// Larger statements are no faster.
const (
	rowsPerSQLiteInsert   = 64
	rowsPerPostgresInsert = 512
)

// Insert stores rows in few statements. Into is "table (columns)", fields lists
// a row's values in that order, and tail is empty or an ON CONFLICT clause.
func Insert[T any](tx *Tx, into string, rows []T, fields func(*T) []any, tail string) error {
	return tx.insert(into, len(rows), func(row int) []any { return fields(&rows[row]) }, tail)
}

func (tx *Tx) insert(into string, rows int, fields func(row int) []any, tail string) error {
	var args []any
	for done := 0; done < rows; {
		count, store := min(rows-done, rowsPerPostgresInsert), tx.insertArrays
		if tx.session.isSQLite() {
			// Powers of two keep the statements that get prepared few.
			count, store = min(rowsPerSQLiteInsert, 1<<(bits.Len(uint(rows-done))-1)), tx.insertValues
		}
		args = args[:0]
		for row := range count {
			values := fields(done)
			args = append(slices.Grow(args, (count-row)*len(values)), values...)
			done++
		}
		if err := store(into, tail, len(args)/count, args); err != nil {
			return err
		}
	}
	return nil
}

// insertValues is for SQLite. A failure undoes the whole operation anyway, and without
// OR FAIL it would journal every page a second time so as to undo the one statement.
func (tx *Tx) insertValues(into, tail string, columns int, args []any) error {
	values := strings.Repeat(",(?"+strings.Repeat(",?", columns-1)+")", len(args)/columns)[1:]
	return tx.Exec("INSERT OR FAIL INTO "+into+" VALUES "+values+" "+tail, args...)
}

// insertArrays is for PostgreSQL, which needs only one statement for any number of rows if each column is an array.
func (tx *Tx) insertArrays(into, tail string, columns int, args []any) error {
	query := "INSERT INTO " + into + " SELECT " + unnestColumns(into) + " " + tail
	values, err := tx.start(query, args)
	if err != nil {
		return err
	}
	return tx.fail(query, tx.session.send(query, columnArrays(values, columns)))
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
		return Column[T](tx, `
			SELECT nextval((SELECT CAST(pg_get_serial_sequence($1, 'id') AS REGCLASS))) FROM generate_series(1, $2)`, table, count)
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
