package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
)

// resolveDate joins a day to its month and year, and leaves a time of day only where it has a date to go with.
func (s *survey) resolveDate() {
	n := &s.named
	s.keep(field.Date, (*column).isFilled)
	day, year, month := n.of(field.Date), s.columnHeaded(field.Year), s.columnHeaded(field.Month)
	s.keep(field.Date, func(c *column) bool { return c == day || !c.repeats(day) })
	switch {
	case len(n[field.Date]) != 1 || year == noColumn || s.isTaken(year):
	case day.mostly(notation.LacksYear):
		n[field.Date] = []*column{day, year}
	case month != noColumn && day.always(notation.IsDayOfMonth):
		n[field.Date] = []*column{year, month, day}
	}
	if len(n[field.Date]) < 3 && !slices.Contains(n[field.Date], year) { // with no month, a day's number only counts the days
		s.keep(field.Date, func(c *column) bool { return !c.always(notation.IsDayOfMonth) })
	}
	if day == noColumn {
		n[field.Date] = s.dateInThreeColumns()
	}
	hasValue := n.hasAny(field.Score, field.Place, field.Rating, field.XP, field.Balance, field.Player2)
	if n.has(field.Player) && !hasValue && !s.mapped.has(field.Time) {
		n.fallBack(field.Duration, field.Time) // nothing else could be the player's score
	}
	s.keep(field.Time, func(*column) bool { return n.has(field.Date) })
}

// dateInThreeColumns finds neighbours whose numbers always make a date, in either order, which mostly stays from row to row.
func (s *survey) dateInThreeColumns() []*column {
	const fewest = 8
	isYear := func(cell string) bool { return len(cell) == len("2026") }
	for i := 0; i+3 <= min(len(s.allColumns), maxJudged) && len(s.sample) >= fewest; i++ {
		parts, stays := s.allColumns[i:i+3:i+3], 0
		date := given(field.Date, parts...)
		isDate := func(r grid.Record) bool {
			return (isYear(parts[0].in(r)) || isYear(parts[2].in(r))) && notation.IsMoment(date.date(r))
		}
		if !every(s.sample, isDate) || slices.ContainsFunc(parts, s.isTaken) {
			continue
		}
		for row := 1; row < len(s.sample); row++ {
			stays += when(haveSameCells(s.sample[row-1], s.sample[row], parts), 1)
		}
		if 2*stays > len(s.sample) {
			return parts
		}
	}
	return nil
}
