package battle

import (
	"iter"
	"slices"
)

// A Scene is how a battle looks after some of its events. It knows no rules, so
// a battle of any version shows as it was fought.
type Scene struct {
	Turn  int
	Sides [2]SceneSide
}

// A SceneSide is one side of a scene.
type SceneSide struct {
	Bews   []Figure // by slot
	Active int      // the slot on the field, or -1
}

// A Figure is one bew of a scene. Its health is known once it has entered.
type Figure struct {
	Fighter
	Health, Full int
	Marker       Source
	Fainted      bool
	Copy         bool
}

// Of is the bew that an event is about.
func (s *Scene) Of(e Event) *Figure { return &s.Sides[e.Side].Bews[e.Slot] }

// Front is a side's bew on the field, or nil.
func (s *Scene) Front(side int) *Figure {
	if corner := &s.Sides[side]; corner.Active >= 0 {
		return &corner.Bews[corner.Active]
	}
	return nil
}

// Clone keeps a scene from changing with the events that follow.
func (s *Scene) Clone() Scene {
	clone := *s
	for i := range clone.Sides {
		clone.Sides[i].Bews = slices.Clone(s.Sides[i].Bews)
	}
	return clone
}

// Opening is the scene before any event.
func (b Battle) Opening() Scene {
	var scene Scene
	for i, team := range b.Teams {
		scene.Sides[i].Active = -1
		for _, fighter := range team.Bews {
			fighter.Name = fighter.DisplayName()
			scene.Sides[i].Bews = append(scene.Sides[i].Bews, Figure{Fighter: fighter})
		}
	}
	return scene
}

// Scenes yields each event with the scene that it leaves, which is reused.
func (b Battle) Scenes() iter.Seq2[Event, *Scene] {
	return func(yield func(Event, *Scene) bool) {
		scene := b.Opening()
		for _, event := range b.Events {
			if event.Kind == Win {
				event = scene.showWinner(event)
			}
			if scene.apply(event); !yield(event, &scene) {
				return
			}
		}
	}
}

// showWinner makes a win about the bew on the winner's field, and brings one on if the last turn emptied it.
func (s *Scene) showWinner(win Event) Event {
	corner := &s.Sides[win.Side]
	if corner.Active < 0 {
		corner.Active = slices.IndexFunc(corner.Bews, func(f Figure) bool { return !f.Fainted })
	}
	front := &corner.Bews[corner.Active]
	if front.Full == 0 { // it never entered
		front.Full = front.Stats().Resistance
		front.Health = front.Full
	}
	win.Slot, win.Health = uint8(corner.Active), int32(front.Health)
	return win
}

func (s *Scene) apply(e Event) {
	corner := &s.Sides[e.Side]
	switch e.Kind {
	case Turn:
		s.Turn = int(e.Amount)
		return
	case Win, Tie:
		return
	case Copy:
		twin := Figure{Fighter: corner.Bews[e.Amount].Fighter, Full: int(e.Health), Copy: true}
		twin.Item = ""
		corner.Bews = append(corner.Bews, twin)
	case Enter:
		corner.Active, s.Of(e).Full = int(e.Slot), int(e.Amount)
	case Grow:
		s.Of(e).Full += int(e.Amount)
	case Mark:
		s.Of(e).Marker = e.Source
	case Retreat, Faint:
		corner.Active, s.Of(e).Marker, s.Of(e).Fainted = -1, NoSource, e.Kind == Faint
	default:
	}
	s.Of(e).Health = int(e.Health)
}
