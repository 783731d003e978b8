package pickup

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/rules/rating"
)

// How far from an even chance someone is matched at first, and how that grows with each step that they wait.
const (
	firstWindow = 0.10
	windowGrows = 0.05
	WindowStep  = 30 * time.Second
)

// maxTries bounds the search for parties that fill the sides exactly.
const maxTries = 2000

// Choose gives the indexes of the earliest parties that fill a game, or nothing if none do.
func (s Shape) Choose(waiting []Party) []int {
	tries := maxTries
	return s.choose(sizesOf(waiting), &tries, false)
}

// choose tries each party in before it tries it out. With needsFirst, it gives up if the first cannot play.
func (s Shape) choose(sizes []int, tries *int, needsFirst bool) (chosen []int) {
	left := make([]int, len(sizes)+1)
	for i, size := range slices.Backward(sizes) {
		left[i] = left[i+1] + size
	}
	var taken []int
	var fill func(from, missing int) bool
	fill = func(from, missing int) bool {
		// A later party of a size that has failed here would fail too.
		var failed [MaxSideSize + 1]bool
		for i := from; missing > 0 && left[i] >= missing && *tries > 0 && (i == 0 || from > 0 || !needsFirst); i++ {
			if sizes[i] > missing || failed[sizes[i]] {
				continue
			}
			chosen, taken = append(chosen, i), append(taken, sizes[i])
			if fits(sizes[i], taken, s) && fill(i+1, missing-sizes[i]) {
				return true
			}
			chosen, taken, failed[sizes[i]] = chosen[:len(chosen)-1], taken[:len(taken)-1], true
			*tries--
		}
		return missing == 0
	}
	if !fill(0, s.Players()) {
		return nil
	}
	return chosen
}

// fits reports whether there is room for some parties, now that one of a size has joined them. One player fits in any gap.
func fits(added int, sizes []int, s Shape) bool {
	if added == 1 {
		return true
	}
	_, ok := pack(sizes, s.emptyRoom())
	return ok
}

// ChooseClosest is Choose for the earliest party that has enough others within its window, and the closest of those.
// The window is in chances, so it suits every rating system.
func (s Shape) ChooseClosest(system rating.Settings, waiting []Party) []int {
	tries, gaps := maxTries, make([]float64, len(waiting))
	alone := func(p Party) []rating.Skill {
		return []rating.Skill{{Rating: p.mean(), Deviation: p.Skills[0].Deviation}}
	}
	for first, p := range waiting {
		near, window := []int{first}, firstWindow+windowGrows*float64(p.Waited/WindowStep)
		for i := first + 1; i < len(waiting); i++ {
			if gaps[i] = math.Abs(Chances(system, alone(p), alone(waiting[i]))[0] - 0.5); gaps[i] < window {
				near = append(near, i)
			}
		}
		slices.SortStableFunc(near[1:], func(a, b int) int { return cmp.Compare(gaps[a], gaps[b]) })
		sizes := make([]int, len(near))
		for i, party := range near {
			sizes[i] = len(waiting[party].Skills)
		}
		if chosen := s.choose(sizes, &tries, true); chosen != nil {
			for i := range chosen {
				chosen[i] = near[chosen[i]]
			}
			return chosen
		}
	}
	return nil
}
