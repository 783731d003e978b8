package report

import (
	"slices"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/web/request"
)

// tagPart names a tag's field, alone or as part of a seat.
func tagPart(name string) string { return "tags." + name }

// tagFields are those that the board asks for, and any others that the result being edited has.
func (s reportForm) tagFields() tag.Fields {
	fields := slices.Clone(s.Board.AskedTags())
	if s.Editing == nil {
		return fields
	}
	keep := func(set tag.Set, ofSeat bool) {
		for _, t := range set {
			if !slices.ContainsFunc(fields, func(f tag.Field) bool { return f.Name == t.Name && f.OfSeat == ofSeat }) {
				fields = append(fields, tag.Field{Name: t.Name, OfSeat: ofSeat})
			}
		}
	}
	keep(s.Editing.Tags, false)
	for _, seat := range s.Editing.Seats {
		keep(seat.Tags, true)
	}
	return fields
}

// typedTags reads the fields whose names start with a prefix.
func (s reportForm) typedTags(prefix string, fields tag.Fields) map[string]string {
	typed := map[string]string{}
	for _, f := range fields {
		if value := s.Text(prefix + tagPart(f.Name)); value != "" {
			typed[f.Name] = value
		}
	}
	return typed
}

func (s reportForm) fillTags(prefix string, set tag.Set) {
	for _, t := range set {
		s.Set(prefix+tagPart(t.Name), t.Value)
	}
}

func tagParts(fields tag.Fields) (parts []string) {
	for _, f := range fields {
		parts = append(parts, tagPart(f.Name))
	}
	return parts
}

// suggestTags gives the values that the board's tags have had, by their names.
func (s reportForm) suggestTags(v *request.Visit) (suggested map[string][]string, err error) {
	suggested = map[string][]string{}
	for _, f := range s.Board.AskedTags() {
		if f.Choices != nil {
			continue
		}
		if suggested[f.Name], err = v.App.Boards.SuggestTag(v.Context(), v.Actor, s.Board.Access.Slug, f, ""); err != nil {
			return nil, err
		}
	}
	return suggested, nil
}
