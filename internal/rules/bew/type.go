package bew

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Type decides whom a bew hits hard, and which skills it can be summoned with.
type Type uint8

// The types.
const (
	King Type = iota
	Sword
	Music
	Gear
	Smile
	Goodness
	Book
	Beast
	Roses
	Catalyst
	Mystery
	Star
	Cloud
	Cyber
	Fortune
	Ancient
	Ember
	Tsunami
)

type typeSet uint32

func setOf(members ...Type) (set typeSet) {
	for _, t := range members {
		set |= 1 << t
	}
	return set
}

func (s typeSet) has(t Type) bool { return s&(1<<t) != 0 }

func (s typeSet) list() []Type {
	return slices.DeleteFunc(Types(), func(t Type) bool { return !s.has(t) })
}

var chart = [...]struct {
	code         string
	strong, weak typeSet
}{
	King:     {"RE", setOf(King, Sword, Fortune), setOf(Star, Roses, Goodness)},
	Sword:    {"EP", setOf(Smile, Beast, Mystery), setOf(Gear, Book)},
	Music:    {"MU", setOf(Smile, Goodness), setOf(Book, Ancient, Gear)},
	Gear:     {"EN", setOf(Cloud, Cyber), setOf(Music, Book, Fortune)},
	Smile:    {"SO", setOf(Ancient, Roses), setOf(Sword, Goodness)},
	Goodness: {"BO", setOf(King, Star), setOf(Sword, Smile)},
	Book:     {"LI", setOf(Mystery, Sword), setOf(King, Music)},
	Beast:    {"FE", setOf(Beast, Fortune, Cyber), setOf(Ancient, Cloud, Smile)},
	Roses:    {"RO", setOf(Tsunami, Catalyst, Star), setOf(Gear, Ember)},
	Catalyst: {"CA", setOf(Star, Music, Fortune), setOf(Mystery, Goodness)},
	Mystery:  {"MI", setOf(Catalyst, Ember, Goodness), setOf(Star, Music)},
	Star:     {"ET", setOf(Mystery, Tsunami, Cloud), setOf(Catalyst, Ember)},
	Cloud:    {"NU", setOf(Roses, Music), setOf(Cloud, Tsunami, Cyber)},
	Cyber:    {"CI", setOf(Ancient, Book, Catalyst), setOf(Fortune, Tsunami, Smile)},
	Fortune:  {"FO", setOf(Goodness, Sword), setOf(Fortune, Beast)},
	Ancient:  {"AN", setOf(Smile, Gear), setOf(King, Ancient, Cyber)},
	Ember:    {"BR", setOf(Roses, Book, Gear), setOf(Tsunami, Cloud, Mystery)},
	Tsunami:  {"TS", setOf(Ember, Book), setOf(Beast, Roses, Catalyst)},
}

// Types lists them all.
func Types() []Type { return upTo(King, len(chart)) }

// String is the type's code in an id.
func (t Type) String() string { return chart[t].code }

// MarshalText gives the type's code.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a type's code.
func (t *Type) UnmarshalText(code []byte) (err error) {
	*t, err = decode("type", string(code), Types())
	return err
}

// Name is what players call the type.
func (t Type) Name() i18n.Message { return i18n.M("bew.type." + t.String()) }

// StrongAgainst lists the types that t hits harder.
func (t Type) StrongAgainst() []Type { return chart[t].strong.list() }

// WeakAgainst lists the types that t hits more softly.
func (t Type) WeakAgainst() []Type { return chart[t].weak.list() }

// Edge runs from -2 to 2. Each of the defender's two types adds one if either
// of the attacker's is strong against it, and takes one if either is weak.
func Edge(attacker, defender [2]Type) (edge int) {
	first, second := &chart[attacker[0]], &chart[attacker[1]]
	for _, t := range defender {
		edge += int((first.strong|second.strong)>>t&1) - int((first.weak|second.weak)>>t&1)
	}
	return edge
}
