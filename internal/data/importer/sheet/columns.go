package sheet

import (
	"cmp"
	"slices"
)

// maxSurveyed is how many of a table's columns are judged by their cells.
const maxSurveyed = 100

// A survey is what is known of each column of a table: how it is mapped, what its header says, and what its cells are.
type survey struct {
	table
	options Options
	// named has the mapped columns too.
	mapped, named columns
	badMapping    error
	ids           []int // the columns of the two sides' ids, or nil
	profiles      []profile
}

// newSurvey goes as far as the mappings and the header do.
func newSurvey(t table, o Options) *survey {
	s := &survey{table: t, options: o}
	for _, m := range o.Map {
		s.badMapping = cmp.Or(s.badMapping, s.apply(m))
	}
	s.readHeader()
	return s
}

func (s *survey) profileColumns() {
	for column := len(s.profiles); column < min(s.width(), maxSurveyed); column++ {
		s.profiles = append(s.profiles, s.profile(column))
	}
}

// profileOf is blank for a column that was not surveyed, or is none.
func (s *survey) profileOf(column int) profile {
	if column < 0 || column >= len(s.profiles) {
		return profile{keys: make([]string, len(s.sample))}
	}
	return s.profiles[column]
}

// varies is true of a column that has different cells.
func (s *survey) varies(column int) bool { return len(s.profileOf(column).names) > 1 }

// hasSides allows for a first side that has no column, and is named by an option.
func (s *survey) hasSides() bool {
	return s.named.has(player2Field) && (s.named.has(player1Field) || s.options.OwnSide != "")
}

func (s *survey) isTaken(column int) bool { return s.named.holds(column) || s.mapped.holds(column) }

// spare lists the columns of a kind that have no field, or one of some that their header only suggests.
func (s *survey) spare(k kind, orNamed ...field) []int {
	suggested := s.named.only(orNamed...)
	return filter(s.allColumns(), func(column int) bool {
		return s.profileOf(column).kind == k && (!s.isTaken(column) || suggested.holds(column))
	})
}

// freeColumns lists those that a reading leaves over, and that have something in them.
func (s *survey) freeColumns(r reading) []int {
	common := s.named.only(commonFields...)
	return filter(s.allColumns(), func(column int) bool {
		isFree := !r.holds(column) || slices.Contains(r.columns[statusField], column)
		return isFree && s.profileOf(column).filled > 0 && !common.holds(column) && !s.mapped.holds(column)
	})
}

// filter gives the items that match, or nil.
func filter[T any](all []T, matches func(T) bool) (found []T) {
	for _, item := range all {
		if matches(item) {
			found = append(found, item)
		}
	}
	return found
}

// preferring puts the items that match first.
func preferring[T any](all []T, matches func(T) bool) []T {
	return append(filter(all, matches), filter(all, func(item T) bool { return !matches(item) })...)
}

// without gives the columns that are not among some others.
func without(columns, others []int) []int {
	return filter(columns, func(column int) bool { return !slices.Contains(others, column) })
}
