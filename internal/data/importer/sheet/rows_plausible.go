package sheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// checkPlausible asks about what shows only once every row is read.
func (r *reader) checkPlausible() error {
	const mostInOneMatch = 12
	rows := &r.sheet.Rows
	switch {
	case r.conventions.year != 0 && r.options.Year == 0 && rows.Len() > 0:
		return r.askForYear()
	case rows.Len() == 1 && len(rows.At(0).Seats) > mostInOneMatch && r.has(field.Match) && !r.mapped.has(field.Match):
		return ask(apperr.Invalid("sheet_one_match").At("map").Int("Players", len(rows.At(0).Seats)),
			r.table.answer(field.Match, r.of(field.Match)))
	default:
		return cmp.Or(r.checkColumnsAreRead(), r.askAboutZeros())
	}
}

// askForYear offers the latest years in which all the games would be past.
func (r *reader) askForYear() error {
	last, now := r.sheet.Rows.PlayedAt(r.sheet.Rows.Len()-1), r.options.Now
	later := now.Year() - last.Year()
	if last.AddDate(later, 0, 0).After(now) {
		later--
	}
	year := func(earlier int) string { return strconv.Itoa(leapYear + later - earlier) }
	answers := OneOf("year", year(0), year(1), year(2))
	if r.has(field.Date) {
		answers = append(answers, r.table.answer(field.Ignored, r.columns[field.Date]...))
	}
	return ask(apperr.Invalid("sheet_year_missing").At("year").With("Text", text.Quote(r.conventions.firstDate)), answers...)
}

// checkColumnsAreRead asks about a detail that spoils most rows, since leaving those out would leave little.
func (r *reader) checkColumnsAreRead() error {
	for _, f := range []field.Field{field.Date, field.Time, field.Neutral, field.Draw} {
		if !r.has(f) || r.mapped.has(f) || r.options.AllowMostlyBad {
			continue
		}
		label, good := r.of(f).label(), r.sheet.Rows.Len()
		spoiled := filter(r.sheet.Problems, func(p Problem) bool { return p.Column == label })
		if len(spoiled) > max(good, 1) && (good == 0 || len(spoiled) >= rowsToJudge) {
			return ask(apperr.Invalid("sheet_column_unread").At("map").With("Column", label).Nest("Example", spoiled[0].Message()),
				r.table.answer(field.Ignored, r.columns[f]...), r.table.answer(f, r.columns[f]...))
		}
	}
	return nil
}

// WaysToKeepBadRows offers to go by the scores or the winner alone, if all that is wrong is a word beside them that was not understood.
func (s *Sheet) WaysToKeepBadRows() []Answer {
	var leftOut Answer
	for _, p := range s.Problems {
		if p.Cause.Code != "sheet_result_invalid" {
			return nil
		}
		if setting := MapSetting(field.Ignored, p.Column); !slices.Contains(leftOut, setting) {
			leftOut = append(leftOut, setting)
		}
	}
	tellsWhoWon := func(c Column) bool {
		isKept := !slices.Contains(leftOut, MapSetting(field.Ignored, c.Header))
		return c.Field == field.Score1.String() || c.Field == field.Winner.String() && isKept
	}
	if leftOut == nil || !slices.ContainsFunc(s.Columns, tellsWhoWon) {
		return nil
	}
	return []Answer{leftOut}
}
