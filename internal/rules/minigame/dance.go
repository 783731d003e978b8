package minigame

import (
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
)

// Each round repeats the dance so far with one more step, from two to all of them.
const (
	danceKeys  = 4
	danceSteps = 6
	firstRound = 2
)

func danceCourse(d *bew.Dice) Course {
	c := Course{Game: Dance, Keys: danceKeys}
	step := d.Roll(danceKeys)
	for range danceSteps {
		step = other(d, danceKeys, step)
		c.Cues = append(c.Cues, Cue{Key: step})
	}
	c.Best = len(c.Routine())
	return c
}

// Round is the steps of the round that a dancer is in after some right ones, and how many of those they have made.
func (c Course) Round(made int) (steps []Cue, done int) {
	round := firstRound
	for ; made >= round && round < len(c.Cues); round++ {
		made -= round
	}
	return c.Cues[:round], made
}

// Routine is every step of every round of a dance.
func (c Course) Routine() (steps []Cue) {
	for round := firstRound; round <= len(c.Cues); round++ {
		steps = append(steps, c.Cues[:round]...)
	}
	return steps
}

// scoreDance counts the steps before the first wrong one, which ends the game.
func (c Course) scoreDance(moves []Move) (score int, err error) {
	steps := c.Routine()
	for score < min(len(moves), len(steps)) && moves[score].Key == steps[score].Key {
		score++
	}
	if made := min(score+1, len(steps)); len(moves) > made {
		return 0, apperr.Invalid("run_impossible").Int("Move", made+1).At("moves")
	}
	return score, nil
}
