package sheet

import (
	"cmp"
	"regexp"
	"slices"
)

// maxOrderColumns allows for a season, a round and a game's number.
const maxOrderColumns = 3

var (
	// orderHeaders are from the widest to the narrowest.
	orderHeaders = [maxOrderColumns]*regexp.Regexp{
		whole(`year|season|ano|temporada|saison|jahr`),
		whole(`(?:round|stage|matchday|week|rodada|fase|ronda|jornada|runde|spieltag)(?:name|` + numberWords + `)?`),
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
func (s *survey) findOrder() {
	if s.has(orderField) || s.options.Solo {
		return
	}
	spare := slices.Concat(s.spare(numbers, matchField), s.spare(words), s.spare(other))
	for i, header := range orderHeaders {
		n := slices.IndexFunc(spare, func(column int) bool {
			isRound := i == 1 && s.mostly(column, isStage) && s.holdsKnockOutRounds(column)
			return isRound || s.headed(header)(column) && (i < 2 || s.profileOf(column).kind == numbers)
		})
		if n >= 0 {
			s.columns[orderField] = append(s.columns[orderField], spare[n])
		}
	}
}

// order reads a row's cells in the columns of order as numbers.
func (r *reader) order() (order [maxOrderColumns]int32) {
	const afterLeagueRounds = 1000
	for i, column := range r.columns[orderField] {
		cell := r.record.cell(column)
		if isDigits(cell) && len(cell) < 10 {
			order[i] = int32(atoi(cell))
		} else if order[i] = int32(atoi(firstNumber.FindString(cell))); r.knockOut[i] && knockOutRound(cell) > 0 {
			order[i] = int32(afterLeagueRounds + knockOutRound(cell))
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
	rows, direction := r.sheet.Rows, 1
	if r.reversed = descends(rows); r.reversed {
		direction = -1
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(a.PlayedAt.Compare(b.PlayedAt), direction*(a.Line-b.Line))
	})
	var used []int
	for i, column := range slices.Backward(r.columns[orderField]) {
		switch {
		case r.mapped.has(orderField), r.headed(gameNumberHeader)(column) && !repeatsWithinADate(rows, i):
			slices.SortStableFunc(rows, func(a, b Row) int {
				return cmp.Or(a.PlayedAt.Compare(b.PlayedAt), cmp.Compare(a.order[i], b.order[i]))
			})
		case !turnFallingRuns(rows, i):
			continue
		}
		used = slices.Insert(used, 0, column)
	}
	r.columns[orderField] = used
}

// descends allows for a few rows out of place.
func descends(rows []Row) bool {
	lead := 0
	for i := 1; i < len(rows); i++ {
		lead += rows[i].PlayedAt.Compare(rows[i-1].PlayedAt)
	}
	return lead < 0
}

// repeatsWithinADate is true of numbers that start again, such as those of the games of each series.
func repeatsWithinADate(rows []Row, by int) bool {
	lastUsed := map[int32]int64{}
	for _, row := range rows {
		if at, used := lastUsed[row.order[by]]; used && at == row.PlayedAt.Unix() || row.order[by] == 0 {
			return true
		}
		lastUsed[row.order[by]] = row.PlayedAt.Unix()
	}
	return false
}

// turnFallingRuns is for a column that mostly falls within a date, as when each final is listed first.
// It turns each falling run by itself, so that two tournaments stay apart.
func turnFallingRuns(rows []Row, by int) bool {
	var steps trend
	for i, row := range rows {
		steps.started = i > 0 && row.PlayedAt.Equal(rows[i-1].PlayedAt)
		steps.note(int(row.order[by]))
	}
	if steps.falls == 0 || steps.falls < 2*steps.rises {
		return false
	}
	start := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || !rows[i].PlayedAt.Equal(rows[i-1].PlayedAt) || rows[i].order[by] > rows[i-1].order[by] {
			slices.SortStableFunc(rows[start:i], func(a, b Row) int { return cmp.Compare(a.order[by], b.order[by]) })
			start = i
		}
	}
	return true
}
