package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// maxSurveyed is how many of a table's columns are judged by their cells.
const maxSurveyed = 100

// A survey completes an assignment from what the columns hold. It takes a column only where the cells allow one
// reading. Where they allow several, it asks.
type survey struct {
	table
	*assignment
	options  Options
	profiles []profile
	// suggested are readings that are possible and not sure, for a table that fits no layout.
	suggested []Answer
}

func newSurvey(t table, a *assignment, o Options) *survey {
	t.sample = slices.DeleteFunc(slices.Clone(t.sample), func(r record) bool { return r.isTotal() || t.repeatsHeader(r) || r.isUnits() })
	s := &survey{table: t, assignment: a, options: o}
	for column := range min(t.width(), maxSurveyed) {
		s.profiles = append(s.profiles, t.profile(column))
	}
	return s
}

func (s *survey) complete() error {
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
	}
	if !s.hasSides() && !s.hasAny(winnerField, matchField) && s.hasAny(ratingField, xpField, balanceField) {
		return nil // a date beside a starting value may be any date
	}
	s.findOrder()
	return s.findDate()
}

func (s *survey) fitsALayout() bool { return len(namedLayouts(s.assignment, s.options)) > 0 }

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
		return mayBeIDs && !s.headed(timeHeader)(column) || !s.runsOneWay(column, false) && !s.runsOneWay(column, true)
	})
	switch {
	case len(found) > 1:
		return ask(apperr.Invalid("sheet_date_unsure").At("map").With("Columns", s.labels(found)),
			append(s.answers(dateField, found), s.answer(ignored, found...))...)
	case len(found) == 1:
		s.take(dateField, found[0])
		if next := found[0] + 1; !s.options.Solo && !s.holds(next) && !s.mapped.holds(next) && s.always(next, isClock) {
			s.take(timeField, next)
		}
	}
	return nil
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
