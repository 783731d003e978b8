package db

import (
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

// Starting a statement costs PostgreSQL more than finding or storing a row does. So the rows
// of an Insert, and the arguments of many calls of Lookup, go to one statement as arrays.

// An array is the values of one column.
type array = pgtype.FlatArray[driver.Value]

// columnArrays turns values that are listed row by row into an array for each column.
func columnArrays(values []driver.Value, columns int) []driver.Value {
	arrays := make([]driver.Value, columns)
	for column := range arrays {
		of := make(array, len(values)/columns)
		for row := range of {
			of[row] = values[row*columns+column]
		}
		arrays[column] = of
	}
	return arrays
}

// unnestColumns is a select list that makes rows of an array for each column of "table (columns)".
// COALESCE does nothing but give each array the type of its column.
func unnestColumns(into string) string {
	table, columns, _ := strings.Cut(strings.TrimSuffix(into, ")"), "(")
	list := strings.Split(columns, ",")
	for i, column := range list {
		list[i] = fmt.Sprintf("unnest(COALESCE($%d, ARRAY[(NULL::%s).%s]))", i+1, table, strings.TrimSpace(column))
	}
	return strings.Join(list, ", ")
}

// lookups are the waiting calls of Lookup that have one query.
type lookups struct {
	query string
	// args holds those of each call in turn.
	args   []driver.Value
	visits []func([]driver.Value) error
}

// combined gives one query that answers every call, in order.
func (l *lookups) combined() (query string, args []driver.Value, visit func([]driver.Value) error) {
	if len(l.visits) == 1 {
		return l.query, l.args, l.visits[0]
	}
	args = columnArrays(l.args, len(l.args)/len(l.visits))
	arrays, names := make([]string, len(args)), make([]string, len(args))
	for i, column := range args {
		arrays[i], names[i] = fmt.Sprintf("$%d::%s[]", i+1, elementType(column.(array))), fmt.Sprint("argument", i+1)
	}
	// OFFSET keeps the planner from making a join of it, so that the query keeps its one good plan.
	query = fmt.Sprintf(`SELECT calls.number, answer.* FROM unnest(%s) WITH ORDINALITY calls (%s, number)
		CROSS JOIN LATERAL (%s OFFSET 0) answer ORDER BY calls.number`,
		strings.Join(arrays, ", "), strings.Join(names, ", "), strings.ReplaceAll(l.query, "$", "calls.argument"))
	return query, args, func(row []driver.Value) error { return l.visits[row[0].(int64)-1](row[1:]) }
}

// elementType is that of a key, which is a text, a digest or a number. Only a time, which is a number, can be NULL.
func elementType(column array) string {
	switch column[0].(type) {
	case string:
		return "TEXT"
	case []byte:
		return "BYTEA"
	default:
		return "BIGINT"
	}
}

// lookup holds a query back, together with any others of the same text.
func (c *postgresConnection) lookup(query string, args []driver.Value, visit func([]driver.Value) error) error {
	i := slices.IndexFunc(c.lookups, func(l *lookups) bool { return l.query == query })
	if i < 0 {
		i, c.lookups = len(c.lookups), append(c.lookups, &lookups{query: query})
	}
	l := c.lookups[i]
	l.args, l.visits = append(l.args, args...), append(l.visits, visit)
	c.size += len(args)
	return c.flushIfFull()
}

// holdLookups gives the waiting lookups their place, ahead of whatever is held next.
func (c *postgresConnection) holdLookups() {
	waiting := c.lookups
	c.lookups = nil
	for _, l := range waiting {
		c.holdQuery(l.combined())
	}
}
