package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// findDate takes a column of dates if they run one way and no other has different days, and asks about any others.
func (s *survey) findDate(r *reading) error {
	for _, match := range r.columns[field.Match] {
		if !r.has(field.Date) && match.holds(dates) && !match.mostly(notation.IsDigits) {
			r.columns[field.Date] = []*column{match}
		}
	}
	found := filter(s.leftBy(*r), mayHoldDates)
	if r.has(field.Date) || found == nil {
		return nil
	}
	first := found[0]
	// The question about a missing year can also leave the column out.
	isSure := first.holds(dates) && (first.isHeaded(field.HasTime) || runsOneWay(first) && !mayBeIDs(first)) || first.holds(words)
	if !isSure || !every(found, first.hasSameDays) {
		answers := append(s.oneOf(field.Date, found), s.answer(field.Ignored, found...))
		return ask(unsure(apperr.Invalid("sheet_date_unsure"), found...), answers...)
	}
	r.columns[field.Date] = found[:1]
	if next := s.column(first.index + 1); !r.holds(next) && !s.mapped.holds(next) && !s.options.Solo && next.always(notation.IsClock) {
		r.columns[field.Time] = []*column{next}
	}
	return nil
}

func mayHoldDates(c *column) bool {
	areIDs := mayBeIDs(c) && (c.isHeaded(field.IDOfSomething) || c.isHeaded(field.GameID) || !spansDays(c) || !runsOneWay(c))
	return !c.isHeaded(field.NotWhenPlayed) &&
		(c.holds(dates) && !areIDs || c.holds(words) && c.mostly(notation.LacksYear) || mayHoldSerialDates(c))
}

// mayBeIDs is true of a count of seconds whose header does not say that it is a time.
func mayBeIDs(c *column) bool {
	return c.mostly(func(cell string) bool { return notation.IsDigits(cell) && len(cell) > len("20260131") }) && !c.isHeaded(field.HasTime)
}

func spansDays(c *column) bool {
	cells := c.cells()
	return len(cells) >= rowsToJudge && notation.ParseMoment(cells[0]).RoughDay() != notation.ParseMoment(cells[len(cells)-1]).RoughDay()
}

// mayHoldSerialDates is true of what a spreadsheet makes of this century's dates when they lose their format. Ids can look the same.
func mayHoldSerialDates(c *column) bool {
	const year2000, year2050 = 36526, 54789
	var steps trend
	for _, day := range c.profile().values {
		if steps.note(int(day)); day < year2000 || day >= year2050 {
			return false
		}
	}
	return len(c.sample) >= rowsToJudge && min(steps.rises, steps.falls) == 0 && !c.isHeaded(field.NoScore) && c.always(notation.IsSerial)
}

// runsOneWay is true if a column's dates do so under some order.
func runsOneWay(c *column) bool {
	return slices.ContainsFunc(dateOrders[:], func(order notation.DateOrder) bool {
		var steps trend
		for _, cell := range c.cells() {
			if m := notation.ParseMoment(cell); m.Year != 0 {
				steps.note(m.Under(order).RoughDay())
			}
		}
		return 4*min(steps.rises, steps.falls) <= max(steps.rises, steps.falls)
	})
}

// hasSameDays allows for a game that starts on one day and ends on the next.
func (c *column) hasSameDays(other *column) bool {
	return every(c.sample, func(r grid.Record) bool {
		days := notation.ParseMoment(other.in(r)).RoughDay() - notation.ParseMoment(c.in(r)).RoughDay()
		return days == 0 || days == 1 || notation.IsAbsent(other.in(r))
	})
}
