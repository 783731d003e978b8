package battle

import (
	"fmt"

	"github.com/placar/placar/internal/platform/i18n"
)

// Log describes a battle: one line for each event, in their order.
func (b Battle) Log() []i18n.Message {
	lines := make([]i18n.Message, 0, len(b.Events))
	var fronts [2]string // a bew that has just fainted can still be spoken of
	for event, scene := range b.Scenes() {
		if event.Kind == Enter {
			fronts[event.Side] = scene.Of(event).Name
		}
		lines = append(lines, b.line(event, scene.Of(event), fronts[1-event.Side]))
	}
	return lines
}

// TeamName is what a side is called, even if its team has no name.
func (b Battle) TeamName(side int) i18n.Message {
	if name := b.Teams[side].Name; name != "" {
		return i18n.M("battle.team_named").With("Name", name)
	}
	return i18n.M("battle.team_numbered").Int("Number", side+1)
}

// Verdict says who won.
func (b Battle) Verdict() i18n.Message {
	if b.Outcome.Winner == Draw {
		return i18n.M("battle.draw")
	}
	return i18n.M("battle.winner").Nest("Team", b.TeamName(b.Outcome.Winner))
}

func (b Battle) line(e Event, about *Figure, foe string) i18n.Message {
	code, amount := e.Kind.String(), int(e.Amount)
	switch {
	case e.Kind == Note:
		code += "." + e.Source.String()
	case amount < 0:
		code, amount = code+"_down", -amount
	}
	line := i18n.M("battle.log."+code).Count(amount).Nest("Team", b.TeamName(int(e.Side))).
		With("Bew", about.Name).With("Foe", foe).Int("Health", about.Health).Int("Full", about.Full)
	if e.Source != NoSource {
		line = line.Nest("Source", e.Source.Name())
	}
	return line
}

// Caption is the few words that an animation shows over the bew, under the name
// of the event's source if it has one. Not every event has any.
func (e Event) Caption() (shout i18n.Message, ok bool) {
	switch e.Kind {
	case Turn, Enter, Play, Note, Mark, Win, Tie:
		return shout, false
	default:
		change := fmt.Sprintf("+%d", e.Amount)
		if e.Amount < 0 {
			change = fmt.Sprintf("−%d", -e.Amount)
		}
		return i18n.M("battle.shout."+e.Kind.String()).Int("Amount", int(e.Amount)).With("Change", change), true
	}
}

// Helps reports whether the event is good for the bew that it is about.
func (e Event) Helps() bool {
	switch e.Kind {
	case Heal, Grow, Dig, Copy:
		return true
	case Attack, Speed, Accuracy:
		return e.Amount > 0
	default:
		return false
	}
}
