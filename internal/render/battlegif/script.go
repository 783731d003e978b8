package battlegif

import (
	"slices"

	"github.com/placar/placar/internal/rules/battle"
)

// A shot is one frame, before it is painted.
type shot struct {
	scene      battle.Scene
	poses      [2]pose
	event      battle.Event
	eventCount int // counts the events
	overlay    overlay
	hundredths int  // of a second, as a GIF counts
	between    bool // it only smooths a movement
}

// A pose moves a bew from its place, towards its foe and up.
type pose struct {
	forward, up int
	look        look
}

// A look is which picture of a bew to use.
type look uint8

const (
	plain look = iota
	wincing
	flashing
	fainted
)

// An overlay is what is shown over the field.
type overlay uint8

const (
	nothing overlay = iota
	versus
	impact
	showCaption
	card
	verdict
	confetti
)

type animator struct {
	shots      []shot
	scene      battle.Scene
	event      battle.Event
	eventCount int
}

// take adds a shot in which the event's bew and its foe hold these poses.
func (d *animator) take(hundredths int, over overlay, subject, foe pose) {
	s := shot{scene: d.scene, event: d.event, eventCount: d.eventCount, overlay: over, hundredths: hundredths}
	s.poses[d.event.Side], s.poses[1-d.event.Side] = subject, foe
	d.shots = append(d.shots, s)
}

func (d *animator) between(hundredths int, over overlay, subject, foe pose) {
	d.take(hundredths, over, subject, foe)
	d.shots[len(d.shots)-1].between = true
}

func script(b battle.Battle) []shot {
	d := animator{scene: b.Opening()}
	d.take(130, versus, pose{}, pose{})
	for event, scene := range b.Scenes() {
		d.event = event
		d.eventCount++
		d.leadIn()
		d.scene = scene.Clone()
		d.follow()
	}
	return d.shots
}

// leadIn shows what comes before the event changes the scene.
func (d *animator) leadIn() {
	var still pose
	switch kind := d.event.Kind; {
	case kind.IsStrike():
		d.between(6, nothing, still, pose{forward: 70, up: 20})
	case kind == battle.Retreat:
		d.take(25, showCaption, pose{forward: -25, up: 8}, still)
		d.between(7, showCaption, pose{forward: -110, up: 16}, still)
	case kind == battle.Faint:
		d.take(45, showCaption, pose{forward: -10, up: -6, look: fainted}, still)
		d.between(7, showCaption, pose{forward: -60, up: 40, look: fainted}, still)
		d.between(7, showCaption, pose{forward: -130, up: 62, look: fainted}, still)
	}
}

func (d *animator) follow() {
	var still pose
	switch d.event.Kind {
	case battle.Turn, battle.Retreat, battle.Faint:
	case battle.Enter:
		d.between(7, nothing, pose{forward: -100, up: 40}, still)
		d.between(7, nothing, pose{forward: -40, up: 26}, still)
		d.take(25, nothing, still, still)
	case battle.Miss:
		d.between(9, showCaption, pose{forward: -42, up: 22}, pose{forward: 150})
		d.take(22, showCaption, still, still)
	case battle.Hit, battle.StrongHit, battle.WeakHit, battle.Critical:
		d.between(9, impact, pose{forward: -16, look: wincing}, pose{forward: 150})
		if d.event.Kind == battle.Critical {
			d.between(14, impact, pose{forward: -38, up: 14, look: flashing}, pose{forward: 150})
		}
		d.take(27, showCaption, still, still)
	case battle.Play:
		d.take(95, card, still, still)
	case battle.Win:
		for range 3 {
			d.between(16, confetti, pose{up: 18}, still)
			d.between(16, verdict, still, still)
		}
		d.take(250, verdict, still, still)
	case battle.Tie:
		d.take(300, verdict, still, still)
	default:
		d.take(26, showCaption, still, still)
	}
}

// cut fits a script into a number of shots, and into MaxSeconds.
func cut(shots []shot, budget int) []shot {
	first, last := shots[0], shots[len(shots)-1]
	middle := slices.Clone(shots[1 : len(shots)-1])
	excess := len(shots) - budget
	for _, spare := range []func(shot) bool{
		func(s shot) bool { return s.between && s.overlay == nothing },
		func(s shot) bool { return s.event.Source != battle.NoSource && s.overlay == showCaption },
		func(s shot) bool { return s.event.Kind.IsStrike() },
		func(shot) bool { return true },
	} {
		before := len(middle)
		middle = thin(middle, excess, spare)
		excess -= before - len(middle)
	}

	// Browsers slow down a frame that is shorter than this.
	const shortest = 2
	room, length := MaxSeconds*100-first.hundredths-last.hundredths-shortest*len(middle), 0
	for _, s := range middle {
		length += s.hundredths - shortest
	}
	if length > room {
		for i := range middle {
			middle[i].hundredths = shortest + (middle[i].hundredths-shortest)*room/length
		}
	}
	return slices.Concat([]shot{first}, middle, []shot{last})
}

// thin drops about excess of the spare shots, evenly, and those of one event together.
func thin(shots []shot, excess int, spare func(shot) bool) []shot {
	spares, owed, beat, dropping := 0, 0, 0, false
	for _, s := range shots {
		if spare(s) {
			spares++
		}
	}
	return slices.DeleteFunc(shots, func(s shot) bool {
		if !spare(s) {
			return false
		}
		if owed += excess; s.eventCount != beat {
			beat, dropping = s.eventCount, owed >= spares
		}
		if dropping {
			owed -= spares
		}
		return dropping
	})
}
