package db

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"reflect"
	"time"
)

// encode turns arguments into the few types that both drivers treat alike.
func (tx *Tx) encode(args []any) (values []driver.Value, err error) {
	values = make([]driver.Value, len(args))
	for i, arg := range args {
		if ids, ok := arg.(list); ok && !tx.session.isSQLite() {
			values[i] = []int64(ids)
		} else if values[i], err = valueOf(arg); err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return values, nil
}

func valueOf(arg any) (driver.Value, error) {
	switch arg := arg.(type) {
	case *time.Time:
		return milliseconds(*arg), nil
	case time.Time:
		return milliseconds(arg), nil
	case driver.Valuer:
		return arg.Value()
	}
	switch value := reflect.Indirect(reflect.ValueOf(arg)); {
	case value.CanInt():
		return value.Int(), nil
	case value.CanFloat():
		return value.Float(), nil
	case value.Kind() == reflect.String:
		return value.String(), nil
	default:
		return driver.DefaultParameterConverter.ConvertValue(arg)
	}
}

func milliseconds(t time.Time) driver.Value {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// scan puts a row's values into fields.
func scan(fields []any, row []driver.Value) error {
	if len(fields) != len(row) {
		return fmt.Errorf("%d columns for %d fields", len(row), len(fields))
	}
	for i, field := range fields {
		if err := assign(field, row[i]); err != nil {
			return fmt.Errorf("column %d: %w", i+1, err)
		}
	}
	return nil
}

func assign(field any, value driver.Value) error {
	switch field := field.(type) {
	case sql.Scanner:
		return field.Scan(value)
	case *time.Time:
		if stored, ok := value.(int64); ok {
			*field = time.UnixMilli(stored).UTC()
			return nil
		} else if value == nil {
			*field = time.Time{}
			return nil
		}
	}
	target := reflect.ValueOf(field).Elem()
	whole, isWhole := value.(int64)
	switch kind := target.Kind(); {
	case isWhole && target.CanInt():
		target.SetInt(whole)
	case isWhole && kind == reflect.Bool:
		target.SetBool(whole != 0)
	case value == nil && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Interface):
		target.SetZero()
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return assign(target.Interface(), value)
	default:
		return convert(target, value)
	}
	return nil
}

func convert(target reflect.Value, value driver.Value) error {
	switch source := reflect.ValueOf(value); {
	case source.Kind() == reflect.String && target.Kind() == reflect.String:
		target.SetString(source.String())
	case source.CanFloat() && target.CanFloat():
		target.SetFloat(source.Float())
	// Go would also make a letter of a number, and drop a fraction.
	case source.IsValid() && source.CanConvert(target.Type()) &&
		!target.CanInt() && (target.Kind() != reflect.String || !source.CanInt()):
		target.Set(source.Convert(target.Type()))
	default:
		return fmt.Errorf("%T does not fit in %s", value, target.Type())
	}
	return nil
}
