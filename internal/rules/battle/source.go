package battle

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// A Source is the skill, card or marker that caused an event. It is stored by
// its code. In memory it is a number, so that events hold no pointers: tracing
// them was a third of a battle's time.
type Source uint8

// The sources that have names here: none, and the markers. A bew holds one
// marker at a time, until it retreats.
const (
	NoSource Source = iota
	Love
	Poison
	Fear
)

// sources numbers every effect that events can name.
var sources = func() []*effect {
	all := []*effect{NoSource: {}, Love: love, Poison: poison, Fear: fear}
	for _, skill := range bew.AllSkills() {
		all = append(all, skills[skill])
	}
	all = slices.Concat(all, responses, maps, items)
	for number, e := range all {
		e.source = Source(number)
	}
	return all
}()

// Markers lists them all.
func Markers() []Source { return []Source{Love, Poison, Fear} }

// String is the code of the skill, card or marker.
func (s Source) String() string { return sources[s].code }

// Card is the source of a Play event, as a card.
func (s Source) Card() Card { return Card(s.String()) }

// Name is what players call the source.
func (s Source) Name() i18n.Message {
	for skill, e := range skills {
		if e.source == s {
			return skill.Name()
		}
	}
	return i18n.M("battle.name." + s.String())
}

// Description says what the source does.
func (s Source) Description() i18n.Message { return sources[s].description() }
