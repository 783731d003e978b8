package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// checkPlausible asks about a reading that is hardly what the file means. Mapping its columns confirms it.
func (r *reader) checkPlausible() error {
	const fewestDraws, mostInOneMatch = 4, 12
	rows, t, c := &r.sheet.Rows, r.table, &r.columns
	if err := r.checkColumnsAreRead(); err != nil || rows.Len() == 0 {
		return err
	}
	outcome := []field{score1Field, score2Field, resultField, winnerField, winnerScoreField, loserScoreField, placeField, scoreField}
	switch sides := c.sides(); {
	case rows.Len() >= fewestDraws && !r.options.Solo && !r.mapped.hasAny(outcome...) && areAllDrawn(rows):
		var confirmed, leftOut Answer
		for _, f := range outcome {
			confirmed = append(confirmed, t.answer(f, c[f]...)...)
			if f != winnerField && len(leftOut) < 2 {
				leftOut = append(leftOut, t.answer(ignored, c[f]...)...)
			}
		}
		return ask(apperr.Invalid("sheet_all_drawn").At("map"), leftOut, confirmed)
	case rows.Len() == 1 && len(rows.At(0).Seats) > mostInOneMatch && c.has(matchField) && !r.mapped.has(matchField):
		return ask(apperr.Invalid("sheet_one_match").At("map").Int("Players", len(rows.At(0).Seats)), t.answer(matchField, c[matchField]...))
	case r.names["0"] != "" && c.has(player1Field) && !r.mapped.has(player1Field) &&
		!t.headed(idOf)(sides[0]) && t.always(sides[0], isValue):
		return ask(apperr.Invalid("sheet_players_are_numbers").At("map").With("Columns", t.labels(sides)),
			t.answer(ignored, sides...), append(t.answer(player1Field, c[player1Field]...), t.answer(player2Field, c[player2Field]...)...))
	default:
		return nil
	}
}

func areAllDrawn(rows *Rows) bool {
	for _, row := range rows.All() {
		if !isDraw(row.Seats) {
			return false
		}
	}
	return true
}

func isDraw(seats []Seat) bool {
	first := seats[0]
	return len(seats) > 1 && !slices.ContainsFunc(seats, func(s Seat) bool {
		return s.Place != first.Place || s.Place == 0 && *s.Score != *first.Score
	})
}

// checkColumnsAreRead asks about a column that spoils most rows, since leaving those out would leave little.
func (r *reader) checkColumnsAreRead() error {
	problems := r.sheet.Problems
	const fewest = 2
	if len(problems) < fewest || r.options.AllowMostlyBad {
		return nil
	}
	for _, f := range []field{dateField, timeField, neutralField, drawField, resultField, result2Field, winnerField} {
		if !r.has(f) || r.mapped.has(f) || f == winnerField && r.has(loserField) && !r.has(player2Field) {
			continue
		}
		column := r.of(f)
		label := r.label(column)
		spoiled := slices.DeleteFunc(slices.Clone(problems), func(p Problem) bool { return p.Column != label })
		if len(spoiled) < fewest || len(spoiled) < rowsToJudge && r.sheet.Rows.Len() > 0 || len(spoiled) <= r.sheet.Rows.Len() {
			continue
		}
		answers := []Answer{r.answer(ignored, column)}
		if spoiled[0].Cause.Code == "sheet_result_contradicted" && r.has(score1Field, score2Field) {
			answers = slices.Insert(answers, 0, r.answer(ignored, r.of(score1Field), r.of(score2Field)))
		}
		return ask(apperr.Invalid("sheet_column_unread").At("map").With("Column", label).Nest("Example", spoiled[0].Message()),
			append(answers, r.answer(f, column))...)
	}
	return nil
}

// WaysToKeepBadRows offers to go by the scores alone, if all that is wrong is a word beside them that was not understood.
func (s *Sheet) WaysToKeepBadRows() []Answer {
	var leftOut Answer
	for _, p := range s.Problems {
		if p.Cause.Code != "sheet_result_invalid" {
			return nil
		}
		if setting := (Setting{"map", fieldNames[ignored] + "=" + p.Column}); !slices.Contains(leftOut, setting) {
			leftOut = append(leftOut, setting)
		}
	}
	if leftOut == nil || !slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Field == fieldNames[score1Field] }) {
		return nil
	}
	return []Answer{leftOut}
}
