package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// addDetails gives the chosen reading the fields that any layout may have.
func (s *survey) addDetails(r *reading) error {
	for _, f := range commonFields {
		r.columns[f] = filter(s.named[f], func(column int) bool { return !r.holds(column) || column == r.of(matchField) })
	}
	if f := cmp.Or(r.fieldWithRivals(), s.rivalParts(r)); f != ignored {
		var answers []Answer
		for _, column := range without(r.columns[f], s.mapped[f]) {
			answers = append(answers, s.answer(f, column))
		}
		return ask(s.ambiguous(f, r.columns[f]), answers...)
	}
	if r.has(surnameField) && !s.mapped.has(surnameField) && !s.needsSurnames(r) {
		r.columns[surnameField] = nil
	}
	if r.has(teamField) && !s.mapped.has(teamField) && s.teammatesAreRivals(r) {
		r.columns[teamField] = nil
	}
	if r.layout == holdingsLayout || r.has(ratingField) {
		return nil // a date beside a starting value may be any date
	}
	s.findOrder(r)
	err := s.findDate(r)
	s.findTags(r)
	return err
}

// rivalParts is the date or the balance, if it has several columns that are not its parts.
func (s *survey) rivalParts(r *reading) field {
	dates, balances := r.columns[dateField], r.columns[balanceField]
	switch {
	case len(dates) > 1 && (len(dates) != 3 || !s.always(dates[1], isDayOfMonth)) && !slices.ContainsFunc(dates, s.headed(yearHeader)):
		return dateField
	case len(balances) > 1 && without(balances, filter(balances, s.headed(cashHeader))) != nil:
		return balanceField
	default:
		return ignored
	}
}

// needsSurnames is true beside first names, and beside any names that several people have.
func (s *survey) needsSurnames(r *reading) bool {
	surnames := map[string]string{}
	for row := range s.data() {
		name, surname := fold(row.cell(r.of(playerField))), fold(row.cell(r.of(surnameField)))
		if surnames[name] = cmp.Or(surnames[name], surname); surname != "" && surname != surnames[name] {
			return true
		}
	}
	return s.headed(firstNameHeader)(r.of(playerField))
}

// teammatesAreRivals is true if they mostly have different places, as a racing team's drivers do.
func (s *survey) teammatesAreRivals(r *reading) bool {
	lead, places := 0, map[[3]string]string{}
	for _, row := range s.sample {
		team := [3]string{row.cell(r.of(matchField)), row.date(&r.columns), row.cell(r.of(teamField))}
		switch earlier, place := places[team], row.cell(r.of(placeField)); {
		case team[2] == "" || earlier == "":
			places[team] = place
		case earlier == place:
			lead--
		default:
			lead++
		}
	}
	return lead >= rowsToJudge
}

// findDate takes the only column of dates if they run one way, and asks about any others.
func (s *survey) findDate(r *reading) error {
	if match := r.of(matchField); !r.has(dateField) && s.profileOf(match).kind == dates && !s.mostly(match, isDigits) {
		r.columns[dateField] = []int{match}
	}
	if r.has(dateField) {
		return nil
	}
	found := filter(s.freeColumns(*r), func(column int) bool {
		mayBeIDs := s.mostly(column, func(cell string) bool { return isDigits(cell) && len(cell) > len("20260131") })
		isDates := s.profileOf(column).kind == dates && (!mayBeIDs || s.headed(timeHeader)(column))
		isDates = isDates || s.profileOf(column).kind == words && s.mostly(column, lacksYear)
		return (isDates || s.mayHoldSerialDates(column)) && !s.headed(notWhenPlayed)(column)
	})
	if len(found) == 1 && s.profileOf(found[0]).kind == dates &&
		(s.headed(timeHeader)(found[0]) || s.runsOneWay(found[0])) {
		r.columns[dateField] = found
		if next := found[0] + 1; !r.holds(next) && !s.mapped.holds(next) && !s.options.Solo && s.always(next, isClock) {
			r.columns[timeField] = []int{next}
		}
	} else if found != nil {
		var answers []Answer
		for _, column := range found {
			answers = append(answers, s.answer(dateField, column))
		}
		return ask(s.about(apperr.Invalid("sheet_date_unsure"), found...), append(answers, s.answer(ignored, found...))...)
	}
	return nil
}

// mayHoldSerialDates is true of what a spreadsheet makes of this century's dates when they lose their format. Ids can look the same.
func (s *survey) mayHoldSerialDates(column int) bool {
	const year2000, year2050 = 36526, 54789
	var steps trend
	for _, day := range s.profileOf(column).values {
		if steps.note(int(day)); day < year2000 || day >= year2050 {
			return false
		}
	}
	return len(s.sample) >= rowsToJudge && min(steps.rises, steps.falls) == 0 &&
		!s.headed(noScoreHeader)(column) && s.always(column, isSerial)
}

// runsOneWay is true if the dates do so with the day first, or with the month first.
func (t table) runsOneWay(column int) bool {
	var steps [2]trend
	for _, r := range t.sample {
		if m := parseMoment(r.cell(column), false); m.year != 0 {
			steps[0].note(m.roughDay(false))
			steps[1].note(m.roughDay(true))
		}
	}
	return slices.ContainsFunc(steps[:], func(t trend) bool { return 4*min(t.rises, t.falls) <= max(t.rises, t.falls) })
}
