package battle

import "github.com/placar/placar/internal/platform/i18n"

// Log words a battle: one line for each event, in their order.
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
		code += "." + string(e.Source)
	case amount < 0:
		code, amount = code+"_down", -amount
	}
	line := i18n.M("battle.log."+code).Count(amount).Nest("Team", b.TeamName(int(e.Side))).
		With("Bew", about.Name).With("Foe", foe).Int("Health", about.Health).Int("Full", about.Full)
	if e.Source != "" {
		line = line.Nest("Source", e.Source.Name())
	}
	return line
}
