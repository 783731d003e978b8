package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// readHeader gives fields to the columns that are mapped, and to those whose header is known.
func (s *survey) readHeader() {
	taken := s.mapped
	taken[matchField] = nil // a match can be told by a column that also means something else, such as its date
	for column := range s.header.cells {
		if f := s.fieldByHeader(column); f != ignored && !taken.holds(column) {
			s.columns[f] = append(s.columns[f], column)
		}
	}
	for f := range fieldCount {
		switch rivals := s.columns[f]; {
		case f == tagField || f == seatTagField:
			s.columns[f] = slices.Concat(s.mapped[f], rivals)
		case s.mapped.has(f):
			s.columns[f] = s.mapped[f]
		case len(rivals) > 1:
			least := s.doubt(f, slices.MinFunc(rivals, func(a, b int) int { return s.doubt(f, a) - s.doubt(f, b) }))
			s.keep(f, func(column int) bool { return s.doubt(f, column) == least })
		}
	}
	s.resolveDate()
	s.resolveSides()
	s.resolveSynonyms()
	s.resolveHoldings()
	s.resolveOutcome()
}

// fieldByHeader is what a column's header says, unless its cells show that the word has another meaning.
func (s *survey) fieldByHeader(column int) field {
	header := s.header.cell(column)
	f, key := cmp.Or(s.options.tagFieldOf(header), classify(header)), fold(header)
	isWeekday := func(cell string) bool { return !strings.ContainsFunc(cell, isDigit) && weekday.MatchString(fold(cell)) }
	isName := func(cell string) bool { return isText(cell) && len(cell) > 1 && ownOutcome(cell) == unknown }
	switch {
	case f == timeField:
		return s.fieldOfTime(column)
	case f == result1Field && winWord.MatchString(key) && s.always(column, isName):
		return winnerField
	case alsoAName.MatchString(key) && s.mostly(column, isValue),
		(f == player1Field || f == player2Field) && s.always(column, isYesOrNo),
		f == placeField && s.always(column, func(cell string) bool { return cell == "0" }),
		f == dateField && s.always(column, isWeekday),
		f == forfeitedField && s.isFilled(column) && !s.always(column, isFlag):
		return ignored
	default:
		return f
	}
}

// fieldOfTime tells what a column called "time" is: a time of day, a moment, a duration or, in Portuguese, a team.
func (s *survey) fieldOfTime(column int) field {
	switch {
	case s.mostly(column, isClock):
		return timeField
	case s.mostly(column, isMoment):
		return dateField
	case s.mostly(column, isText):
		return teamField
	default:
		return durationField
	}
}

// isYesOrNo is isFlag, without the letters that could be names.
func isYesOrNo(cell string) bool {
	return isFlag(cell) && (len(cell) > 2 || isValue(cell) || strings.EqualFold(cell, "no"))
}

// doubt ranks the columns whose headers name one field. Those with the least keep it.
func (s *survey) doubt(f field, column int) int {
	const none, secondMeaning, mayBeAPlace, wrongCells = 0, 1, 2, 3
	isPlayer := f == player1Field || f == player2Field
	switch {
	case f == dateField && !s.mostly(column, func(cell string) bool { return isDate(cell) || isSerial(cell) }),
		(f == scoreField || f == score1Field || f == score2Field) && !s.mostly(column, isValue),
		isPlayer && s.isFilled(column) && !s.mostly(column, isText):
		return wrongCells
	case f == player1Field && s.headed(alsoAPlace)(column) && len(s.columns[player2Field]) == 1:
		return mayBeAPlace
	case classify(s.header.cell(column)) != f,
		isPlayer && s.headed(besideASide)(column),
		f == matchField && s.headed(usualTags[0])(column) &&
			(s.mostly(column, isText) || askedTag(s.options.Tags, s.header.cell(column)) != ""):
		return secondMeaning
	default:
		return none
	}
}

// resolveDate joins a day of the month to its month and year, and leaves a time of day only where it has a date to go with.
func (s *survey) resolveDate() {
	day, year, month := s.of(dateField), s.columnHeaded(yearHeader), s.columnHeaded(monthHeader)
	s.keep(dateField, func(column int) bool { return column == day || !s.haveSameCells(day, column) })
	if len(s.columns[dateField]) == 1 && !s.mapped.has(dateField) && s.always(day, isDayOfMonth) &&
		min(year, month) >= 0 && !s.holds(year) && !s.holds(month) {
		s.columns[dateField] = []int{year, month, day}
	}
	hasValue := s.hasAny(scoreField, placeField, ratingField, xpField, balanceField, player2Field)
	if s.has(playerField) && !hasValue && !s.mapped.has(timeField) {
		s.fallBack(durationField, timeField) // nothing else could be the player's score
	}
	s.keep(timeField, func(int) bool { return s.has(dateField) })
}

// resolveSides drops the columns that only look like a side or its score, and has players go by their numbers in a table
// that names none, as a database's does.
func (s *survey) resolveSides() {
	againstRival := slices.ContainsFunc(s.columns[player2Field], s.headed(rivalHeader))
	for _, f := range []field{player1Field, player2Field} {
		s.keep(f, func(column int) bool {
			holdsScores := s.headed(bareSideHeader)(column) && s.always(column, isValue) && !s.hasAny(score1Field, resultField)
			saysWhere := againstRival && s.headed(alsoAPlace)(column) // an opponent may be the one at home
			return !holdsScores && !saysWhere
		})
	}
	if !s.has(score1Field, score2Field) { // "ga" is goals against only beside "gf". Beside "gb" it is those of A.
		for _, f := range []field{score1Field, score2Field} {
			s.keep(f, func(column int) bool { return len(fold(s.header.cell(column))) > len("ga") })
		}
	}
	if ids, winner := s.idColumns(), s.columnWithID(winnerField); s.hasSides() && !s.hasOutcome() && min(ids[0], ids[1], winner) >= 0 &&
		!s.mapped.holds(winner) {
		s.columns[winnerField] = []int{winner}
	}
	if s.hasAny(playerField, player1Field, player2Field, loserField) || s.has(winnerField) && !s.mostly(s.of(winnerField), isDigits) {
		return
	}
	for column, header := range s.header.cells {
		if f := classifyID(header); f.isSide() && !s.mapped.holds(column) {
			s.columns[f] = append(s.columns[f], column)
		}
	}
}

// columnWithID is the first that is headed as the id of a field, or -1.
func (t table) columnWithID(f field) int {
	return slices.IndexFunc(t.header.cells, func(header string) bool { return classifyID(header) == f })
}

func (t table) idColumns() [2]int {
	return [2]int{t.columnWithID(player1Field), t.columnWithID(player2Field)}
}

// resolveSynonyms reads some headers by the company that they are in.
func (s *survey) resolveSynonyms() {
	hasResult := s.has(score1Field, score2Field) || s.has(resultField) && s.options.OwnSide == ""
	if s.has(player2Field) && hasResult && !s.hasAny(player1Field, playerField) && !s.mapped.has(teamField) { // team, opponent
		s.fallBack(player1Field, teamField)
	}
	if s.has(player2Field, playerField) && !s.has(player1Field) && !s.mapped.has(playerField) { // player, opponent
		s.fallBack(player1Field, playerField)
		if s.has(score2Field) {
			s.fallBack(score1Field, scoreField)
		}
	}
	if s.mapped.hasAny(resultField, setField, setScore1Field) && !s.mapped.hasAny(score1Field, score2Field) {
		s.columns[score1Field], s.columns[score2Field] = nil, nil
	}
	if first := s.columnHeaded(firstNameHeader); first >= 0 && s.has(surnameField) && !s.has(playerField) && !s.mapped.holds(first) {
		s.columns[playerField] = []int{first}
	}
	if !s.mapped.has(teamField) && (len(s.sample) == 0 || s.isFilled(s.of(teamField))) {
		s.fallBack(playerField, teamField)
	}
	if s.options.Times && (s.has(playerField) || s.options.OwnSide != "") && !s.mapped.has(scoreField) {
		s.columns[scoreField] = append(s.columns[scoreField], s.columns[durationField]...)
		s.fallBack(scoreField, resultField)
	}
}

// resolveOutcome reads the headers that tell the outcome only once it is known who played.
func (s *survey) resolveOutcome() {
	twoSides := s.has(player2Field) && (s.has(player1Field) || !s.hasAny(playerField, teamField)) || s.has(winnerField, loserField)
	if !twoSides {
		// Beside one player, "won" or a result of W and L says whether they did.
		for _, column := range slices.Concat(s.columns[result1Field], s.columns[resultField]) {
			if s.has(playerField) && !s.has(winnerField) && s.holdsOwnOutcomes(column) {
				s.columns[winnerField] = []int{column}
			}
		}
		return
	}
	switch {
	case s.mapped.has(result2Field):
	case s.hasAny(score1Field, score2Field, resultField):
		s.columns[result2Field] = nil // beside a score, "away win: 0" may be a draw
	case s.has(result1Field, result2Field) && s.mostly(s.of(result1Field), isValue):
		s.fallBack(score1Field, result1Field)
		s.fallBack(score2Field, result2Field)
	default:
		s.fallBack(resultField, result1Field)
	}
	if !s.has(score1Field, score2Field) && !s.mapped.has(scoreField) && len(s.columns[scoreField]) == 1 {
		// "Result: W" beside "Score: 3-1" is the winner beside the result.
		if s.has(player2Field, resultField) && !s.has(winnerField) && !s.mapped.has(resultField) &&
			s.mostly(s.of(scoreField), isScoreline) && s.mostly(s.of(resultField), isText) {
			s.fallBack(winnerField, resultField)
		}
		s.fallBack(resultField, scoreField)
	}
	if !s.hasAny(resultField, setField, setScore1Field, setScore2Field) {
		s.resolveSets()
	}
}

// resolveSets finds a column for each set, or else a pair of them: one for each side's points.
func (s *survey) resolveSets() {
	free := slices.DeleteFunc(s.named(), s.holds)
	sets := where(free, s.headed(setHeader))
	if len(sets) > 1 && s.mostly(sets[0], isSet) {
		s.columns[setField] = sets
		return
	}
	first, second := where(free, s.headed(setScoreHeaders()[0])), where(free, s.headed(setScoreHeaders()[1]))
	if len(first)+len(second) == 0 {
		// "Set 1" in a cell that spans both columns, or written over each.
		for _, column := range sets {
			next := s.header.cell(column + 1)
			if column+1 < s.width() && !s.holds(column+1) && !slices.Contains(second, column) &&
				(next == "" || next == s.header.cell(column)) {
				first, second = append(first, column), append(second, column+1)
			}
		}
	}
	if len(first) > 0 && len(second) > 0 && s.mostly(first[0], isValue) && (len(first) == len(second) || !s.hasOutcome()) {
		s.columns[setScore1Field], s.columns[setScore2Field] = first, second
	}
}

// resolveHoldings knows the saved files of other bots: an id that is Discord's by
// its length, and a balance that is a total of cash and bank, or else their sum.
func (s *survey) resolveHoldings() {
	var cash []int
	for column, header := range s.header.cells {
		switch key := fold(header); {
		case s.mapped.holds(column):
		case idHeader.MatchString(key) && !s.has(discordField) && s.mostly(column, looksLikeID):
			s.columns[discordField] = []int{column}
		case cashHeader.MatchString(key):
			cash = append(cash, column)
		}
	}
	if !s.hasAny(playerField, discordField) || s.has(balanceField) || cash == nil {
		return
	}
	s.columns[balanceField] = cash
	if total := s.columnHeaded(totalHeader); total >= 0 && !s.mapped.holds(total) {
		s.columns[balanceField] = []int{total}
	}
}
