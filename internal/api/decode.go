package api

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// decode reads a body into a struct. It stands in for huma's validation, which
// passes every number through a float and cannot word a refusal in the caller's
// language, and for encoding/json's walk, which cannot say where one arose.
//
// What the body leaves out stays as it is and null resets a field, so decoding
// over present values is a JSON merge patch. No body is an empty object.
func decode(content []byte, into any) error {
	if len(bytes.TrimSpace(content)) == 0 {
		content = []byte("{}")
	}
	if !utf8.Valid(content) {
		return apperr.Malformed("json_not_utf8")
	}
	var whole json.RawMessage
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(content, &whole)); broken {
		return apperr.Malformed("json_malformed").Int("Offset", int(syntax.Offset)).With("Cause", syntax.Error())
	}
	if whole[0] != '{' {
		return apperr.Malformed("json_not_object")
	}
	return decodeValue(whole, reflect.ValueOf(into).Elem(), "")
}

func decodeValue(raw json.RawMessage, v reflect.Value, field string) error {
	if string(raw) == "null" {
		v.SetZero()
		return nil
	}
	switch target := v.Addr().Interface().(type) {
	case *time.Time:
		return decodeTime(raw, target, field)
	case *[]byte:
		if raw[0] != '"' || json.Unmarshal(raw, target) != nil {
			return wrongType(field, i18n.M("api.type.base64"))
		}
		return nil
	case json.Unmarshaler:
		err := target.UnmarshalJSON(raw)
		if field == "" {
			return err
		}
		return apperr.At(field, err)
	case encoding.TextUnmarshaler:
		var spelling string
		if json.Unmarshal(raw, &spelling) != nil {
			return wrongType(field, i18n.M("api.type.string"))
		}
		return apperr.At(field, target.UnmarshalText([]byte(spelling)))
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return decodeValue(raw, v.Elem(), field)
	case reflect.Struct:
		return decodeObject(raw, v, field)
	case reflect.Slice:
		return decodeList(raw, v, field)
	case reflect.Map:
		return decodeMap(raw, v, field)
	default:
		return decodeScalar(raw, v, field)
	}
}

func decodeObject(raw json.RawMessage, v reflect.Value, field string) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return wrongType(field, i18n.M("api.type.object"))
	}
	if field != "" {
		field += "."
	}
	var missing error
	for _, declared := range visibleFields(v.Type()) {
		name, optional, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		member, given := members[name]
		delete(members, name)
		if optional == "" && declared.Tag.Get("required") != "false" && (!given || string(member) == "null") {
			if missing == nil {
				missing = refuseField(apperr.Invalid("field_missing"), field+name)
			}
		} else if given {
			if err := decodeValue(member, v.FieldByIndex(declared.Index), field+name); err != nil {
				return err
			}
		}
	}
	if len(members) > 0 { // before what is missing, which it is often a misspelling of
		return refuseField(apperr.Invalid("field_unknown"), field+text.Quote(slices.Min(slices.Collect(maps.Keys(members)))))
	}
	return missing
}

// decodeMap replaces a map whole, as decodeList does a list.
func decodeMap(raw json.RawMessage, v reflect.Value, field string) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return wrongType(field, i18n.M("api.type.object"))
	}
	v.Set(reflect.MakeMap(v.Type()))
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member := reflect.New(v.Type().Elem()).Elem()
		if err := decodeValue(members[name], member, field+"."+text.Quote(name)); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(name).Convert(v.Type().Key()), member)
	}
	return nil
}

func decodeList(raw json.RawMessage, v reflect.Value, field string) error {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return wrongType(field, i18n.M("api.type.array"))
	}
	if len(items) > MaxListItems {
		return refuseField(apperr.Invalid("list_too_long").Int("Limit", MaxListItems), field)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decodeValue(item, v.Index(i), fmt.Sprintf("%s[%d]", field, i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(raw json.RawMessage, v reflect.Value, field string) error {
	if json.Unmarshal(raw, v.Addr().Interface()) == nil {
		return nil
	}
	switch number, _ := strconv.ParseFloat(string(raw), 64); {
	case v.Kind() == reflect.String:
		return wrongType(field, i18n.M("api.type.string"))
	case v.Kind() == reflect.Bool:
		return wrongType(field, i18n.M("api.type.boolean"))
	case math.Abs(number) >= math.MaxInt64:
		return refuseField(apperr.Invalid("number_too_large"), field)
	case v.CanInt():
		return wrongType(field, i18n.M("api.type.integer"))
	default:
		return wrongType(field, i18n.M("api.type.number"))
	}
}

func decodeTime(raw json.RawMessage, into *time.Time, field string) error {
	if into.UnmarshalJSON(bytes.ToUpper(raw)) != nil {
		return refuseField(apperr.Invalid("timestamp_invalid"), field)
	}
	if into.IsZero() { // which an operation would take for now
		return apperr.Invalid("date_too_early").With("Year", strconv.Itoa(board.FirstYear)).At(field)
	}
	return nil
}

func wrongType(field string, want i18n.Message) error {
	return refuseField(apperr.Invalid("field_type").Nest("Type", want), field)
}

func refuseField(refusal *apperr.Error, field string) error {
	return refusal.With("Field", field).At(field)
}

// A patch is a body that changes only the fields of T that it names.
type patch[T any] struct{ content []byte }

// UnmarshalJSON checks the patch by applying it to an empty T.
func (p *patch[T]) UnmarshalJSON(content []byte) error {
	p.content = content
	return decode(content, new(T))
}

func (p patch[T]) apply(to *T) {
	_ = decode(p.content, to) // it has been checked, and no refusal depends on what it is applied to
}

func (patch[T]) described() reflect.Type { return reflect.TypeFor[T]() }

// knownFields spares walking a type for every request.
var knownFields sync.Map

func visibleFields(t reflect.Type) []reflect.StructField {
	fields, known := knownFields.Load(t)
	if !known {
		fields, _ = knownFields.LoadOrStore(t, reflect.VisibleFields(t))
	}
	return fields.([]reflect.StructField)
}
