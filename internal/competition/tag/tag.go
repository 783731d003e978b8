// Package tag keeps the tags of results and seats: pairs such as "game: Catan".
//
// A community stores each value once, and results point at it. So renaming or merging a value changes no result.
package tag

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of tags. Those of texts are in characters.
const (
	MaxName  = 30
	MaxValue = 100
	// MaxTags is for one result, one seat, one filter, and those that one board asks for.
	MaxTags = 20
	// MaxWithSeats is for a result together with its seats.
	MaxWithSeats = 600
)

// A Tag is a name and a value. Its ID is zero until it is resolved.
type Tag struct {
	ID          id.Tag
	Name, Value string
}

// String writes the tag as people read it, and as Parse takes it.
func (t Tag) String() string { return t.Name + ": " + t.Value }

// Parameter writes the tag for an address.
func (t Tag) Parameter() string { return t.Name + ":" + t.Value }

// Is reports whether the tag has a value, whatever its case, Unicode form and spaces.
func (t Tag) Is(value string) bool { return t.Value == value || text.Key(t.Value) == text.Key(value) }

// CheckName gives a tag's name as it is stored, which is in lower case.
func CheckName(field, typed string) (string, error) {
	name, err := text.Line(field, strings.ToLower(strings.Join(strings.Fields(typed), " ")), MaxName)
	if err != nil || strings.ContainsAny(name, ":;") {
		return "", apperr.Invalid("tag_name_invalid").With("Name", text.Quote(typed)).Int("Limit", MaxName).At(field)
	}
	return name, nil
}

// New checks a tag as it was typed.
func New(field, name, value string) (t Tag, err error) {
	if t.Name, err = CheckName(field, name); err != nil {
		return t, err
	}
	t.Value, err = text.Line(t.Name, value, MaxValue)
	return t, apperr.At(field, err)
}

// Parse reads "game:Catan".
func Parse(field, typed string) (Tag, error) {
	name, value, found := strings.Cut(typed, ":")
	if !found {
		return Tag{}, apperr.Invalid("tag_malformed").With("Text", text.Quote(typed)).At(field)
	}
	return New(field, name, value)
}

// A Set is the tags of one result or seat, in the order of their names.
type Set []Tag

// NewSet checks tags as they were typed.
func NewSet(field string, typed map[string]string) (set Set, err error) {
	if len(typed) == 0 {
		return nil, nil
	}
	if len(typed) > MaxTags {
		return nil, ErrTooMany.Int("Limit", MaxTags).At(field)
	}
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		t, err := New(field+"."+text.Quote(name), name, typed[name])
		if err != nil {
			return nil, err
		}
		if set.Get(t.Name).Name != "" {
			return nil, errTwice.With("Name", t.Name).At(field)
		}
		set = set.with(t)
	}
	return set, nil
}

// ErrTooMany refuses more tags than a limit.
var ErrTooMany = apperr.Invalid("too_many_tags")

var errTwice = apperr.Invalid("tag_twice")

func (s Set) with(t Tag) Set {
	i, _ := slices.BinarySearchFunc(s, t, func(a, b Tag) int { return cmp.Compare(a.Name, b.Name) })
	return slices.Insert(s, i, t)
}

// Get gives the tag of a name, or the zero Tag.
func (s Set) Get(name string) Tag {
	for _, t := range s {
		if t.Name == name {
			return t
		}
	}
	return Tag{}
}

// Map gives the values by their names. It is nil for no tags.
func (s Set) Map() map[string]string {
	if len(s) == 0 {
		return nil
	}
	values := make(map[string]string, len(s))
	for _, t := range s {
		values[t.Name] = t.Value
	}
	return values
}

// String writes the tags on one line.
func (s Set) String() string {
	parts := make([]string, len(s))
	for i, t := range s {
		parts[i] = t.String()
	}
	return strings.Join(parts, "; ")
}

// Title writes a tag's name as a label.
func Title(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + name[size:]
}
