package db

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// encode turns arguments into the few types that both drivers treat alike. It
// is also where a statement notices that its caller has gone, or that an
// earlier one failed.
func (tx *Tx) encode(args []any) ([]any, error) {
	if err := cmp.Or(tx.failed, tx.ctx.Err()); err != nil {
		return nil, err
	}
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = tx.value(arg); err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return values, nil
}

func (tx *Tx) value(arg any) (driver.Value, error) {
	switch arg := arg.(type) {
	case *time.Time:
		return tx.value(*arg)
	case time.Time:
		if arg.IsZero() {
			return nil, nil //nolint:nilnil // NULL
		}
		return arg.UnixMilli(), nil
	case list:
		if !tx.session.isSQLite() {
			return []int64(arg), nil
		}
		return JSON(&arg).Value()
	default:
		return driver.DefaultParameterConverter.ConvertValue(arg)
	}
}

// scanners wraps the fields that database/sql cannot fill, or fills by way of text.
func scanners(fields []any) []any {
	fields = slices.Clone(fields)
	for i, field := range fields {
		switch field := field.(type) {
		case *time.Time:
			fields[i] = (*milliseconds)(field)
		case sql.Scanner:
		default:
			if target := reflect.ValueOf(field).Elem(); target.CanInt() {
				fields[i] = integer(target)
			}
		}
	}
	return fields
}

type milliseconds time.Time

func (m *milliseconds) Scan(source any) error {
	switch source := source.(type) {
	case nil:
		*m = milliseconds{}
	case int64:
		*m = milliseconds(time.UnixMilli(source).UTC())
	default:
		return fmt.Errorf("%T is not a time", source)
	}
	return nil
}

type integer reflect.Value

func (i integer) Scan(source any) error {
	n, ok := source.(int64)
	if !ok {
		return fmt.Errorf("%v is not an integer", source)
	}
	reflect.Value(i).SetInt(n)
	return nil
}

// A Field serves both as an argument and as somewhere to scan to.
type Field interface {
	driver.Valuer
	sql.Scanner
}

// Null stores the zero value as NULL, and reads NULL as the zero value.
func Null[T comparable](target *T) Field { return nullable[T]{target} }

type nullable[T comparable] struct{ target *T }

func (n nullable[T]) Value() (driver.Value, error) {
	return sql.Null[T]{V: *n.target, Valid: *n.target != *new(T)}.Value()
}

func (n nullable[T]) Scan(source any) error {
	var value sql.Null[T]
	err := value.Scan(source)
	*n.target = value.V
	return err
}

// JSON stores a value as JSON text. NULL is read as the zero value.
func JSON[T any](target *T) Field { return document[T]{target} }

type document[T any] struct{ target *T }

func (d document[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(d.target)
	return string(encoded), err
}

func (d document[T]) Scan(source any) error {
	*d.target = *new(T)
	var encoded sql.Null[[]byte]
	if err := encoded.Scan(source); err != nil || !encoded.Valid {
		return err
	}
	return json.Unmarshal(encoded.V, d.target)
}

// A Spelled value has one spelling, by which it can be stored and looked up.
type Spelled interface {
	fmt.Stringer
	encoding.TextUnmarshaler
}

// Text stores a value as its spelling.
func Text(target Spelled) Field { return spelling{target} }

type spelling struct{ target Spelled }

func (s spelling) Value() (driver.Value, error) { return s.target.String(), nil }

func (s spelling) Scan(source any) error {
	return s.target.UnmarshalText(fmt.Appendf(nil, "%s", source))
}

type list []int64

// List is the argument of "= ANY($n)".
func List[T ~int64](ids []T) any {
	values := make(list, len(ids))
	for i, id := range ids {
		values[i] = int64(id)
	}
	return values
}

// FirstDifference names the first of a list of columns whose field differs
// between two rows, with both values. The name is empty if none does.
func FirstDifference(columns string, a, b []any) (column, inA, inB string) {
	show := func(field any) string { return fmt.Sprint(reflect.ValueOf(field).Elem()) }
	for i, column := range strings.Split(columns, ",") {
		if show(a[i]) != show(b[i]) {
			return strings.TrimSpace(column), show(a[i]), show(b[i])
		}
	}
	return "", "", ""
}
