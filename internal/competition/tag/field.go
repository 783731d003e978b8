package tag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// MaxChoices is how many fixed values a tag can have.
const MaxChoices = 200

// A Field is a tag that a board asks for.
type Field struct {
	Name     string   `json:"name" doc:"The tag's name, which is stored in lower case."`
	OfSeat   bool     `json:"seat,omitempty" doc:"Whether it is asked of each seat, and not of the whole result."`
	Required bool     `json:"required,omitempty" doc:"Whether a result without it is refused."`
	Choices  []string `json:"values,omitempty" doc:"The only values that it takes; any by default."`
}

// Fields are the tags that a board asks for, in the order of its forms.
type Fields []Field

// Check gives the fields as they are stored.
func (fields Fields) Check(at string) (checked Fields, err error) {
	if len(fields) > MaxTags {
		return nil, ErrTooMany.Int("Limit", MaxTags).At(at)
	}
	for i, f := range fields {
		at := fmt.Sprintf("%s[%d]", at, i)
		if f.Name, err = CheckName(at+".name", f.Name); err != nil {
			return nil, err
		}
		if checked.Has(f.Name) {
			return nil, errTwice.With("Name", f.Name).At(at + ".name")
		}
		if f.Choices, err = f.checkChoices(at + ".values"); err != nil {
			return nil, err
		}
		checked = append(checked, f)
	}
	return checked, nil
}

// checkChoices leaves out a value that is there already.
func (f Field) checkChoices(at string) (choices []string, err error) {
	if len(f.Choices) > MaxChoices {
		return nil, apperr.Invalid("too_many_tag_values").With("Name", f.Name).Int("Limit", MaxChoices).At(at)
	}
	for _, typed := range f.Choices {
		t, err := New(at, f.Name, typed)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(choices, t.Is) {
			choices = append(choices, t.Value)
		}
	}
	return choices, nil
}

// Has reports whether a tag is asked for.
func (fields Fields) Has(name string) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name })
}

// OfResult keeps those that are asked of the whole result.
func (fields Fields) OfResult() Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return f.OfSeat })
}

// OfSeats keeps those that are asked of each seat.
func (fields Fields) OfSeats() Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return !f.OfSeat })
}

// Accept refuses tags that lack a required field or one of its fixed values, and spells those as the field does.
func (fields Fields) Accept(at string, set Set) error {
	for _, f := range fields {
		given := slices.IndexFunc(set, func(t Tag) bool { return t.Name == f.Name })
		if given < 0 && f.Required {
			return apperr.Invalid("tag_missing").With("Name", f.Name).At(at + "." + f.Name)
		}
		if given < 0 || f.Choices == nil {
			continue
		}
		choice := slices.IndexFunc(f.Choices, set[given].Is)
		if choice < 0 {
			return apperr.Invalid("tag_value_not_allowed").With("Name", f.Name).With("Value", set[given].Value).
				With("Choices", text.Quote(strings.Join(f.Choices, ", "))).At(at + "." + f.Name)
		}
		set[given].Value = f.Choices[choice]
	}
	return nil
}

// Renamed gives the fields with a fixed value replaced by another, which they may have already.
func (fields Fields) Renamed(r Renaming) Fields {
	fields = slices.Clone(fields)
	for i, f := range fields {
		if old := slices.IndexFunc(f.Choices, r.From.Is); f.Name == r.From.Name && old >= 0 {
			choices := slices.Delete(slices.Clone(f.Choices), old, old+1)
			if !slices.ContainsFunc(choices, r.To.Is) {
				choices = slices.Insert(choices, old, r.To.Value)
			}
			fields[i].Choices = choices
		}
	}
	return fields
}

// Names lists those of the fields.
func (fields Fields) Names() (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
