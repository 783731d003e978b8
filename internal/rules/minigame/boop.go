package minigame

import (
	"slices"

	"github.com/placar/placar/internal/rules/bew"
)

// Heads pop up ever more briefly.
const (
	boopHoles = 6
	boopCues  = 20
)

func boopCourse(d *bew.Dice) Course {
	c := Course{Game: Boop, Keys: boopHoles}
	hole, from := 0, marginMS
	for i := range boopCues {
		hole = other(d, boopHoles, hole)
		c.add(Cue{Key: hole, From: from, Until: from + 1200 - 22*i, Bad: i > 1 && d.Roll(4) == 0})
		from += 950 - 20*i
	}
	return c
}

// scoreBoop counts each head once. An empty hole costs a point too, or drumming on all of them would win.
func (c Course) scoreBoop(moves []Move) (score int) {
	up := slices.Clone(c.Cues)
	for _, m := range moves {
		hit := slices.IndexFunc(up, func(cue Cue) bool { return cue.Key == m.Key && cue.From <= m.At && m.At <= cue.Until })
		if hit < 0 {
			score--
			continue
		}
		score += up[hit].points()
		up = slices.Delete(up, hit, hit+1)
	}
	return score
}
