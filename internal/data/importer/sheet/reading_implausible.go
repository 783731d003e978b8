package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
)

// plausible leaves out the readings that the rest of the table speaks against, although their rows make games, and any guess
// that is less likely than one of those. To advise one would store nonsense, so it is left to the user to name the columns.
func (s *survey) plausible(likeliestFirst []reading) (kept []reading) {
	hasDropped := false
	for _, r := range likeliestFirst {
		if s.isImplausible(r) || r.isGuess && hasDropped {
			hasDropped = true
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}

func (s *survey) isImplausible(r reading) bool {
	return s.leavesPlayersOut(r) || r.isGuess && s.isOneGuessOfMany(r) || s.hasNoRealOutcome(r) || r.bad > r.games
}

// leavesPlayersOut allows for one more column of the same people, which may be a referee's.
func (s *survey) leavesPlayersOut(r reading) bool {
	players := r.players()
	return players != nil && len(growGroup(players, s.unreadWords(r))) > len(players)+1
}

// isOneGuessOfMany is true of numbers beside a column that is headed as the players', and of two of many columns in a few rows.
func (s *survey) isOneGuessOfMany(r reading) bool {
	players := r.players()
	areAnyTwo := len(players) == 2 && len(s.unreadWords(r)) > 2*len(players) && !slices.ContainsFunc(players, (*column).recurs)
	return areAnyTwo && len(s.sample) <= rowsToJudge || firstOf(players).holds(numbers) && s.named.of(field.Player).holds(words)
}

// hasNoRealOutcome is true of a winner that is only one of the sides again, and of the order of columns beside scores or results.
func (s *survey) hasNoRealOutcome(r reading) bool {
	switch outcome := r.outcome(); r.layout {
	case sidesLayout:
		return !r.hasScores() && r.games > rowsToJudge && r.isOneSided() && !s.named.holds(firstOf(outcome))
	case winnersLayout:
		return s.hasSides() && s.named.has(field.Score1, field.Score2) && !s.named.has(field.Winner)
	case listedLayout:
		return outcome == nil && s.named.of(field.Result).holds(codes)
	default:
		return false
	}
}

func (s *survey) unreadWords(r reading) []*column {
	return filter(without(s.allColumns, append(r.all(), s.mapped.all()...)...), func(c *column) bool { return c.holds(words) })
}
