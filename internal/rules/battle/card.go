package battle

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bew"
)

// A Card is known by its code, which never changes. The empty one is none.
type Card string

// A CardKind is where in a team a card goes.
type CardKind string

// The kinds of card.
const (
	Response CardKind = "response" // answers something, once a battle
	Map      CardKind = "map"      // acts at each turn's start
	Item     CardKind = "item"     // helps its holder
)

// CardKinds lists them all.
func CardKinds() []CardKind { return []CardKind{Response, Map, Item} }

// Name is what players call the kind.
func (k CardKind) Name() i18n.Message { return i18n.M("battle.kind." + string(k)) }

// Description says how cards of the kind are used.
func (k CardKind) Description() i18n.Message {
	return i18n.M("battle.kind_does."+string(k)).Int("Max", MaxResponses)
}

// Cards lists those of the kind.
func (k CardKind) Cards() []Card {
	return slices.DeleteFunc(Cards(), func(c Card) bool { return c.Kind() != k })
}

type printedCard struct {
	kind   CardKind
	effect *effect
}

var deck, printed = func() ([]Card, map[Card]printedCard) {
	var order []Card
	byCode := map[Card]printedCard{}
	for i, effects := range [][]*effect{responses, maps, items} {
		for _, e := range effects {
			order = append(order, Card(e.code))
			byCode[Card(e.code)] = printedCard{CardKinds()[i], e.ready()}
		}
	}
	return order, byCode
}()

// Cards lists them all, by kind.
func Cards() []Card { return slices.Clone(deck) }

// FindCard refuses a code that no card has.
func FindCard(code string) (Card, error) {
	if Card(code).Kind() == "" {
		return "", apperr.Invalid("card_unknown").With("Code", text.Quote(code))
	}
	return Card(code), nil
}

// Kind is the card's, or "" if there is no such card.
func (c Card) Kind() CardKind { return printed[c].kind }

// CheckKind refuses a card that is unknown, or of another kind.
func (c Card) CheckKind(want CardKind) error {
	if c.Kind() == want {
		return nil
	}
	if _, err := FindCard(string(c)); err != nil {
		return err
	}
	return apperr.Invalid("card_kind").Nest("Card", c.Name()).Nest("Kind", c.Kind().Name()).Nest("Want", want.Name())
}

// Name is what players call the card.
func (c Card) Name() i18n.Message { return i18n.M("battle.name." + string(c)) }

// Description says what the card does, in the numbers that the engine uses.
func (c Card) Description() i18n.Message {
	if card, ok := printed[c]; ok {
		return card.effect.description()
	}
	return c.Name()
}

// OpenPack draws a pack's cards. Each is as likely as any other, and may repeat.
func OpenPack(d *bew.Dice) []Card {
	pack := make([]Card, bew.PackCards)
	for i := range pack {
		pack[i] = bew.Pick(d, deck)
	}
	return pack
}
