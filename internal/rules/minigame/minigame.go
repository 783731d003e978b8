// Package minigame holds the rules of the games that cheer a bew up. A seed lays
// out a course, a player answers it with moves, and the score follows from the two.
package minigame

import (
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// A Game is known by its code.
type Game string

// The games.
const (
	// Snack has a bew run under falling food, and away from socks. A move goes to a lane.
	Snack Game = "snack"
	// Boop has a bew and a sock pop out of holes. A move taps one.
	Boop Game = "boop"
	// Dance has a bew show ever longer steps. A move is one step of the answer.
	Dance Game = "dance"
)

// Games lists them all.
func Games() []Game { return []Game{Snack, Boop, Dance} }

// Name is what players call the game.
func (g Game) Name() i18n.Message { return i18n.M("minigame.name." + string(g)) }

// Description says how it is played.
func (g Game) Description() i18n.Message { return i18n.M("minigame.how." + string(g)) }

// The limits of a run.
const (
	MaxMoves = 400
	// MinGap is the least between two moves, in milliseconds. No finger is faster.
	MinGap = 40
	// Lifetime is how long after its start a run can be handed in.
	Lifetime = 10 * time.Minute
)

// A Course is what a player is up against. Times are milliseconds from its start.
type Course struct {
	Game Game `json:"game" enum:"snack,boop,dance" doc:"Which minigame it is."`
	Keys int  `json:"keys" doc:"How many lanes, holes or steps there are. They are numbered from 0."`
	// Length is zero for a game that waits for the player.
	Length int   `json:"length" doc:"How long it lasts, in milliseconds; 0 for the dance, which waits for the player."`
	Cues   []Cue `json:"cues" doc:"What shows up, in order."`
	Best   int   `json:"best" doc:"The perfect score."`
}

// A Cue is something that shows at a key for a time, or one step of a dance.
type Cue struct {
	Key   int  `json:"key" doc:"Which lane, hole or step, from 0."`
	From  int  `json:"from,omitempty" doc:"When it starts to fall, or pops up."`
	Until int  `json:"until,omitempty" doc:"When it lands, or hides."`
	Bad   bool `json:"bad,omitempty" doc:"Whether it costs a point: a sock."`
}

// A Move is a press of a key.
type Move struct {
	At  int `json:"at" doc:"Milliseconds since the run began."`
	Key int `json:"key" doc:"Which lane, hole or step, from 0."`
}

// Course makes the course of a seed.
func (g Game) Course(seed uint64) Course {
	return map[Game]func(*bew.Dice) Course{Snack: snackCourse, Boop: boopCourse, Dance: danceCourse}[g](bew.NewDice(seed))
}

// Score works out what moves earn, or refuses those that nobody could have made
// in the time that has passed.
func (c Course) Score(moves []Move, elapsed time.Duration) (int, error) {
	if err := apperr.CheckRange("moves", len(moves), 0, MaxMoves); err != nil {
		return 0, err
	}
	last := -MinGap
	for i, m := range moves {
		if m.Key < 0 || m.Key >= c.Keys || m.At < last+MinGap || c.Length > 0 && m.At > c.Length {
			return 0, apperr.Invalid("run_impossible").Int("Move", i+1).At("moves")
		}
		last = m.At
	}
	if int64(max(last, c.Length)) > elapsed.Milliseconds() {
		return 0, apperr.Invalid("run_too_soon").At("moves")
	}
	switch c.Game {
	case Snack:
		return max(0, c.scoreSnack(moves)), nil
	case Boop:
		return max(0, c.scoreBoop(moves)), nil
	default:
		return c.scoreDance(moves)
	}
}

// Happiness is what a score gives a bew.
func (c Course) Happiness(score int) int { return bew.MinigameHappiness * score / c.Best }

// add puts a cue on a course that runs by the clock.
func (c *Course) add(cue Cue) {
	c.Cues, c.Length = append(c.Cues, cue), cue.Until+marginMS
	if !cue.Bad {
		c.Best++
	}
}

// marginMS is the quiet before the first cue and after the last.
const marginMS = 600

func (c Cue) points() int {
	if c.Bad {
		return -1
	}
	return 1
}

// other rolls a key that is not the last one.
func other(d *bew.Dice, keys, last int) int { return (last + 1 + d.Roll(keys-1)) % keys }
