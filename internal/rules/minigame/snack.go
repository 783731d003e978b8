package minigame

import "github.com/placar/placar/internal/rules/bew"

// Snacks fall ever faster. The bew starts in the middle lane.
const (
	snackLanes = 3
	snackCues  = 20
)

func snackCourse(d *bew.Dice) Course {
	c := Course{Game: Snack, Keys: snackLanes}
	lane, lands := snackLanes/2, marginMS+1100
	for i := range snackCues {
		lands += 900 - 20*i
		// A sock falls where the last snack left the bew, so that it must be dodged.
		sock := i%4 == 3
		if !sock {
			lane = other(d, snackLanes, lane)
		}
		c.add(Cue{Key: lane, From: lands - (2000 - 40*i), Until: lands, Bad: sock})
	}
	return c
}

func (c Course) scoreSnack(moves []Move) (score int) {
	lane := snackLanes / 2
	for _, cue := range c.Cues {
		for len(moves) > 0 && moves[0].At <= cue.Until {
			lane, moves = moves[0].Key, moves[1:]
		}
		if lane == cue.Key {
			score += cue.points()
		}
	}
	return score
}
