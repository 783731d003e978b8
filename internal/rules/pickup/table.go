package pickup

import (
	"math"
	"slices"

	"github.com/placar/placar/internal/rules/rating"
)

// What counts against a game at a table. One unit is as bad as two opponents meeting again.
const (
	costOfPartnersAgain = 0.5
	costOfCertainty     = 0.8  // of a game that one side is sure to win
	costOfPassingOver   = 0.12 // for each place that a player is from the front
	// lookAhead is how many of those who wait are considered.
	lookAhead = 9
)

// A Room is people at a club who wait for a table, the longest waiting first.
type Room struct {
	System rating.Settings
	Skills []rating.Skill
	// Opposed and Partnered count the games of two of them tonight, by their indexes, each way round.
	Opposed, Partnered map[[2]int]int
}

// Propose gives the two sides, of one or two, for each of some tables while there are people left. The
// one who has waited longest always plays, with those who best combine a long wait, even chances and new faces.
func (r Room) Propose(tables, sideSize int) (games [][2][]int) {
	waiting := make([]int, len(r.Skills))
	for i := range waiting {
		waiting[i] = i
	}
	for len(games) < tables && len(waiting) >= 2*sideSize {
		front, least := waiting[:min(len(waiting), lookAhead)], math.Inf(1)
		var best []int
		var seat func(seated []int, passedOver int)
		seat = func(seated []int, passedOver int) {
			if len(seated) == 2*sideSize {
				if cost := r.cost(seated[:sideSize], seated[sideSize:]) + costOfPassingOver*float64(passedOver); cost < least {
					best, least = slices.Clone(seated), cost
				}
				return
			}
			for place, next := range front {
				if !slices.Contains(seated, next) {
					seat(append(seated, next), passedOver+place)
				}
			}
		}
		seat([]int{front[0]}, 0)
		games = append(games, [2][]int{best[:sideSize], best[sideSize:]})
		waiting = slices.DeleteFunc(waiting, func(i int) bool { return slices.Contains(best, i) })
	}
	return games
}

func (r Room) cost(first, second []int) (cost float64) {
	var skills [2][]rating.Skill
	for side, players := range [][]int{first, second} {
		for _, i := range players {
			skills[side] = append(skills[side], r.Skills[i])
		}
		cost += costOfPartnersAgain * float64(r.Partnered[[2]int{players[0], players[len(players)-1]}])
	}
	for _, i := range first {
		for _, j := range second {
			cost += float64(r.Opposed[[2]int{i, j}]) / float64(len(first))
		}
	}
	return cost + costOfCertainty*2*math.Abs(Chances(r.System, skills[:]...)[0]-0.5)
}
