package minigame_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
)

// perfect plays a course as a person could: a quarter of a second after each cue shows.
func perfect(c minigame.Course) (moves []minigame.Move) {
	if c.Game == minigame.Dance {
		for round := 2; round <= len(c.Cues); round++ {
			for _, cue := range c.Cues[:round] {
				moves = append(moves, minigame.Move{At: 250 * len(moves), Key: cue.Key})
			}
		}
		return moves
	}
	for _, cue := range c.Cues {
		switch {
		case c.Game == minigame.Boop && !cue.Bad:
			moves = append(moves, minigame.Move{At: cue.From + 250, Key: cue.Key})
		case c.Game == minigame.Snack && cue.Bad:
			moves = append(moves, minigame.Move{At: cue.Until - 250, Key: (cue.Key + 1) % c.Keys})
		case c.Game == minigame.Snack:
			moves = append(moves, minigame.Move{At: cue.Until - 250, Key: cue.Key})
		}
	}
	return moves
}

func TestEveryCourseIsShortCanBeWonAndIsNotWonByDoingNothing(t *testing.T) {
	for _, game := range minigame.Games() {
		for seed := range uint64(500) {
			c := game.Course(seed)
			best, err := c.Score(perfect(c), 20*time.Second)
			idle, _ := c.Score(nil, time.Minute)
			if err != nil || c.Happiness(best) != bew.MinigameHappiness || idle > c.Best/2 {
				t.Fatalf("%s, seed %d: perfect play scores %d of %d, and none %d: %v", game, seed, best, c.Best, idle, err)
			}
		}
	}
}

func TestDrummingOnEveryHoleScoresNothing(t *testing.T) {
	c := minigame.Boop.Course(1)
	var moves []minigame.Move
	for at := 0; at < c.Length; at += 100 {
		moves = append(moves, minigame.Move{At: at, Key: len(moves) % c.Keys})
	}
	if score, err := c.Score(moves, time.Minute); score != 0 || err != nil {
		t.Errorf("scored %d: %v", score, err)
	}
}

func TestImpossibleRunsAreRefusedByName(t *testing.T) {
	snack, dance := minigame.Snack.Course(1), minigame.Dance.Course(1)
	for name, test := range map[string]struct {
		course  minigame.Course
		moves   []minigame.Move
		elapsed time.Duration
		code    string
	}{
		"no such lane":          {snack, []minigame.Move{{Key: 3}}, time.Minute, "run_impossible"},
		"before the start":      {snack, []minigame.Move{{At: -1}}, time.Minute, "run_impossible"},
		"after the end":         {snack, []minigame.Move{{At: snack.Length + 1}}, time.Minute, "run_impossible"},
		"faster than a finger":  {snack, []minigame.Move{{At: 100}, {At: 101}}, time.Minute, "run_impossible"},
		"faster than the clock": {snack, nil, time.Second, "run_too_soon"},
		"too many":              {snack, make([]minigame.Move, minigame.MaxMoves+1), time.Minute, "out_of_range"},
		"on after a wrong step": {dance, []minigame.Move{{Key: dance.Cues[1].Key}, {At: 500}}, time.Minute, "run_impossible"},
	} {
		if _, err := test.course.Score(test.moves, test.elapsed); apperr.Code(err) != test.code {
			t.Errorf("%s: %v", name, err)
		}
	}
}
