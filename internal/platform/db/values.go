package db

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A Field serves both as an argument and as somewhere to scan to.
type Field interface {
	driver.Valuer
	sql.Scanner
}

// Null stores the zero value as NULL, and reads NULL as the zero value.
func Null[T comparable](target *T) Field { return nullable[T]{target} }

type nullable[T comparable] struct{ target *T }

func (n nullable[T]) Value() (driver.Value, error) {
	if *n.target == *new(T) {
		return nil, nil //nolint:nilnil // NULL
	}
	return valueOf(n.target)
}

func (n nullable[T]) Scan(source any) error {
	if *n.target = *new(T); source == nil {
		return nil
	}
	return assign(n.target, source)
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
	var encoded []byte
	if err := assign(&encoded, source); err != nil || source == nil {
		return err
	}
	return json.Unmarshal(encoded, d.target)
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

// Value is the list as SQLite takes it.
func (l list) Value() (driver.Value, error) {
	text := []byte{'['}
	for _, id := range l {
		text = append(strconv.AppendInt(text, id, 10), ',')
	}
	return string(bytes.TrimSuffix(text, []byte(","))) + "]", nil
}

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
