package db

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Type is what a column holds, and so the Go type of its values in a Record.
type Type int

// The types.
const (
	Integer Type = iota + 1 // int64
	Real                    // float64
	Boolean                 // bool
	String                  // string
	Binary                  // []byte
)

var types = map[string]Type{
	"integer": Integer, "bigint": Integer, "double precision": Real,
	"boolean": Boolean, "text": String, "blob": Binary, "bytea": Binary,
}

// A Table is as the database itself describes it, which is alike in both kinds.
type Table struct {
	Name string
	// Columns leaves out those that are generated. Types is in the same order.
	Columns []string
	Types   []Type
	// Numbered reports whether the table gives out ids.
	Numbered bool

	// key is the primary one, and recursive the columns that name another row of the table.
	key, recursive []string
	parents        []string
}

// These give a table's columns, each with its type, its place in the key, whether
// it gives out ids, and the table that it refers to.
const (
	sqliteColumns = `
		SELECT c.name, LOWER(c.type), c.pk, c.pk > 0 AND (SELECT sql LIKE '%AUTOINCREMENT%' FROM sqlite_schema WHERE name = $1),
			COALESCE((SELECT f."table" FROM pragma_foreign_key_list($1) f WHERE f."from" = c.name), '')
		FROM pragma_table_xinfo($1) c WHERE c.hidden = 0 ORDER BY c.cid`
	postgresColumns = `
		SELECT CAST(attname AS TEXT), format_type(atttypid, NULL),
			COALESCE((SELECT array_position(conkey, attnum) FROM pg_constraint WHERE conrelid = attrelid AND contype = 'p'), 0), attidentity <> '',
			COALESCE((SELECT MIN(CAST(CAST(confrelid AS regclass) AS TEXT)) FROM pg_constraint
				WHERE conrelid = attrelid AND contype = 'f' AND attnum = ANY(conkey)), '')
		FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum`
)

// Schema describes the tables that the migrations made, each after those that it refers to.
func (tx *Tx) Schema() (sorted []Table, err error) {
	names, err := tx.Tables()
	if err != nil {
		return nil, err
	}
	slices.Sort(names) // whatever the database's collation
	seen := map[string]bool{"migrations": true}
	var visit func(names []string) error
	visit = func(names []string) error {
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			t, err := tx.describe(name)
			if err != nil {
				return err
			}
			if err := visit(t.parents); err != nil {
				return err
			}
			sorted = append(sorted, t)
		}
		return nil
	}
	err = visit(names)
	return sorted, err
}

func (tx *Tx) describe(name string) (Table, error) {
	type column struct {
		name, kind, parent string
		place              int
		numbered           bool
	}
	query := postgresColumns
	if tx.session.isSQLite() {
		query = sqliteColumns
	}
	columns, err := All(tx, func(c *column) []any { return []any{&c.name, &c.kind, &c.place, &c.numbered, &c.parent} }, query, name)
	t := Table{Name: name}
	for _, c := range columns {
		if types[c.kind] == 0 {
			return t, fmt.Errorf("%s.%s is of the type %s, which cannot be copied", name, c.name, c.kind)
		}
		t.Columns, t.Types, t.Numbered = append(t.Columns, c.name), append(t.Types, types[c.kind]), t.Numbered || c.numbered
		if c.parent == name {
			t.recursive = append(t.recursive, c.name)
		} else if c.parent != "" {
			t.parents = append(t.parents, c.parent)
		}
	}
	slices.SortStableFunc(columns, func(a, b column) int { return a.place - b.place })
	for _, c := range columns {
		if c.place > 0 {
			t.key = append(t.key, c.name)
		}
	}
	return t, err
}

func (t Table) list() string { return strings.Join(t.Columns, ", ") }

// order sorts rows by their key, alike in both databases. Those that name another
// come last, which is enough where that one names none.
func (tx *Tx) order(t Table) string {
	var terms []string
	for _, column := range t.recursive {
		terms = append(terms, column+" IS NOT NULL")
	}
	for _, column := range t.key {
		if t.Types[slices.Index(t.Columns, column)] == String && !tx.session.isSQLite() {
			column += ` COLLATE "C"`
		}
		terms = append(terms, column)
	}
	return cmp.Or(strings.Join(terms, ", "), "1")
}

// Version counts the migrations that the database has had.
func (tx *Tx) Version() (int, error) { return applied(tx) }

// LastID is the highest id that a numbered table has given out, to a row that may be gone.
func (tx *Tx) LastID(t Table) (last int64, err error) {
	query := `SELECT COALESCE(pg_sequence_last_value(CAST(pg_get_serial_sequence($1, 'id') AS regclass)), 0)`
	if tx.session.isSQLite() {
		query = `SELECT seq FROM sqlite_sequence WHERE name = $1`
	}
	_, err = tx.Row(query, t.Name).Find(&last)
	return last, err
}

// SkipIDs has a numbered table give out only ids above last, and above its rows'.
func (tx *Tx) SkipIDs(t Table, last int64) error {
	var highest int64
	if err := tx.Row(`SELECT COALESCE(MAX(id), 0) FROM ` + t.Name).Scan(&highest); err != nil || max(last, highest) <= 0 {
		return err
	}
	if last = max(last, highest); !tx.session.isSQLite() {
		return tx.Exec(`SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, t.Name, last)
	}
	if err := tx.Exec(`DELETE FROM sqlite_sequence WHERE name = $1`, t.Name); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)`, t.Name, last)
}
