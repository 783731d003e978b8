package sheet

import (
	"cmp"
	"regexp"
	"slices"
)

// maxOrderColumns allows for a season, a round and a game's number.
const maxOrderColumns = 3

// An order is a row's numbers in the columns of order.
type order [maxOrderColumns]int

var (
	// orderHeaders are from the widest to the narrowest.
	orderHeaders = [maxOrderColumns]*regexp.Regexp{
		whole(`year|season|ano|temporada|saison|jahr`),
		roundHeader,
		whole(`(?:` + matchWords + `)?(?:id|` + numberWords + `)|(?:id|` + numberWords + `)?` + of + matchWords),
	}
	gameNumberHeader = whole(matchWords + numberWords)
	firstNumber      = regexp.MustCompile(`\d{1,9}`)

	groupStage = regexp.MustCompile(`^(?:group|grupo|gruppe|pool|fasedegrupos)`)
	// knockOutRounds are in the order of play.
	knockOutRounds = []*regexp.Regexp{
		whole(`r(?:oundof)?128`), whole(`r(?:oundof)?64`), whole(`r(?:oundof)?32`),
		whole(`r(?:oundof)?16|last16|(?:eighth|oitavas|octavos|achtel).*`),
		whole(`qf\d?|(?:quart|cuartos|viertel).*`), whole(`sf\d?|(?:semi|halb).*`),
		whole(`br|.*(?:third|3rd|bronze|terce|platz3).*`), whole(`f|(?:grand|gran|grande)?final[es]?`),
	}
)

// knockOutRound counts from 1, and is 0 for any other cell.
func knockOutRound(cell string) int {
	key := fold(cell)
	return 1 + slices.IndexFunc(knockOutRounds, func(round *regexp.Regexp) bool { return round.MatchString(key) })
}

func isStage(cell string) bool { return knockOutRound(cell) > 0 || groupStage.MatchString(fold(cell)) }

// holdsKnockOutRounds wants a round before the final, since "F" may be anything and "R16" a league's sixteenth.
func (t table) holdsKnockOutRounds(column int) bool {
	const quarterFinal, semiFinal = 5, 6
	return slices.ContainsFunc(t.sample, func(r record) bool {
		round := knockOutRound(r.cell(column))
		return round == quarterFinal || round == semiFinal
	})
}

// findOrder takes the columns that may put the games of one date in order.
func (s *survey) findOrder(r *reading) {
	free := s.freeColumns(*r)
	if r.layout == seatsLayout && !s.mapped.has(matchField) {
		free = slices.Insert(free, 0, r.of(matchField))
	}
	for i := 0; i < maxOrderColumns && !s.mapped.has(orderField) && !s.options.Solo; i++ {
		n := slices.IndexFunc(free, func(column int) bool {
			isRound := i == 1 && s.mostly(column, isStage) && s.holdsKnockOutRounds(column)
			k := s.profileOf(column).kind
			return isRound || s.headed(orderHeaders[i])(column) && (k == numbers || i < 2 && k != dates)
		})
		if n >= 0 {
			r.columns[orderField] = append(r.columns[orderField], free[n])
		}
	}
	r.columns[orderField] = r.columns[orderField][:min(len(r.columns[orderField]), maxOrderColumns)]
}

// order reads a row's cells in the columns of order as numbers.
func (r *reader) order() (order order) {
	const afterLeagueRounds = 1000
	for i, column := range r.columns[orderField] {
		cell := r.record.cell(column)
		if isDigits(cell) && len(cell) < 10 {
			order[i] = atoi(cell)
		} else if order[i] = atoi(firstNumber.FindString(cell)); r.knockOut[i] && knockOutRound(cell) > 0 {
			order[i] = afterLeagueRounds + knockOutRound(cell)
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
	rows, direction := &r.sheet.Rows, int32(1)
	if r.reversed = descends(rows.list); r.reversed {
		direction = -1
	}
	slices.SortFunc(rows.list, func(a, b packedRow) int { return cmp.Or(cmp.Compare(a.at, b.at), int(direction*(a.line-b.line))) })
	var used []int
	for i, column := range slices.Backward(r.columns[orderField]) {
		number := func(row packedRow) int { return rows.orderOf(row)[i] }
		switch {
		case r.mapped.has(orderField), r.headed(gameNumberHeader)(column) && !repeatsWithinADate(rows.list, number):
			sortWithinDates(rows.list, number)
		case !turnFallingRuns(rows.list, number):
			continue
		}
		used = slices.Insert(used, 0, column)
	}
	r.columns[orderField] = used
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
