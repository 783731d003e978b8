package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// addDetails gives the chosen reading the fields that any layout may have.
func (s *survey) addDetails(r *reading) error {
	if r.layout.hasPlayersDown() {
		return nil // its other columns are about players, and not about games
	}
	for _, f := range field.Common {
		r.columns[f] = filter(s.named[f], func(c *column) bool {
			return !r.holds(c) || slices.Contains(r.columns[field.Match], c) || c == r.of(field.Status)
		})
	}
	if f := cmp.Or(s.fieldWithRivals(r), r.fieldWithRivalParts()); f != field.Ignored {
		return ask(ambiguous(f, r.columns[f]), s.oneOf(f, without(r.columns[f], s.mapped[f]...))...)
	}
	if r.has(field.Surname) && !s.mapped.has(field.Surname) && !s.needsSurnames(r) {
		r.columns[field.Surname] = nil
	}
	if r.has(field.Team) && !s.mapped.has(field.Team) && s.teammatesAreRivals(r) {
		r.columns[field.Team] = nil
	}
	if r.layout == holdingsLayout || r.has(field.Rating) {
		return nil // a date beside a starting value may be any date
	}
	s.findOrder(r)
	err := s.findDate(r)
	s.findTags(r)
	return err
}

// oneOf gives an answer for each column that could have a field.
func (s *survey) oneOf(f field.Field, rivals []*column) (answers []Answer) {
	for _, c := range rivals {
		answers = append(answers, s.answer(f, c))
	}
	return answers
}

// fieldWithRivalParts is the date or the balance, if it has several columns that are not its parts.
func (r *reading) fieldWithRivalParts() field.Field {
	dates, balances := r.columns[field.Date], r.columns[field.Balance]
	areParts := len(dates) == 3 && dates[1].always(notation.IsDayOfMonth) || slices.ContainsFunc(dates, headed(field.Year))
	switch {
	case len(dates) > 1 && !areParts:
		return field.Date
	case len(balances) > 1 && !every(balances, headed(field.Cash)):
		return field.Balance
	default:
		return field.Ignored
	}
}

// needsSurnames is true beside first names, and beside any names that several people have.
func (s *survey) needsSurnames(r *reading) bool {
	surnames := map[string]string{}
	for row := range s.data() {
		name, surname := notation.Fold(r.of(field.Player).in(row)), notation.Fold(r.of(field.Surname).in(row))
		if surnames[name] = cmp.Or(surnames[name], surname); surname != "" && surname != surnames[name] {
			return true
		}
	}
	return r.of(field.Player).isHeaded(field.FirstName)
}

// teammatesAreRivals is true if they mostly have different places, as a racing team's drivers do.
func (s *survey) teammatesAreRivals(r *reading) bool {
	lead, places := 0, map[[3]string]string{}
	for _, row := range s.sample {
		team := [3]string{r.of(field.Match).in(row), r.date(row), r.of(field.Team).in(row)}
		switch earlier, place := places[team], r.of(field.Place).in(row); {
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
