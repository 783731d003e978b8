package rating

import (
	"math"
	"time"
)

// How far from an even chance someone in a queue will be paired: at first, and
// how that grows with each step that they wait.
const (
	firstWindow = 0.10
	windowGrows = 0.05
	WindowStep  = 30 * time.Second
)

// A Waiter is someone in a queue for a game of two.
type Waiter struct {
	Skill
	Waited time.Duration
}

func (w Waiter) window() float64 { return firstWindow + windowGrows*float64(w.Waited/WindowStep) }

// Pair goes through a queue from its front, and pairs each with the most even
// opponent within their window. The window is in chances, so it suits every system.
func (s Settings) Pair(queue []Waiter) (pairs [][2]int) {
	paired := make([]bool, len(queue))
	for i, first := range queue {
		best, least := -1, first.window()
		for j := i + 1; j < len(queue) && !paired[i]; j++ {
			game := Game{Sides: []Side{{Skills: []Skill{first.Skill}}, {Skills: []Skill{queue[j].Skill}}}, Neutral: true}
			if gap := math.Abs(s.Expected(game)[0] - 0.5); !paired[j] && gap < least {
				best, least = j, gap
			}
		}
		if best >= 0 {
			pairs, paired[best] = append(pairs, [2]int{i, best}), true
		}
	}
	return pairs
}
