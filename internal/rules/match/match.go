// Package match works out the sides and places of a result, and who won it.
package match

import (
	"cmp"
	"fmt"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
)

// An Outcome is how a result went for one seat.
type Outcome string

// The outcomes. A seat on a board without places has none.
const (
	Won   Outcome = "won"
	Drawn Outcome = "drawn"
	Lost  Outcome = "lost"
)

// Decide is the one place that says who won: every side placed first, provided
// that some side is placed lower. Last is the lowest place in the result.
func Decide(place, last int) Outcome {
	switch {
	case place == 0:
		return ""
	case last == 1:
		return Drawn
	case place == 1:
		return Won
	default:
		return Lost
	}
}

// A Claim is what a report says of one seat. Seats with the same team are one
// side, and one of them may speak for it.
type Claim struct {
	Team  string
	Place int // zero if not given
	Score *score.Score
	// Forfeited says that the side did not come.
	Forfeited bool
}

// A Finish is how one seat ended.
type Finish struct {
	// Side numbers the sides from zero, as they first appear.
	Side int
	// Place is from one. Tied sides share the better place: 1, 2, 2, 4.
	Place     int
	Score     *score.Score
	Forfeited bool
}

// Last is the lowest place among seats. A side that plays alone has the game to beat, which is then second.
func Last[S interface{ Finished() Finish }](seats []S) (last int) {
	for _, seat := range seats {
		last = max(last, seat.Finished().Place)
	}
	if last == 1 && Sides(seats) == 1 {
		return 2
	}
	return last
}

// Sides counts the sides among seats.
func Sides[S interface{ Finished() Finish }](seats []S) (sides int) {
	for _, seat := range seats {
		sides = max(sides, seat.Finished().Side+1)
	}
	return sides
}

// Finished lets Last and Sides take any type that embeds a Finish.
func (f Finish) Finished() Finish { return f }

// Rank places the sides: by their places if every side has one, or else by
// their scores, highest first unless the lowest wins.
func Rank(claims []Claim, lowestWins bool) ([]Finish, error) {
	finishes, sides, err := group(claims)
	if err != nil {
		return nil, err
	}
	if len(sides) < 2 {
		return nil, apperr.Invalid("one_side_only").At("seats")
	}
	compare, err := ordering(sides, lowestWins)
	if err != nil {
		return nil, err
	}
	for i := range finishes {
		own := sides[finishes[i].Side]
		finishes[i].Place, finishes[i].Score = 1, own.Score
		for _, other := range sides {
			if compare(other, own) < 0 {
				finishes[i].Place++
			}
		}
	}
	return finishes, nil
}

func group(claims []Claim) (finishes []Finish, sides []Claim, err error) {
	finishes = make([]Finish, len(claims))
	for i, claim := range claims {
		n := 0
		for n < len(sides) && (claim.Team == "" || sides[n].Team != claim.Team) {
			n++
		}
		if n == len(sides) {
			sides = append(sides, claim)
		}
		side := &sides[n]
		side.Place, side.Score = cmp.Or(side.Place, claim.Place), cmp.Or(side.Score, claim.Score)
		side.Forfeited = side.Forfeited || claim.Forfeited
		if claim.Place != 0 && claim.Place != side.Place || claim.Score != nil && *claim.Score != *side.Score {
			return nil, nil, apperr.Invalid("teammates_differ").With("Team", claim.Team).At(fmt.Sprintf("seats[%d]", i))
		}
		finishes[i].Side = n
	}
	return finishes, sides, nil
}

func ordering(sides []Claim, lowestWins bool) (func(a, b Claim) int, error) {
	placed, scored := 0, 0
	for _, side := range sides {
		if side.Place != 0 {
			placed++
		}
		if side.Score != nil {
			scored++
		}
	}
	switch {
	case placed == len(sides):
		return func(a, b Claim) int { return cmp.Compare(a.Place, b.Place) }, nil
	case placed == 0 && scored == len(sides):
		return func(a, b Claim) int { return CompareScores(*a.Score, *b.Score, lowestWins) }, nil
	default:
		return nil, apperr.Invalid("place_or_score_missing").At("seats")
	}
}

// CompareScores puts the better score first.
func CompareScores(a, b score.Score, lowestWins bool) int {
	if lowestWins {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

// Contradicted reports whether a side has a better score than one placed above it,
// or than one with which it shares first place. Equal scores allow any places,
// since a game may have a tie-break.
func Contradicted[S interface{ Finished() Finish }](seats []S, lowestWins bool) bool {
	for _, seat := range seats {
		for _, other := range seats {
			a, b := seat.Finished(), other.Finished()
			better := a.Score != nil && b.Score != nil && CompareScores(*a.Score, *b.Score, lowestWins) < 0
			if better && (a.Place > b.Place || b.Place == 1) {
				return true
			}
		}
	}
	return false
}
