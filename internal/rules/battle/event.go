package battle

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// An Event is one thing that happened. Unless its kind says otherwise it is
// about the bew in Slot of Side, and Health is what that bew has afterwards.
//
// Its JSON is [kind, side, slot, amount, health] or, with a source, one longer.
type Event struct {
	Kind   Kind
	Side   uint8
	Slot   uint8 // its place in Team.Bews, or past the end for a copy
	Source Source
	Amount int32
	Health int32
}

// A Kind is what sort of thing happened.
type Kind uint8

// The kinds of event. A strike is about the bew that it was aimed at.
const (
	Turn  Kind = iota // Amount is its number; about no bew
	Enter             // Amount is the bew's full health
	Retreat
	Miss
	Hit // Amount is the damage, as for the next four
	StrongHit
	WeakHit
	Critical
	Hurt   // by Source
	Heal   // by Amount
	Grow   // full health rose by Amount
	Attack // changed by Amount, as for the next two
	Speed
	Accuracy
	Weaken // until the turn ends
	Mark   // Source is the marker
	Play   // Source is a card of Side
	Note   // Source did what no number shows
	Dig    // up Amount rewbs
	Faint
	Copy // the bew is a new copy of the one in slot Amount
	Win  // by Side, with Amount bews standing; about no bew
	Tie  // about no bew
)

// kindCodes are stored, and so never change.
var kindCodes = []string{
	Turn: "turn", Enter: "enter", Retreat: "retreat", Miss: "miss", Hit: "hit", StrongHit: "strong", WeakHit: "weak",
	Critical: "critical", Hurt: "hurt", Heal: "heal", Grow: "grow", Attack: "attack", Speed: "speed", Accuracy: "accuracy",
	Weaken: "weaken", Mark: "mark", Play: "play", Note: "note", Dig: "dig", Faint: "faint", Copy: "copy", Win: "win", Tie: "tie",
}

func (k Kind) String() string { return kindCodes[k] }

// IsStrike reports whether the other side's bew struck, hit or miss.
func (k Kind) IsStrike() bool { return k >= Miss && k <= Critical }

// MarshalJSON writes the compact form.
func (e Event) MarshalJSON() ([]byte, error) {
	out := fmt.Appendf(nil, `["%s",%d,%d,%d,%d`, e.Kind, e.Side, e.Slot, e.Amount, e.Health)
	if e.Source != NoSource {
		out = strconv.AppendQuote(append(out, ','), e.Source.String())
	}
	return append(out, ']'), nil
}

// UnmarshalJSON reads the compact form.
func (e *Event) UnmarshalJSON(data []byte) error {
	*e = Event{}
	var code, cause string
	fields := []any{&code, &e.Side, &e.Slot, &e.Amount, &e.Health, &cause}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	kind := slices.Index(kindCodes, code)
	source := slices.IndexFunc(sources, func(e *effect) bool { return e.code == cause })
	if kind < 0 || source < 0 || e.Side > 1 || e.Slot >= maxSlots {
		return fmt.Errorf("battle: no such event as %s", data)
	}
	e.Kind, e.Source = Kind(kind), Source(source)
	return nil
}
