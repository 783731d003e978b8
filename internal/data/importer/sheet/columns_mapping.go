package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// everyPlayer, as a mapping's column, stands for all those named after players.
const everyPlayer = "*"

// A Mapping gives a field, one of [Fields], to a column, by its header or its
// number from 1. The column "*" makes every player's column a score, a place or a rating.
type Mapping struct{ Field, Column string }

func (m Mapping) isByName() bool { return !m.isByNumber() && m.Column != everyPlayer }

func (m Mapping) isByNumber() bool {
	_, err := strconv.Atoi(m.Column)
	return err == nil
}

// field is -1 for a name that is none.
func (m Mapping) field() field {
	return field(slices.IndexFunc(fieldNames[:], func(name string) bool { return fold(name) == fold(m.Field) }))
}

// eachField is what everyPlayer is mapped to.
func (o Options) eachField() (f field) {
	for _, m := range o.Map {
		if m.Column == everyPlayer {
			f = m.field()
		}
	}
	return f
}

// find is the mapping's column, or -1.
func (m Mapping) find(t table) int {
	if number, err := strconv.Atoi(m.Column); err == nil && 1 <= number && number <= t.width() {
		return number - 1
	}
	if exact := slices.Index(t.header.cells, m.Column); exact >= 0 {
		return exact
	}
	key := fold(m.Column)
	return slices.IndexFunc(t.header.cells, func(header string) bool { return key != "" && fold(header) == key })
}

func (s *survey) apply(m Mapping) error {
	switch f, column := m.field(), m.find(s.table); {
	case f < 0:
		return apperr.Invalid("sheet_field_unknown").At("map").
			With("Field", text.Quote(m.Field)).With("Fields", strings.Join(Fields(), ", "))
	case m.Column == everyPlayer && (f == scoreField || f == placeField || f == ratingField):
	case column < 0:
		return apperr.Invalid("sheet_column_unknown").At("map").With("Column", text.Quote(m.Column)).
			With("Headers", s.labels(s.allColumns())).Int("Width", s.width())
	case !slices.Contains(s.mapped[f], column):
		s.mapped[f] = append(s.mapped[f], column)
	}
	return nil
}
