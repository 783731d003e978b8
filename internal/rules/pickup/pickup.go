// Package pickup makes games of people who want to play: who plays, on which side, and what they agree the result was.
package pickup

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/rules/rating"
)

// The limits of a game.
const (
	MaxSides    = 8
	MaxSideSize = 16
)

// A Shape is how many sides a game has, and how many players each.
type Shape struct{ Sides, SideSize int }

// Players is how many a game takes.
func (s Shape) Players() int { return s.Sides * s.SideSize }

// A Party is one player, or friends who stay on one side.
type Party struct {
	Skills []rating.Skill
	Waited time.Duration
}

func (p Party) total() (sum float64) {
	for _, skill := range p.Skills {
		sum += skill.Rating
	}
	return sum
}

func (p Party) mean() float64 { return p.total() / float64(len(p.Skills)) }

func sizesOf(parties []Party) []int {
	sizes := make([]int, len(parties))
	for i, p := range parties {
		sizes[i] = len(p.Skills)
	}
	return sizes
}

// room is how many seats of each side are free.
type room [MaxSides]int

func (s Shape) emptyRoom() (r room) {
	for side := range s.Sides {
		r[side] = s.SideSize
	}
	return r
}

// pack gives each party a side, from zero, in which there is room for it. The largest go first, each to the emptiest that works.
func pack(sizes []int, free room) (sides []int, ok bool) {
	order, sides, failed := make([]int, len(sizes)), make([]int, len(sizes)), map[room]bool{}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	var place func(rest []int) bool
	place = func(rest []int) bool {
		sorted := free
		if slices.Sort(sorted[:]); len(rest) == 0 || failed[sorted] {
			return len(rest) == 0
		}
		size := sizes[rest[0]]
		for i := MaxSides - 1; i >= 0 && sorted[i] >= size; i-- {
			side := slices.Index(free[:], sorted[i])
			free[side] -= size
			if sides[rest[0]] = side; place(rest[1:]) {
				return true
			}
			free[side] += size
		}
		failed[sorted] = true
		return false
	}
	return sides, place(order)
}

// Deal gives a side, from zero, to each of the parties of a game, with no regard to their skill.
func (s Shape) Deal(parties []Party) []int {
	sides, _ := pack(sizesOf(parties), s.emptyRoom())
	return sides
}

// Chances gives each side's expected score on neutral ground.
func Chances(system rating.Settings, sides ...[]rating.Skill) []float64 {
	game := rating.Game{Neutral: true}
	for _, skills := range sides {
		game.Sides = append(game.Sides, rating.Side{Skills: skills})
	}
	return system.Expected(game)
}
