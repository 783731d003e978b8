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
	mapped      columns
	summed      bool  // the columns of the balance add up
	each        field // what everyPlayer is mapped to
	ownSide     bool  // the first side has no column, and is named by an option
	listed      bool  // one cell lists a game's players
	dateInParts bool  // the date has a column each for its year, month and day
	judged      []int // the columns that have their field from their cells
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
	a.dropMisfits(t)
	a.resolveDateParts(t)
	a.resolveIDs(t)
	a.resolveSides(t)
	a.resolveSynonyms(t, o)
	a.ownSide = o.OwnSide != "" && !a.has(player1Field)
	a.resolveHoldings(t)
	a.resolveOutcome(t)
	return a, nil
}

func (a *assignment) apply(t table, m Mapping) error {
	f := field(slices.IndexFunc(fieldNames[:], func(name string) bool { return fold(name) == fold(m.Field) }))
	if f < 0 {
		return apperr.Invalid("sheet_field_unknown").At("map").
			With("Field", text.Quote(m.Field)).With("Fields", strings.Join(Fields(), ", "))
	}
	if m.Column == everyPlayer && (f == scoreField || f == placeField || f == ratingField) {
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

func (m Mapping) isByName() bool { return !m.isByNumber() && m.Column != everyPlayer }

func (m Mapping) isByNumber() bool {
	_, err := strconv.Atoi(m.Column)
	return err == nil
}

// keep leaves a field only those of its columns that fit. It looks at a mapped one too, and leaves it whatever it finds.
func (a *assignment) keep(f field, fits func(column int) bool) {
	var kept []int
	for _, column := range a.columns[f] {
		if fits(column) || slices.Contains(a.mapped[f], column) {
			kept = append(kept, column)
		}
	}
	a.columns[f] = kept
}

// dropMisfits takes a field from a column whose cells do not bear out its header.
func (a *assignment) dropMisfits(t table) {
	isYesOrNo := func(cell string) bool {
		_, isFlag := parseFlag(cell)
		return isFlag && (len(cell) > 2 || isValue(cell) || strings.EqualFold(cell, "no"))
	}
	for _, f := range []field{player1Field, player2Field} {
		a.keep(f, func(column int) bool {
			holdsScores := t.headed(bareSideHeader)(column) && t.always(column, isValue) && !a.hasAny(score1Field, resultField)
			return !holdsScores && !t.always(column, isYesOrNo)
		})
	}
	a.keep(placeField, func(column int) bool { return !t.always(column, func(cell string) bool { return cell == "0" }) })
	a.keep(dateField, func(column int) bool {
		return !t.always(column, func(cell string) bool { return !strings.ContainsFunc(cell, isDigit) && weekday.MatchString(fold(cell)) })
	})
	// Above names, "won" is the winner.
	isName := func(cell string) bool { return isText(cell) && len(cell) > 1 && ownOutcome(cell) == unknown }
	if won := a.of(result1Field); t.headed(winWord)(won) && t.always(won, isName) {
		a.fallBack(winnerField, result1Field)
	}
	a.keep(forfeitedField, func(column int) bool { return t.always(column, isFlag) || !t.isFilled(column) })
	// Of several columns with one meaning, those that have the wrong cells give way.
	for f, fits := range map[field]func(string) bool{
		dateField: func(cell string) bool { return isDate(cell) || isSerial(cell) }, scoreField: isValue, score1Field: isValue,
		score2Field: isValue, player1Field: isText, player2Field: isText,
	} {
		holds := func(column int) bool { return t.mostly(column, fits) || f.isSide() && !t.isFilled(column) }
		if len(a.columns[f]) > 1 && slices.ContainsFunc(a.columns[f], holds) {
			a.keep(f, holds)
		}
	}
	if !a.has(score1Field, score2Field) { // "ga" is goals against only beside "gf". Beside "gb" it is those of A.
		for _, f := range []field{score1Field, score2Field} {
			a.keep(f, func(column int) bool { return len(fold(t.header.cell(column))) > len("ga") })
		}
	}
	first := a.of(dateField)
	a.keep(dateField, func(column int) bool { return column == first || !t.haveSameCells(first, column) })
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

// resolveDateParts joins a day of the month to its month and year.
func (a *assignment) resolveDateParts(t table) {
	day := a.of(dateField)
	if len(a.columns[dateField]) != 1 || a.mapped.has(dateField) || !t.always(day, isDayOfMonth) {
		return
	}
	year, month := t.columnHeaded(yearHeader), t.columnHeaded(monthHeader)
	if min(year, month) >= 0 && !a.holds(year) && !a.holds(month) {
		a.columns[dateField], a.dateInParts = []int{year, month, day}, true
	}
}

// resolveIDs has players go by their numbers in a table that names no side, as a database's does.
func (a *assignment) resolveIDs(t table) {
	if a.hasAny(playerField, player1Field, player2Field, loserField) || a.has(winnerField) && !t.mostly(a.of(winnerField), isDigits) {
		return
	}
	for column, header := range t.header.cells {
		if f := classifyID(header); f.isSide() && !a.mapped.holds(column) {
			a.columns[f] = append(a.columns[f], column)
		}
	}
}

// classifyID is the field of the header that "winner_id" is the id of.
func classifyID(header string) field {
	if stem := idOf.FindStringSubmatch(fold(header)); stem != nil {
		return classify(stem[1] + stem[2])
	}
	return ignored
}

// resolveSides drops the columns that only look like a side: the ground, under
// "local" or "home", and a player's club.
func (a *assignment) resolveSides(t table) {
	drop := func(f field, header *regexp.Regexp, evenIfAlone bool) {
		if isOther := func(column int) bool { return !t.headed(header)(column) }; evenIfAlone || slices.ContainsFunc(a.columns[f], isOther) {
			a.keep(f, isOther)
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

func (a *assignment) hasSides() bool {
	return a.has(player2Field) && (a.ownSide || a.has(player1Field))
}

func (a *assignment) hasOutcome() bool {
	return a.has(score1Field, score2Field) || a.hasAny(resultField, result2Field, setField, setScore1Field, winnerField, loserField)
}

// resolveSynonyms reads some headers by the company that they are in.
func (a *assignment) resolveSynonyms(t table, o Options) {
	if a.has(player2Field, score1Field, score2Field) && !a.hasAny(player1Field, playerField) && !a.mapped.has(teamField) { // team, opponent
		a.fallBack(player1Field, teamField)
	}
	if a.has(player2Field, playerField) && !a.has(player1Field) && !a.mapped.has(playerField) { // player, opponent
		a.fallBack(player1Field, playerField)
		if a.has(score2Field) {
			a.fallBack(score1Field, scoreField)
		}
	}
	if a.mapped.hasAny(resultField, setField, setScore1Field) && !a.mapped.hasAny(score1Field, score2Field) {
		a.columns[score1Field], a.columns[score2Field] = nil, nil
	}
	if !a.mapped.has(teamField) && (len(t.sample) == 0 || t.isFilled(a.of(teamField))) {
		a.fallBack(playerField, teamField)
	}
	if o.Times && (a.has(playerField) || o.OwnSide != "") && !a.mapped.has(scoreField) {
		a.columns[scoreField] = append(a.columns[scoreField], a.columns[durationField]...)
		a.fallBack(scoreField, resultField)
	}
}

// resolveOutcome reads the headers that tell the outcome only once it is known who played.
func (a *assignment) resolveOutcome(t table) {
	twoSides := a.has(player2Field) && (a.has(player1Field) || !a.hasAny(playerField, teamField)) || a.has(winnerField, loserField)
	if !twoSides {
		// Beside one player, "won" or a result of W and L says whether they did.
		for _, column := range slices.Concat(a.columns[result1Field], a.columns[resultField]) {
			if a.has(playerField) && !a.has(winnerField) && t.always(column, func(cell string) bool { return ownOutcome(cell) != unknown }) {
				a.columns[winnerField] = []int{column}
			}
		}
		return
	}
	switch {
	case a.mapped.has(result2Field):
	case a.hasAny(score1Field, score2Field, resultField):
		a.columns[result2Field] = nil // beside a score, "away win: 0" may be a draw
	case a.has(result1Field, result2Field) && t.mostly(a.of(result1Field), isValue):
		a.fallBack(score1Field, result1Field)
		a.fallBack(score2Field, result2Field)
	default:
		a.fallBack(resultField, result1Field)
	}
	if !a.has(score1Field, score2Field) && !a.mapped.has(scoreField) && len(a.columns[scoreField]) == 1 {
		// "Result: W" beside "Score: 3-1" is the winner beside the result.
		if a.has(player2Field, resultField) && !a.has(winnerField) && !a.mapped.has(resultField) &&
			t.mostly(a.of(scoreField), isScoreline) && t.mostly(a.of(resultField), isText) {
			a.fallBack(winnerField, resultField)
		}
		a.fallBack(resultField, scoreField)
	}
	if !a.hasAny(resultField, setField, setScore1Field, setScore2Field) {
		a.resolveSets(t)
	}
}
