package bew

import (
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// A Cosmetic shows in a bew's picture and changes no stat. The empty one is none.
type Cosmetic string

// A Slot is where a cosmetic is worn.
type Slot string

// The slots.
const (
	Hat        Slot = "hat"
	Frame      Slot = "frame"
	Background Slot = "background"
)

// Slots lists them all.
func Slots() []Slot { return []Slot{Hat, Frame, Background} }

// Name is what players call the slot.
func (s Slot) Name() i18n.Message { return i18n.M("bew.slot." + string(s)) }

// Cosmetics lists those worn in the slot, the cheapest first.
func (s Slot) Cosmetics() (worn []Cosmetic) {
	for _, c := range cosmetics {
		if c.slot == s {
			worn = append(worn, c.code)
		}
	}
	return worn
}

// Cosmetics lists them all, by slot.
func Cosmetics() (all []Cosmetic) {
	for _, c := range cosmetics {
		all = append(all, c.code)
	}
	return all
}

// FindCosmetic refuses a code that no cosmetic has.
func FindCosmetic(code string) (Cosmetic, error) { return decode("cosmetic", code, Cosmetics()) }

func (c Cosmetic) String() string { return string(c) }

// Name is what players call the cosmetic.
func (c Cosmetic) Name() i18n.Message { return i18n.M("bew.cosmetic." + string(c)) }

// Slot is where the cosmetic is worn.
func (c Cosmetic) Slot() Slot {
	slot, _ := c.terms()
	return slot
}

// Price is what the cosmetic costs.
func (c Cosmetic) Price() money.Amount {
	_, price := c.terms()
	return price
}

func (c Cosmetic) terms() (Slot, money.Amount) {
	for _, known := range cosmetics {
		if known.code == c {
			return known.slot, known.price
		}
	}
	return "", 0
}

// An Outfit is what a bew wears.
type Outfit struct {
	Hat        Cosmetic `json:"hat,omitempty" doc:"The hat that it wears."`
	Frame      Cosmetic `json:"frame,omitempty" doc:"The frame of its picture."`
	Background Cosmetic `json:"background,omitempty" doc:"The background of its picture."`
}

// With puts a cosmetic on, in place of what was in its slot.
func (o Outfit) With(c Cosmetic) Outfit {
	switch c.Slot() {
	case Hat:
		o.Hat = c
	case Frame:
		o.Frame = c
	case Background:
		o.Background = c
	}
	return o
}

// Check refuses a cosmetic that is unknown, or in another's slot.
func (o Outfit) Check() error {
	for i, worn := range []Cosmetic{o.Hat, o.Frame, o.Background} {
		if slot := Slots()[i]; worn != "" && worn.Slot() != slot {
			return apperr.CheckChoice(string(slot), worn, slot.Cosmetics()...)
		}
	}
	return nil
}
