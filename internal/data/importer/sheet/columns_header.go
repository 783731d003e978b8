package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// readHeader names the columns that are mapped, and those whose header is known.
func (s *survey) readHeader() {
	n, taken := &s.named, s.mapped
	taken[matchField] = nil // a match can be told by a column that also means something else, such as its date
	for column := range len(s.header.cells) - s.added {
		if f := s.fieldByHeader(column); f != ignored && !taken.holds(column) {
			n[f] = append(n[f], column)
		}
	}
	for f := ignored + 1; f < fieldCount; f++ {
		switch {
		case f == tagField || f == seatTagField:
			n[f] = slices.Concat(s.mapped[f], n[f])
		case s.mapped.has(f):
			n[f] = s.mapped[f]
		case len(n[f]) > 1:
			least := s.weakness(f, slices.MinFunc(n[f], func(a, b int) int { return s.weakness(f, a) - s.weakness(f, b) }))
			s.keep(f, func(column int) bool { return s.weakness(f, column) == least })
		}
	}
	s.resolveDate()
	s.resolveSides()
	s.resolveIDs()
	s.resolvePlayer()
	s.resolveOutcome()
	s.resolveHoldings()
}

// keep leaves a field only those of its columns that fit, or are mapped to it.
func (s *survey) keep(f field, fits func(column int) bool) {
	s.named[f] = filter(s.named[f], func(column int) bool { return fits(column) || slices.Contains(s.mapped[f], column) })
}

// fieldByHeader is what a column's header says, unless its cells show that the word has another meaning.
func (s *survey) fieldByHeader(column int) field {
	header := s.header.cell(column)
	f, key := cmp.Or(s.options.tagFieldOf(header), classify(header)), fold(header)
	isWeekday := func(cell string) bool { return !strings.ContainsFunc(cell, isDigit) && weekday.MatchString(fold(cell)) }
	isName := func(cell string) bool { return isText(cell) && len(cell) > 1 && ownOutcome(cell) == unknown }
	isYesOrNo := func(cell string) bool { return isFlag(cell) && (len(cell) > 1 || isValue(cell)) }
	switch {
	case f == timeField:
		return s.fieldOfTime(column)
	case f == result1Field && winWord.MatchString(key) && s.always(column, isName):
		return winnerField
	case alsoAName.MatchString(key) && s.mostly(column, isValue),
		(f == player1Field || f == player2Field || f == partnerField) && s.always(column, isYesOrNo),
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

// weakness ranks the columns whose headers name one field. Those with the least keep it.
func (s *survey) weakness(f field, column int) int {
	const none, secondMeaning, mayBeAPlace, wrongCells = 0, 1, 2, 3
	isPlayer, header := f == player1Field || f == player2Field, s.header.cell(column)
	switch {
	case f == dateField && !s.mostly(column, func(cell string) bool { return isDate(cell) || isSerial(cell) }),
		(f == scoreField || f == score1Field || f == score2Field) && !s.mostly(column, isValue),
		isPlayer && s.isFilled(column) && !s.mostly(column, isText):
		return wrongCells
	case f == player1Field && s.headed(alsoAPlace)(column) && len(s.named[player2Field]) == 1:
		return mayBeAPlace
	case classify(header) != f, isPlayer && s.headed(besideASide)(column),
		f == matchField && s.headed(usualTags[0])(column) && (s.mostly(column, isText) || askedTag(s.options.Tags, header) != ""):
		return secondMeaning
	default:
		return none
	}
}

// resolveDate joins a day to its month and year, and leaves a time of day only where it has a date to go with.
func (s *survey) resolveDate() {
	n := &s.named
	day, year, month := n.of(dateField), s.columnHeaded(yearHeader), s.columnHeaded(monthHeader)
	s.keep(dateField, func(column int) bool { return column == day || !s.haveSameCells(day, column) })
	switch {
	case day < 0:
		n[dateField] = s.dateInThreeColumns()
	case len(n[dateField]) != 1 || year < 0 || s.isTaken(year):
	case s.mostly(day, lacksYear):
		n[dateField] = []int{day, year}
	case month >= 0 && s.always(day, isDayOfMonth):
		n[dateField] = []int{year, month, day}
	}
	hasValue := n.hasAny(scoreField, placeField, ratingField, xpField, balanceField, player2Field)
	if n.has(playerField) && !hasValue && !s.mapped.has(timeField) {
		n.fallBack(durationField, timeField) // nothing else could be the player's score
	}
	s.keep(timeField, func(int) bool { return n.has(dateField) })
}

// dateInThreeColumns finds neighbours whose numbers always make a date, in either order, which mostly stays from row to row.
func (s *survey) dateInThreeColumns() []int {
	const fewest = 8
	for first := 0; first+2 < min(s.width(), maxSurveyed) && len(s.sample) >= fewest; first++ {
		parts, stays := given(dateField, first, first+1, first+2), 0
		for i, r := range s.sample {
			if len(r.cell(first)) != len("2026") && len(r.cell(first+2)) != len("2026") || !isMoment(r.date(&parts)) {
				stays = 0
				break
			}
			stays += int(oneIf(i > 0 && r.hasSameCells(s.sample[i-1], parts.all())))
		}
		if 2*stays > len(s.sample) && !slices.ContainsFunc(parts.all(), s.isTaken) {
			return parts.all()
		}
	}
	return nil
}

// resolveSides drops the columns that only look like a side or its score, and knows a side by its opponent.
func (s *survey) resolveSides() {
	n := &s.named
	againstRival := slices.ContainsFunc(n[player2Field], s.headed(rivalHeader))
	for _, f := range []field{player1Field, player2Field} {
		s.keep(f, func(column int) bool {
			holdsScores := s.headed(bareSideHeader)(column) && s.always(column, isValue) && !n.hasAny(score1Field, resultField)
			saysWhere := againstRival && s.headed(alsoAPlace)(column) // an opponent may be the one at home
			return !holdsScores && !saysWhere
		})
	}
	if !n.has(score1Field, score2Field) { // "ga" is goals against only beside "gf". Beside "gb" it is those of A.
		for _, f := range []field{score1Field, score2Field} {
			s.keep(f, func(column int) bool { return len(fold(s.header.cell(column))) > len("ga") })
		}
	}
	hasResult := n.has(score1Field, score2Field) || n.hasAny(resultField, result1Field, scoreField) && s.options.OwnSide == ""
	switch {
	case n.has(player1Field) || !n.has(player2Field) || s.mapped.hasAny(playerField, teamField):
	case n.has(playerField):
		if n.fallBack(player1Field, playerField); n.has(score2Field) {
			n.fallBack(score1Field, scoreField)
		}
	case hasResult && (s.mostly(n.of(teamField), isText) || !s.mostly(n.of(player2Field), isText)):
		n.fallBack(player1Field, teamField)
	}
}

// resolveIDs has players go by their numbers in a table that names none, as a database's does, and a winner beside their names.
func (s *survey) resolveIDs() {
	n := &s.named
	s.ids = s.idColumns()
	hasWinnerID := s.hasSides() && !n.hasAny(fieldsOf[sidesLayout].outcome...) && s.ids != nil
	hasNames := n.hasAny(playerField, player1Field, player2Field, loserField) ||
		n.has(winnerField) && !s.mostly(n.of(winnerField), isDigits)
	for column, header := range s.header.cells {
		if f := classifyID(header); !s.isTaken(column) && (f.isSide() && !hasNames || f == winnerField && hasWinnerID) {
			n[f] = append(n[f], column)
		}
	}
}

// idColumns are those of the two sides, or nil.
func (t table) idColumns() []int {
	of := func(f field) int {
		return slices.IndexFunc(t.header.cells, func(header string) bool { return classifyID(header) == f })
	}
	if ids := []int{of(player1Field), of(player2Field)}; slices.Min(ids) >= 0 {
		return ids
	}
	return nil
}

// resolvePlayer finds a row's one player under a first name or a team.
func (s *survey) resolvePlayer() {
	n := &s.named
	if first := s.columnHeaded(firstNameHeader); first >= 0 && n.has(surnameField) && !n.has(playerField) && !s.mapped.holds(first) {
		n[playerField] = []int{first}
	}
	if !s.mapped.has(teamField) && (len(s.sample) == 0 || s.isFilled(n.of(teamField))) {
		n.fallBack(playerField, teamField)
	}
}

// resolveOutcome knows a score that is a time or a scoreline, and the columns of sets.
func (s *survey) resolveOutcome() {
	n := &s.named
	switch {
	case s.mapped.has(scoreField):
	case s.options.Times && !n.has(player2Field):
		n[scoreField] = append(n[scoreField], n[durationField]...)
		n.fallBack(scoreField, resultField)
	case !s.options.Solo && !n.has(score1Field, score2Field) && len(n[scoreField]) == 1 && s.holdsResults(n.of(scoreField)):
		n[resultField], n[scoreField] = slices.Concat(n[resultField], n[scoreField]), nil
	}
	if s.mapped.hasAny(resultField, setField, setScore1Field) && !s.mapped.hasAny(score1Field, score2Field) {
		n[score1Field], n[score2Field] = nil, nil
	}
	if !n.hasAny(resultField, setField, setScore1Field, setScore2Field) {
		s.resolveSets()
	}
}

// resolveSets finds a column for each set, or else a pair of them: one for each side's points.
func (s *survey) resolveSets() {
	n, free := &s.named, slices.DeleteFunc(s.allColumns(), s.isTaken)
	sets := filter(free, s.headed(setHeader))
	if len(sets) > 1 && s.mostly(sets[0], isSet) {
		n[setField] = sets
		return
	}
	first, second := filter(free, s.headed(setScoreHeaders()[0])), filter(free, s.headed(setScoreHeaders()[1]))
	if len(first)+len(second) == 0 {
		// "Set 1" in a cell that spans both columns, or written over each.
		for _, column := range sets {
			next := s.header.cell(column + 1)
			if slices.Contains(free, column+1) && !slices.Contains(second, column) && (next == "" || next == s.header.cell(column)) {
				first, second = append(first, column), append(second, column+1)
			}
		}
	}
	isAllThereIs := s.hasSides() && !n.hasAny(fieldsOf[sidesLayout].outcome...)
	if len(first) > 0 && len(second) > 0 && s.mostly(first[0], isValue) && (len(first) == len(second) || isAllThereIs) {
		n[setScore1Field], n[setScore2Field] = first, second
	}
}

// resolveHoldings knows the saved files of other bots: an id that is Discord's by
// its length, and a balance that is a total of cash and bank, or else their sum.
func (s *survey) resolveHoldings() {
	n, free := &s.named, slices.DeleteFunc(s.allColumns(), s.mapped.holds)
	ids := filter(free, func(column int) bool { return s.headed(idHeader)(column) && s.mostly(column, looksLikeID) })
	if ids != nil && !n.has(discordField) {
		n[discordField] = ids[:1]
	}
	if cash := filter(free, s.headed(cashHeader)); cash != nil && n.hasAny(playerField, discordField) && !n.has(balanceField) {
		if n[balanceField] = filter(free, s.headed(totalHeader)); !n.has(balanceField) {
			n[balanceField] = cash
		}
	}
}
