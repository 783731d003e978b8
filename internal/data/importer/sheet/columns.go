package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// maxSurveyed is how many of a table's columns are judged by their cells.
const maxSurveyed = 100

// A survey works out what each column of a table holds: as it is mapped, or else as its header says, or else as its cells
// show. It takes a column by its cells only where they allow one reading. Where they allow several, it asks.
type survey struct {
	table
	columns
	options Options

	mapped     columns
	each       field // what everyPlayer is mapped to
	badMapping error

	profiles []profile
	judged   []int // the columns that have their field from their cells
	listed   bool  // one cell lists a game's players
	// suggested are readings that are possible and not sure, for a table that fits no layout.
	suggested []Answer
}

// newSurvey goes as far as the mappings and the header do.
func newSurvey(t table, o Options) *survey {
	s := &survey{table: t, options: o}
	for _, m := range o.Map {
		s.badMapping = cmp.Or(s.badMapping, s.apply(m))
	}
	s.readHeader()
	return s
}

// judgeByCells finds what the header leaves open: who played, who won, and when.
func (s *survey) judgeByCells() error {
	for column := range min(s.width(), maxSurveyed) {
		s.profiles = append(s.profiles, s.profile(column))
	}
	if err := s.findPlayers(); err != nil {
		return err
	}
	if err := s.checkForMorePlayers(); err != nil {
		return err
	}
	if s.hasSides() {
		if err := s.findOutcome(); err != nil {
			return err
		}
		if err := s.checkWhoseScoreIsFirst(); err != nil {
			return err
		}
	}
	if !s.hasSides() && !s.hasAny(winnerField, matchField) && s.hasAny(ratingField, xpField, balanceField) {
		return nil // a date beside a starting value may be any date
	}
	s.findOrder()
	return s.findDate()
}

func (s *survey) findPlayers() error {
	if s.hasSides() || s.fitsALayout() || s.each != ignored {
		return nil
	}
	if !s.mapped.hasAny(playerField, scoreField, placeField, matchField) {
		if err := s.findSides(); err != nil || s.hasSides() || s.fitsALayout() {
			return err
		}
	}
	if !s.has(player2Field) && !s.findListedPlayers() {
		s.findSeats()
	}
	return nil
}

// hasOwnSide is true if the first side has no column, and is named by an option.
func (s *survey) hasOwnSide() bool { return s.options.OwnSide != "" && !s.has(player1Field) }

func (s *survey) hasSides() bool {
	return s.has(player2Field) && (s.hasOwnSide() || s.has(player1Field))
}

func (s *survey) hasOutcome() bool {
	return s.has(score1Field, score2Field) || s.hasAny(resultField, result2Field, setField, setScore1Field, winnerField, loserField)
}

// keep leaves a field only those of its columns that fit, or are mapped to it.
func (s *survey) keep(f field, fits func(column int) bool) {
	s.columns[f] = where(s.columns[f], func(column int) bool { return fits(column) || slices.Contains(s.mapped[f], column) })
}

// spare lists the columns of a kind that have no field, or only one that their header suggests among some.
func (s *survey) spare(k kind, orGuessed ...field) (found []int) {
	taken := s.columns
	for _, f := range orGuessed {
		taken[f] = nil
	}
	for column, p := range s.profiles {
		if p.kind == k && !taken.holds(column) && !s.mapped.holds(column) {
			found = append(found, column)
		}
	}
	return found
}

// profileOf is blank for a column that was not surveyed, or is none.
func (s *survey) profileOf(column int) profile {
	if column < 0 || column >= len(s.profiles) {
		return profile{keys: make([]string, len(s.sample))}
	}
	return s.profiles[column]
}

// take gives a field to columns, in place of any that their headers suggested.
func (s *survey) take(f field, columns ...int) {
	for other := range s.columns {
		s.keep(field(other), func(column int) bool { return !slices.Contains(columns, column) })
	}
	s.columns[f] = columns
	s.judged = append(s.judged, columns...)
}

// findDate takes the column of dates that run one way. Dates of birth, for one, do not.
func (s *survey) findDate() error {
	if s.has(dateField) {
		return nil
	}
	if match := s.of(matchField); s.profileOf(match).kind == dates && !s.mostly(match, isDigits) {
		s.columns[dateField] = []int{match}
		return nil
	}
	found := slices.DeleteFunc(s.spare(dates, durationField), func(column int) bool {
		mayBeIDs := s.mostly(column, func(cell string) bool { return isDigits(cell) && len(cell) > len("20260131") })
		return mayBeIDs && !s.headed(timeHeader)(column) || s.headed(notWhenPlayed)(column) ||
			!s.runsOneWay(column, false) && !s.runsOneWay(column, true)
	})
	isSure := len(found) == 1
	if len(found) == 0 {
		found = where(s.spare(numbers), s.mayHoldSerialDates)
	}
	switch {
	case len(found) > 0 && !isSure:
		return ask(apperr.Invalid("sheet_date_unsure").At("map").With("Columns", s.labels(found)),
			append(s.answers(dateField, found), s.answer(ignored, found...))...)
	case isSure:
		s.take(dateField, found[0])
		if next := found[0] + 1; !s.options.Solo && !s.holds(next) && !s.mapped.holds(next) && s.always(next, isClock) {
			s.take(timeField, next)
		}
	}
	return nil
}

// mayHoldSerialDates is true of what a spreadsheet makes of this century's dates when they lose their format. Ids can look the same.
func (s *survey) mayHoldSerialDates(column int) bool {
	const year2000, year2050 = 36526, 54789
	days := slices.Clone(s.profileOf(column).values)
	if days[0] > days[len(days)-1] {
		slices.Reverse(days)
	}
	return len(days) >= rowsToJudge && slices.IsSorted(days) && days[0] >= year2000 && days[len(days)-1] < year2050 &&
		!s.headed(noScoreHeader)(column) && s.always(column, isSerial)
}

func (s *survey) runsOneWay(column int, monthFirst bool) bool {
	var steps trend
	for _, r := range s.sample {
		if m := parseMoment(r.cell(column), false); m.year != 0 {
			steps.note(m.roughDay(monthFirst))
		}
	}
	return 4*min(steps.rises, steps.falls) <= max(steps.rises, steps.falls)
}

// varies is true of a column that has different cells.
func (s *survey) varies(column int) bool { return len(s.profileOf(column).names) > 1 }
