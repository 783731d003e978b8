package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/text"
)

// everyPlayer, as a mapping's column, stands for all those named after players.
const everyPlayer = "*"

// An assignment gives columns to fields: as mapped, and otherwise by header.
type assignment struct {
	columns
	mapped columns
	summed bool  // the columns of the balance add up
	each   field // what everyPlayer is mapped to
}

func assign(t table, o Options) (*assignment, error) {
	a := &assignment{}
	for _, m := range o.Map {
		if err := a.apply(t, m); err != nil {
			return nil, err
		}
	}
	// A match can be told by a column that also means something else, such as its date.
	taken := a.mapped
	taken[matchField] = nil
	for column, header := range t.header.cells {
		isSomebody := alsoAName.MatchString(fold(header)) && t.mostly(column, isValue)
		if f := classify(header); f != ignored && !taken.holds(column) && !isSomebody {
			a.columns[f] = append(a.columns[f], column)
		}
	}
	for f, mapped := range a.mapped {
		if mapped != nil {
			a.columns[f] = mapped
		}
	}
	a.settleTimes(t)
	a.settleSynonyms(o)
	a.settleHoldings(t)
	a.settleResult(t)
	return a, nil
}

func (a *assignment) apply(t table, m Mapping) error {
	f := field(slices.IndexFunc(fieldNames[:], func(name string) bool { return fold(name) == fold(m.Field) }))
	if f < 0 {
		return fault.Invalid("sheet_field_unknown").With("Field", text.Quote(m.Field)).With("Fields", strings.Join(Fields(), ", "))
	}
	if m.Column == everyPlayer && (f == scoreField || f == placeField) {
		a.each = f
		return nil
	}
	column := m.find(t)
	if column < 0 {
		return fault.Invalid("sheet_column_unknown").With("Column", text.Quote(m.Column)).
			With("Headers", t.labels(t.named())).Int("Width", t.width())
	}
	if !slices.Contains(a.mapped[f], column) {
		a.mapped[f] = append(a.mapped[f], column)
	}
	return nil
}

func (m Mapping) isByName() bool {
	_, err := strconv.Atoi(m.Column)
	return err != nil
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

// settleTimes tells by its values what a column called "time" is: a time of
// day, a moment, a duration or, in Portuguese, a team.
func (a *assignment) settleTimes(t table) {
	if a.mapped.has(timeField) {
		return
	}
	needsScore := a.has(playerField) && !a.hasAny(scoreField, placeField, durationField, ratingField, xpField, balanceField, player2Field)
	guessed := a.columns[timeField]
	a.columns[timeField] = nil
	for _, column := range guessed {
		f := durationField
		switch {
		case t.mostly(column, isClock) && !needsScore:
			f = timeField
		case t.mostly(column, isMoment):
			f = dateField
		case t.mostly(column, isText):
			f = teamField
		}
		if f == durationField || f == timeField || !a.has(f) {
			a.columns[f] = append(a.columns[f], column)
		}
	}
	if !a.has(dateField) {
		a.columns[timeField] = nil
	}
}

// settleSynonyms reads some headers by the company that they are in.
func (a *assignment) settleSynonyms(o Options) {
	if a.has(player2Field, playerField) && !a.has(player1Field) && !a.mapped.has(playerField) { // player, opponent
		a.fallBack(player1Field, playerField)
		if a.has(score2Field) {
			a.fallBack(score1Field, scoreField)
		}
	}
	if a.mapped.has(resultField) && !a.mapped.hasAny(score1Field, score2Field) {
		a.columns[score1Field], a.columns[score2Field] = nil, nil
	}
	twoSides := a.has(player1Field, player2Field) || a.has(winnerField, loserField)
	if twoSides && !a.has(score1Field, score2Field) && !a.mapped.has(scoreField) {
		a.fallBack(resultField, scoreField) // 3-1
	}
	if !a.mapped.has(teamField) {
		a.fallBack(playerField, teamField)
	}
	if o.Times && a.has(playerField) && !a.mapped.has(scoreField) {
		a.columns[scoreField] = append(a.columns[scoreField], a.columns[durationField]...)
		a.fallBack(scoreField, resultField)
	}
}

// settleResult finds the result of two sides by its values when no header names
// it, as under "game". Two such columns are a question.
func (a *assignment) settleResult(t table) {
	if !a.has(player1Field, player2Field) || a.hasAny(score1Field, score2Field, resultField, winnerField) {
		return
	}
	holdsScores := func(cell string) bool {
		_, ok := parseScoreline(cell)
		return ok && !isClock(cell) && !strings.Contains(cell, "/")
	}
	for _, column := range t.named() {
		if !a.mapped.holds(column) && (!a.holds(column) || a.of(matchField) == column) && t.mostly(column, holdsScores) {
			a.columns[resultField] = append(a.columns[resultField], column)
		}
	}
}
