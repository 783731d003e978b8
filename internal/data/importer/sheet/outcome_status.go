package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// columnOfStatuses finds notes, or an unread column, that call off a game which would count, or make a draw of one that has a winner.
func (s *survey) columnOfStatuses(r reading) *column {
	candidates := without(append(s.spare(words, codes, numbers, other), s.named[field.Note]...), slices.Concat(r.all(), s.mapped.all())...)
	return firstOf(filter(candidates, func(c *column) bool {
		return slices.ContainsFunc(s.sample, func(row grid.Record) bool {
			cell := c.in(row)
			winners, counts := r.winners[row.Line]
			return counts && len(cell) >= len("tie") &&
				(notation.IsNotPlayed(cell) || r.layout == winnersLayout && winners != 0 && notation.ParseWord(cell) == notation.Drawn)
		})
	}))
}

// withOrWithoutStatus keeps a column of notes as that under either answer.
func (s *survey) withOrWithoutStatus(r reading, c *column) []reading {
	return doubted(cmp.Or(r.doubt, unsure(apperr.Invalid("sheet_status_unsure"), c)),
		s.with(r, given(field.Status, c)), r.answering(s.answer(s.named.fieldOf(c), c)...))
}
