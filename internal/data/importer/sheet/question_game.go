package sheet

import (
	"slices"

	"github.com/placar/placar/internal/rules/score"
)

// A Game is the first that an answer would make. It has no sides if the answer is not about who played and won.
type Game struct {
	Line  int
	Sides []Side // the best first
}

// A Side is one player of a game, or a team.
type Side struct {
	Names []string
	Place int
	Score *score.Score
}

// gameOf numbers the places as a result does, so that two winners are followed by a third. Scores decide where the file has none.
func gameOf(row Row, lowestWins bool) Game {
	var sides []Side
	teams := map[string]int{}
	for _, seat := range row.Seats {
		if i, met := teams[seat.Team]; met && seat.Team != "" {
			sides[i].Names = append(sides[i].Names, seat.Name)
		} else {
			teams[seat.Team], sides = len(sides), append(sides, Side{[]string{seat.Name}, seat.Place, seat.Score})
		}
	}
	asWritten := slices.Clone(sides)
	for i, side := range asWritten {
		isAhead := func(other Side) bool {
			if side.Place != 0 {
				return other.Place < side.Place
			}
			return other.Score != nil && *other.Score != *side.Score && (*other.Score < *side.Score) == lowestWins
		}
		sides[i].Place = 1 + count(asWritten, isAhead)
	}
	slices.SortStableFunc(sides, func(a, b Side) int { return a.Place - b.Place })
	return Game{row.Line, sides}
}
