package match

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
)

// bySide sums up the claims of a game that must have two sides.
func bySide(claims []Claim) ([]Finish, []Claim, error) {
	finishes, sides, err := group(claims)
	if err == nil && len(sides) != 2 {
		err = apperr.Invalid("two_sides_only")
	}
	return finishes, sides, err
}

// claimedWinner is the side that the places name, if they name one.
func claimedWinner(sides []Claim) (side int, named bool) {
	side, named = leader([2]int{sides[1].Place, sides[0].Place})
	return side, named && sides[0].Place != 0 && sides[1].Place != 0
}

// Forfeit places a game that one side or both did not come to. Whoever did not has lost, and nobody has a score.
func Forfeit(claims []Claim) ([]Finish, error) {
	finishes, sides, err := bySide(claims)
	if err != nil {
		return nil, apperr.At("seats", err)
	}
	if winner, named := claimedWinner(sides); named && sides[winner].Forfeited {
		return nil, apperr.Invalid("winner_forfeited").At("seats")
	}
	if sides[0].Score != nil || sides[1].Score != nil {
		return nil, apperr.Invalid("forfeit_with_score").At("seats")
	}
	for i := range finishes {
		f := &finishes[i]
		if f.Place, f.Forfeited = 1, sides[f.Side].Forfeited; f.Forfeited {
			f.Place = 2
		}
	}
	return finishes, nil
}

// Apply gives each claim the score that the sets make, and refuses claims that disagree with them.
//
// After a walkover or a retirement the places say who won. Without them, the first side wins a walkover,
// and the side that was behind has retired. The winner is then given enough sets to be ahead.
func (s Sets) Apply(claims []Claim) ([]Claim, error) {
	finishes, sides, err := bySide(claims)
	if err != nil {
		return nil, err
	}
	won := s.Won()
	winner, named := claimedWinner(sides)
	switch ahead, decided := leader(won); {
	case s.Walkover:
		return walkOver(claims, finishes, sides), nil
	case s.Retired && !named && !decided:
		return nil, apperr.Invalid("retirement_unclear").With("Text", s.String())
	case s.Retired && named:
		won[winner] = max(won[winner], won[1-winner]+1)
	case sides[0].Place != 0 && sides[1].Place != 0 && (named != decided || named && winner != ahead):
		return nil, errAgainstSets(s)
	}
	claims = slices.Clone(claims)
	for i, f := range finishes {
		sets := score.Score(won[f.Side]) * score.One
		if claims[i].Score != nil && *claims[i].Score != sets {
			return nil, errAgainstSets(s)
		}
		claims[i].Place, claims[i].Score = 0, &sets
	}
	return claims, nil
}

func errAgainstSets(s Sets) error {
	return apperr.Invalid("sets_contradicted").With("Text", s.String())
}

func walkOver(claims []Claim, finishes []Finish, sides []Claim) []Claim {
	if sides[0].Forfeited || sides[1].Forfeited {
		return claims
	}
	winner, named := claimedWinner(sides)
	if !named {
		winner = 0
	}
	claims = slices.Clone(claims)
	for i, f := range finishes {
		claims[i].Forfeited = f.Side != winner
	}
	return claims
}

// Together places a team that plays against the game: first if it won, and second if it lost. One seat may speak for it.
func Together(claims []Claim) ([]Finish, error) {
	claims = slices.Clone(claims)
	for i := range claims {
		claims[i].Team = "all"
	}
	finishes, sides, err := group(claims)
	if err != nil || sides[0].Place != 1 && sides[0].Place != 2 {
		return nil, apperr.Invalid("team_outcome_missing").At("seats")
	}
	for i := range finishes {
		finishes[i].Place, finishes[i].Score = sides[0].Place, sides[0].Score
	}
	return finishes, nil
}

// KeepGaps moves ranked sides down to the places that they claimed, as when others in a race are not listed.
func KeepGaps(finishes []Finish, claims []Claim) {
	claimed, sides := map[int]int{}, map[int]map[int]bool{}
	for i, f := range finishes {
		if claimed[f.Place] = max(claimed[f.Place], claims[i].Place); sides[f.Place] == nil {
			sides[f.Place] = map[int]bool{}
		}
		sides[f.Place][f.Side] = true
	}
	next := 1
	for _, ranked := range slices.Sorted(maps.Keys(claimed)) {
		claimed[ranked] = max(claimed[ranked], next)
		next = claimed[ranked] + len(sides[ranked])
	}
	for i := range finishes {
		finishes[i].Place = claimed[finishes[i].Place]
	}
}

// IsForfeit reports whether any side did not come.
func IsForfeit[S interface{ Finished() Finish }](seats []S) bool {
	return slices.ContainsFunc(seats, func(s S) bool { return s.Finished().Forfeited })
}
