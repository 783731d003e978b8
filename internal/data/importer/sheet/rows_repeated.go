package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// checkForRepeats asks about a table of two sides that has each game several times under one match, as it does
// when it also lists the players of the teams. A series whose games all end alike looks the same.
func (s *survey) checkForRepeats(read *columns) error {
	match := s.of(matchField)
	if match < 0 || read.has(matchField) || read.sides() == nil || s.profileOf(match).kind == dates {
		return nil
	}
	repeats, matches := 0, map[string]bool{}
	for i, r := range s.sample {
		id := r.cell(match)
		switch {
		case id == "" || !matches[id]:
			matches[id] = true
		case r.hasSameCells(s.sample[i-1], read):
			repeats++
		default:
			return nil
		}
	}
	if repeats < rowsToJudge || 2*repeats < len(s.sample)-1 {
		return nil
	}
	once := s.answer(matchField, match)
	for _, f := range []field{player1Field, player2Field, winnerField, loserField} {
		// Sides are not found by their cells once the match is mapped.
		if slices.Contains(s.judged, read.of(f)) && slices.Contains(read.sides(), read.of(f)) && !s.mapped.has(f) {
			once = append(once, s.answer(f, read[f]...)...)
		}
	}
	return ask(apperr.Invalid("sheet_rows_repeated").At("map").With("Column", s.label(match)), once, s.answer(ignored, match))
}

// hasSameCells compares two records in the columns that are read.
func (r record) hasSameCells(other record, read *columns) bool {
	return !slices.ContainsFunc(slices.Concat(read[:]...), func(column int) bool { return r.cell(column) != other.cell(column) })
}

// repeatsAGame is true of a line that says again what the one above did, where two sides have a column of matches.
func (r *reader) repeatsAGame() bool {
	if r.sheet.hasRowPerSeat || r.cell(matchField) == "" {
		return false
	}
	if r.record.hasSameCells(r.lastGame, &r.columns) {
		r.repeats++
		return true
	}
	r.lastGame.cells = append(r.lastGame.cells[:0], r.record.cells...)
	return false
}
