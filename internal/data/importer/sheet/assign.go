package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// everyPlayer, as a mapping's column, stands for all those named after players.
const everyPlayer = "*"

// An assignment gives columns to fields: as mapped, and otherwise by header.
type assignment struct {
	columns
	mapped  columns
	summed  bool  // the columns of the balance add up
	each    field // what everyPlayer is mapped to
	ownSide bool  // the first side has no column, and is named by an option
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
		if f := cmp.Or(o.tagFieldOf(header), classify(header)); f != ignored && !taken.holds(column) && !isSomebody {
			a.columns[f] = append(a.columns[f], column)
		}
	}
	for f, mapped := range a.mapped {
		switch f := field(f); {
		case f == tagField || f == seatTagField:
			a.columns[f] = slices.Concat(mapped, a.columns[f])
		case mapped != nil:
			a.columns[f] = mapped
		}
	}
	a.resolveGames(t, o)
	a.resolveTimes(t)
	a.resolveIDs(t)
	a.resolveSides(t)
	a.resolveOwnResults(t)
	a.resolveSynonyms(o)
	a.ownSide = o.OwnSide != "" && !a.has(player1Field)
	a.resolveHoldings(t)
	a.resolveResult(t)
	return a, nil
}

func (a *assignment) apply(t table, m Mapping) error {
	f := field(slices.IndexFunc(fieldNames[:], func(name string) bool { return fold(name) == fold(m.Field) }))
	if f < 0 {
		return apperr.Invalid("sheet_field_unknown").At("map").
			With("Field", text.Quote(m.Field)).With("Fields", strings.Join(Fields(), ", "))
	}
	if m.Column == everyPlayer && (f == scoreField || f == placeField) {
		a.each = f
		return nil
	}
	column := m.find(t)
	if column < 0 {
		return apperr.Invalid("sheet_column_unknown").At("map").With("Column", text.Quote(m.Column)).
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

// resolveTimes tells by its values what a column called "time" is: a time of
// day, a moment, a duration or, in Portuguese, a team.
func (a *assignment) resolveTimes(t table) {
	if a.mapped.has(timeField) {
		return
	}
	needsScore := a.has(playerField) &&
		!a.hasAny(scoreField, placeField, durationField, ratingField, xpField, balanceField, player2Field)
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

// resolveIDs has players go by their numbers in a table that names no side, as a database's does.
func (a *assignment) resolveIDs(t table) {
	if a.hasAny(playerField, player1Field, player2Field, winnerField, loserField) {
		return
	}
	for column, header := range t.header.cells {
		if stem := idOf.FindStringSubmatch(fold(header)); stem != nil && !a.mapped.holds(column) {
			if f := classify(stem[1] + stem[2]); f.isSide() {
				a.columns[f] = append(a.columns[f], column)
			}
		}
	}
}

// resolveSides drops the columns that only look like a side: the ground, under
// "local" or "home", and a player's club.
func (a *assignment) resolveSides(t table) {
	drop := func(f field, header *regexp.Regexp, evenIfAlone bool) {
		if rest := slices.DeleteFunc(slices.Clone(a.columns[f]), t.headed(header)); !a.mapped.has(f) &&
			(len(rest) > 0 || evenIfAlone) {
			a.columns[f] = append([]int(nil), rest...)
		}
	}
	// An opponent may be the one at home, so "home" beside it says where.
	if againstRival := slices.ContainsFunc(a.columns[player2Field], t.headed(rivalHeader)); againstRival ||
		len(a.columns[player2Field]) == 1 {
		drop(player1Field, alsoAPlace, againstRival)
	}
	drop(player1Field, clubHeader, false)
	drop(player2Field, clubHeader, false)
}

// resolveOwnResults reads "result A" and "result B" as scores, and the first alone as how it went for A.
func (a *assignment) resolveOwnResults(t table) {
	switch {
	case a.hasAny(score1Field, score2Field, resultField):
	case a.has(result1Field, result2Field) && t.mostly(a.of(result1Field), isValue):
		a.fallBack(score1Field, result1Field)
		a.fallBack(score2Field, result2Field)
	default:
		a.fallBack(resultField, result1Field)
	}
}

func (a *assignment) hasSides() bool {
	return a.has(player2Field) && (a.ownSide || a.has(player1Field))
}

func (a *assignment) hasOutcome() bool {
	return a.has(score1Field, score2Field) || a.hasAny(resultField, setField, setScore1Field, winnerField)
}

// resolveSynonyms reads some headers by the company that they are in.
func (a *assignment) resolveSynonyms(o Options) {
	if a.has(player2Field, playerField) && !a.has(player1Field) && !a.mapped.has(playerField) { // player, opponent
		a.fallBack(player1Field, playerField)
		if a.has(score2Field) {
			a.fallBack(score1Field, scoreField)
		}
	}
	if a.mapped.hasAny(resultField, setField, setScore1Field) && !a.mapped.hasAny(score1Field, score2Field) {
		a.columns[score1Field], a.columns[score2Field] = nil, nil
	}
	twoSides := a.has(player2Field) && (a.has(player1Field) || !a.hasAny(playerField, teamField)) || a.has(winnerField, loserField)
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

// resolveResult finds the result of two sides by its values when no header names
// it: under "set 1" and "set 2", or else as under "game". Two of the latter are a question.
func (a *assignment) resolveResult(t table) {
	if !a.has(player2Field) || a.hasAny(score1Field, score2Field, resultField, setField, setScore1Field, setScore2Field) {
		return
	}
	holdsScores := func(cell string) bool {
		_, ok := parseScoreline(cell, Point)
		return ok && !isClock(cell) && !strings.Contains(cell, "/")
	}
	if a.resolveSets(t); a.hasOutcome() {
		return
	}
	for _, column := range t.named() {
		if !a.mapped.holds(column) && (!a.holds(column) || a.of(matchField) == column) && t.mostly(column, holdsScores) {
			a.columns[resultField] = append(a.columns[resultField], column)
		}
	}
}
