package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
)

// A survey is a table, with the fields that mappings and known headers give to its columns.
type survey struct {
	table
	options Options
	// named has the mapped columns too.
	mapped, named columns
	badMapping    error
	// ids are the columns of both sides' ids, or nil.
	ids []*column
}

func newSurvey(t table, o Options) *survey {
	s := &survey{table: t, options: o}
	for _, m := range o.Map {
		s.badMapping = cmp.Or(s.badMapping, s.apply(m))
	}
	s.readHeaders()
	return s
}

// hasSides allows for a first side that has no column, and is named by an option.
func (s *survey) hasSides() bool {
	return s.named.has(field.Player2) && (s.named.has(field.Player1) || s.options.OwnSide != "")
}

func (s *survey) isTaken(c *column) bool { return s.named.holds(c) || s.mapped.holds(c) }

// spare lists the columns of some kinds that have no field.
func (s *survey) spare(kinds ...kind) []*column {
	return filter(s.allColumns, func(c *column) bool { return !s.isTaken(c) && slices.ContainsFunc(kinds, c.holds) })
}

// leftBy lists the columns that a reading leaves over, and that have something in them.
func (s *survey) leftBy(r reading) []*column {
	used := slices.Concat(without(r.all(), r.columns[field.Status]...), s.named.allOf(field.Common...), s.mapped.all())
	return filter(without(s.allColumns, used...), func(c *column) bool { return !c.holds(blank) })
}

// namedLayouts lists those for which the header says who played.
func (s *survey) namedLayouts() []layout {
	n := &s.named
	isNamed := map[layout]bool{
		sidesLayout:   s.hasSides(),
		winnersLayout: n.has(field.Winner, field.Loser),
		listedLayout:  len(s.mapped[field.Player]) > 1,
		seatsLayout:   n.has(field.Match, field.Player),
		entriesLayout: s.options.Solo && (n.has(field.Player) || s.options.OwnSide != ""),
		// Beside a result, a rating or XP is what a player had then, and no start.
		holdingsLayout: n.hasAny(field.Player, field.Discord) && n.hasAny(field.Rating, field.XP, field.Balance) &&
			!n.hasAny(field.Match, field.Result),
	}
	return filter([]layout{sidesLayout, winnersLayout, listedLayout, seatsLayout, entriesLayout, holdingsLayout},
		func(l layout) bool { return isNamed[l] })
}

// headerNamesALayout is also true of a header that only names two sides.
func (s *survey) headerNamesALayout() bool {
	isWhole := func(l layout) bool { return fieldsOf[l].outcome == nil || s.named.hasAny(fieldsOf[l].outcome...) }
	return s.badMapping == nil &&
		(slices.ContainsFunc(s.namedLayouts(), isWhole) || s.named.has(field.Player1, field.Player2) && !s.headerIsData())
}
