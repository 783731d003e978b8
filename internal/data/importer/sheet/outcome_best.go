package sheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// withEitherBest doubts a reading in which only each player's score says who won, if something suggests that the highest
// does not. No cell can show that it does, so someone who is there to answer is always asked.
func (s *survey) withEitherBest(r reading) []reading {
	scores, o := r.columns[field.Score], s.options
	isSettled := o.Solo || o.Best != "" || o.eachField() != field.Ignored || slices.ContainsFunc(scores, s.mapped.holds)
	if isSettled || scores == nil || r.hasAny(field.Place, field.Winner) {
		return []reading{r}
	}
	highest, lowest := r.answering(Setting{"best", string(Highest)}), r.answering(Setting{"best", string(Lowest)})
	switch {
	case !o.LowestWins && (s.isGolf() || s.mayBeWorseIfHigher(scores)):
		return doubted(cmp.Or(r.doubt, unsure(apperr.Invalid("sheet_lowest_unsure"), scores...)), lowest, highest)
	case !o.LowestWins && o.Confirm && r.doubt == nil:
		return doubted(unsure(apperr.Invalid("sheet_best_unsure"), scores...), highest, lowest)
	default:
		return []reading{r}
	}
}

// mayBeWorseIfHigher is true of numbers from 1 to 7, as the guesses of a word game are, and of many that are 0 or 1,
// of which a 1 may mark the loser.
func (s *survey) mayBeWorseIfHigher(scores []*column) bool {
	const mostGuesses, many = 7, 30
	areAllWithin := func(least, most float64) bool {
		return every(scores, func(c *column) bool {
			isWithin := func(n float64) bool { return least <= n && n <= most && n == math.Trunc(n) }
			return owner(c.header, scoreHeader) == "" && every(c.profile().values, isWithin)
		})
	}
	areEnough := len(s.sample) >= many || len(scores) > 1 && len(s.sample) >= rowsToJudge
	return areEnough && areAllWithin(1, mostGuesses) || len(s.sample) >= many && len(scores) > 1 && areAllWithin(0, 1)
}
