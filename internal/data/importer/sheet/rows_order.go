package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// maxOrderColumns allows for a season, a round and a game's number.
const maxOrderColumns = 3

// An order is a row's numbers in the columns of order.
type order [maxOrderColumns]int

var (
	// orderHeaders are from the widest to the narrowest.
	orderHeaders = [maxOrderColumns]notation.Words{field.Season, field.Round, field.GameID}
	firstNumber  = regexp.MustCompile(`\d{1,9}`)
)

// holdsKnockOutRounds wants a round before the final, since "F" may be anything and "R16" a league's sixteenth.
func holdsKnockOutRounds(c *column) bool {
	return slices.ContainsFunc(c.cells(), func(cell string) bool {
		round := notation.ParseKnockOutRound(cell)
		return round == notation.QuarterFinal || round == notation.SemiFinal
	})
}

// findOrder takes the columns that may put the games of one date in order.
func (s *survey) findOrder(r *reading) {
	free := s.leftBy(*r)
	if r.layout == seatsLayout && !s.mapped.has(field.Match) {
		free = slices.Insert(free, 0, r.of(field.Match))
	}
	const round, game = 1, 2
	for i := 0; i < maxOrderColumns && !s.mapped.has(field.Order) && !s.options.Solo; i++ {
		found := filter(free, func(c *column) bool {
			return i == round && c.mostly(notation.IsStage) && holdsKnockOutRounds(c) ||
				c.isHeaded(orderHeaders[i]) && (c.holds(numbers) || i < game && !c.holds(dates))
		})
		r.columns[field.Order] = append(r.columns[field.Order], found[:min(len(found), 1)]...)
	}
	r.columns[field.Order] = r.columns[field.Order][:min(len(r.columns[field.Order]), maxOrderColumns)]
}

// order reads a row's cells in the columns of order as numbers.
func (r *reader) order() (order order) {
	const afterLeagueRounds = 1000
	for i, c := range r.columns[field.Order] {
		cell := c.in(r.record)
		if r.knockOut[i] && notation.ParseKnockOutRound(cell) > 0 {
			order[i] = afterLeagueRounds + notation.ParseKnockOutRound(cell)
		} else {
			order[i], _ = strconv.Atoi(firstNumber.FindString(cell)) // a cell with no number comes first
		}
	}
	return order
}

// A trend counts how often a series goes up and down.
type trend struct {
	rises, falls int
	// distance is the sum of its steps.
	distance, last int
	started        bool
}

func (t *trend) note(value int) {
	switch {
	case !t.started:
	case value > t.last:
		t.rises, t.distance = t.rises+1, t.distance+value-t.last
	case value < t.last:
		t.falls, t.distance = t.falls+1, t.distance+t.last-value
	}
	t.last, t.started = value, true
}

// sort puts the rows in playing order: by date, then by any columns of order, then as in the file.
func (r *reader) sort() {
	rows, direction := &r.sheet.Rows, 1
	if r.reversed = descends(rows.list); r.reversed {
		direction = -1
	}
	slices.SortFunc(rows.list, func(a, b packedRow) int {
		return cmp.Or(cmp.Compare(a.at, b.at), direction*cmp.Compare(a.offset, b.offset))
	})
	var used []*column
	for i, c := range slices.Backward(r.columns[field.Order]) {
		number := func(row packedRow) int { return rows.orderOf(row)[i] }
		switch {
		case r.mapped.has(field.Order), c.isHeaded(field.GameNumber) && !repeatsWithinADate(rows.list, number):
			sortWithinDates(rows.list, number)
		case !turnFallingRuns(rows.list, number):
			continue
		}
		used = slices.Insert(used, 0, c)
	}
	r.columns[field.Order] = used
}

func sortWithinDates(rows []packedRow, number func(packedRow) int) {
	slices.SortStableFunc(rows, func(a, b packedRow) int { return cmp.Or(cmp.Compare(a.at, b.at), number(a)-number(b)) })
}

// descends allows for a few rows out of place.
func descends(rows []packedRow) bool {
	lead := 0
	for i := 1; i < len(rows); i++ {
		lead += cmp.Compare(rows[i].at, rows[i-1].at)
	}
	return lead < 0
}

// repeatsWithinADate is true of numbers that start again, such as those of the games of each series.
func repeatsWithinADate(rows []packedRow, number func(packedRow) int) bool {
	lastUsed := map[int]int64{}
	for _, row := range rows {
		if at, used := lastUsed[number(row)]; used && at == row.at || number(row) == 0 {
			return true
		}
		lastUsed[number(row)] = row.at
	}
	return false
}

// turnFallingRuns is for a column that mostly falls within a date, as when each final is listed first.
// It turns each falling run by itself, so that two tournaments stay apart.
func turnFallingRuns(rows []packedRow, number func(packedRow) int) bool {
	var steps trend
	for i, row := range rows {
		steps.started = i > 0 && row.at == rows[i-1].at
		steps.note(number(row))
	}
	if steps.falls == 0 || steps.falls < 2*steps.rises {
		return false
	}
	start := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].at != rows[i-1].at || number(rows[i]) > number(rows[i-1]) {
			sortWithinDates(rows[start:i], number)
			start = i
		}
	}
	return true
}
