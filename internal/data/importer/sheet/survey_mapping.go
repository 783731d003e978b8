package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// everyPlayer, as a mapping's column, stands for all those named after players.
const everyPlayer = "*"

// A Mapping gives a field, one of [field.Names], to a column, by its header or its
// number from 1. The column "*" makes every player's column a score, a running total, a place, a rating or a team.
type Mapping struct{ Field, Column string }

func (m Mapping) isByName() bool { return !m.isByNumber() && m.Column != everyPlayer }

func (m Mapping) isByNumber() bool {
	_, err := strconv.Atoi(m.Column)
	return err == nil
}

func (m Mapping) isOfASide() bool {
	f, _ := field.Parse(m.Field)
	return f.IsSide()
}

// eachField is what everyPlayer is mapped to.
func (o Options) eachField() (f field.Field) {
	for _, m := range o.Map {
		if m.Column == everyPlayer {
			f, _ = field.Parse(m.Field)
		}
	}
	return f
}

// find is a mapping's column, or noColumn.
func (t table) find(m Mapping) *column {
	if number, err := strconv.Atoi(m.Column); err == nil && t.column(number-1) != noColumn {
		return t.column(number - 1)
	}
	key := notation.Fold(m.Column)
	exact := filter(t.allColumns, func(c *column) bool { return c.header == m.Column })
	return firstOf(append(exact, filter(t.allColumns, func(c *column) bool { return key != "" && c.folded == key })...))
}

func (s *survey) apply(m Mapping) error {
	f, isKnown := field.Parse(m.Field)
	switch c := s.find(m); {
	case !isKnown:
		return apperr.Invalid("sheet_field_unknown").At("map").
			With("Field", text.Quote(m.Field)).With("Fields", strings.Join(field.Names(), ", "))
	case m.Column == everyPlayer && f != field.Winner && slices.Contains(fieldsOf[playersLayout].who, f):
	case c == noColumn:
		return apperr.Invalid("sheet_column_unknown").At("map").With("Column", text.Quote(m.Column)).
			With("Headers", labels(s.allColumns)).Int("Width", len(s.allColumns))
	case !slices.Contains(s.mapped[f], c):
		s.mapped[f] = append(s.mapped[f], c)
	}
	return nil
}

// fitsMappings reports whether a draft can read every mapped column as it is mapped.
func (s *survey) fitsMappings(draft reading) bool {
	own := fieldsOf[draft.layout]
	open := slices.Concat(own.outcome, own.details, field.Common)
	for f := field.Ignored + 1; f < field.Count; f++ {
		if !slices.Contains(open, f) && without(s.mapped[f], draft.columns[f]...) != nil {
			return false
		}
	}
	takesEach := draft.layout == playersLayout || draft.layout == gamesLayout || draft.layout == listedLayout && s.mapped.has(field.Player)
	return takesEach || s.options.eachField() == field.Ignored
}

// answer gives a field to some columns.
func (t table) answer(f field.Field, some ...*column) (a Answer) {
	for _, c := range some {
		a = append(a, MapSetting(f, cmp.Or(t.reference(c), strconv.Itoa(c.index+1))))
	}
	return a
}

// MapSetting gives a field to a column, which it names as a Mapping does.
func MapSetting(f field.Field, column string) Setting {
	return Setting{"map", f.String() + "=" + column}
}

func forEveryPlayer(f field.Field) Setting { return MapSetting(f, everyPlayer) }

// reference is a column's header, if a Mapping can name the column by it.
func (t table) reference(c *column) string {
	if m := (Mapping{Column: c.header}); c.header == text.Quote(c.header) && m.isByName() && t.find(m) == c {
		return c.header
	}
	return ""
}
