package board

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of points by place.
const (
	MaxPlaces      = 256
	MaxBestResults = 100
)

// DefaultForfeitScore is what the winner of a forfeit scores, against nothing, unless a league says.
const DefaultForfeitScore = 3 * score.One

// DefaultPlaces are the points of a kart race.
func DefaultPlaces() (points standing.PlacePoints) {
	for _, whole := range []score.Score{15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1} {
		points = append(points, whole*score.One)
	}
	return points
}

// Forfeit is what the winner of a forfeit scores in a league.
func (s Settings) Forfeit() score.Score { return *cmp.Or(s.ForfeitScore, new(DefaultForfeitScore)) }

// TieBreakOrder gives a league's tie-breaks, with the default filled in.
func (s Settings) TieBreakOrder() []standing.TieBreak {
	if s.TieBreaks == nil {
		return standing.DefaultTieBreaks()
	}
	return s.TieBreaks
}

// checkScoring gives each default one spelling, so that equal settings compare equal.
func (s Settings) checkScoring() (Settings, error) {
	const limit = MaxTablePoints * score.One
	switch {
	case len(s.Places) > MaxPlaces:
		return s, apperr.Invalid("too_many_places").Int("Limit", MaxPlaces).At("settings.places")
	case slices.ContainsFunc(s.Places, func(points score.Score) bool { return points < -limit || points > limit }):
		return s, apperr.OutOfRange("settings.places", -MaxTablePoints, MaxTablePoints)
	case s.Forfeit() < 0 || s.Forfeit() > limit:
		return s, apperr.OutOfRange("settings.forfeit_score", 0, MaxTablePoints)
	case s.Sets && s.Best == Lowest:
		return s, ErrSetsWithLowest.At("settings.sets")
	}
	for i, tieBreak := range s.TieBreaks {
		field := fmt.Sprintf("settings.tie_breaks[%d]", i)
		if err := apperr.CheckChoice(field, tieBreak, standing.TieBreaks()...); err != nil {
			return s, err
		}
		if slices.Contains(s.TieBreaks[:i], tieBreak) {
			return s, apperr.Invalid("tie_break_twice").Nest("Name", tieBreak.Name()).At(field)
		}
	}
	if len(s.TieBreaks) == 0 || slices.Equal(s.TieBreaks, standing.DefaultTieBreaks()) {
		s.TieBreaks = nil
	}
	if s.Forfeit() == DefaultForfeitScore {
		s.ForfeitScore = nil
	}
	return s, apperr.CheckRange("settings.best_results", s.BestResults, 0, MaxBestResults)
}

// ErrSetsWithLowest refuses sets where whoever won fewer of them would win.
var ErrSetsWithLowest = apperr.Invalid("sets_with_lowest")
