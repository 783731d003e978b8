package casualgame

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// What a shop holds: its bews, then its items.
const (
	ShopBews  = 4
	ShopItems = 2
)

// An Offer is a bew or an item, or neither once it is bought.
type Offer struct {
	Bew  bew.ID      `json:"bew,omitzero"`
	Item battle.Card `json:"item,omitempty"`
	// Frozen keeps it through rerolls and into the next round.
	Frozen bool `json:"frozen,omitempty"`
}

// Sold reports whether the offer is gone.
func (o Offer) Sold() bool { return o == Offer{} }

// A Shop is a seat's own.
type Shop [ShopBews + ShopItems]Offer

// Ranks is the range of the bews on offer in a round. Every mode goes through the same
// ranks: short and teams tables, which end in about half the rounds, in longer steps.
func (m Mode) Ranks(round int) (least, most int) {
	const first, climb, spread = 2, 7, 2
	steps := Short.Rounds() - 1
	if m == Standard {
		steps = Standard.Rounds() - 1
	}
	least = first + climb*min(round-1, steps)/steps
	return least, least + spread
}

// restock replaces all that is not frozen.
func (t *Table) restock(seat int) {
	s := &t.Seats[seat]
	d := t.dice(forShop, seat, s.Rerolls)
	least, most := t.Mode.Ranks(t.Round)
	items := battle.Item.Cards()
	for i := range s.Shop {
		switch {
		case s.Shop[i].Frozen:
		case i < ShopBews:
			s.Shop[i] = Offer{Bew: t.Twist.offer(d, least+d.Roll(most-least+1))}
		default:
			// Never one that is on offer, or just was.
			items = slices.DeleteFunc(items, func(item battle.Card) bool {
				return slices.ContainsFunc(s.Shop[:], func(o Offer) bool { return o.Item == item })
			})
			s.Shop[i] = Offer{Item: bew.Pick(d, items)}
		}
	}
}

// With is the team after buying an offer for a place, which is from one. A bew
// merges into one of its race there, or else pushes the rest back. With place zero a
// bew goes last, or merges if there is no room, and an item goes to the first bew without one.
func (t Team) With(o Offer, place int) (Team, error) {
	if err := apperr.CheckRange("to", place, 0, TeamSize); err != nil {
		return nil, err
	}
	if o.Item != "" {
		return t.holding(o.Item, place)
	}
	team, recruit := slices.Clone(t), Recruit(o.Bew)
	if place == 0 && len(t) == TeamSize {
		place = t.Twin(o.Bew)
	}
	i := min(cmp.Or(place, TeamSize)-1, len(t))
	switch {
	case place > 0 && i < len(t) && t[i].ID.Race == o.Bew.Race:
		team[i] = t[i].merged(recruit)
		return team, t[i].CheckMerge(recruit)
	case len(t) == TeamSize:
		return nil, apperr.Conflict("table_team_full").Int("Limit", TeamSize)
	default:
		return slices.Insert(team, i, recruit), nil
	}
}

func (t Team) holding(item battle.Card, place int) (Team, error) {
	if place == 0 {
		place = 1 + slices.IndexFunc(t, func(u Unit) bool { return u.Item == "" })
	}
	if place == 0 || place > len(t) {
		return nil, apperr.Conflict("table_no_holder")
	}
	team := slices.Clone(t)
	team[place-1].Item = item
	return team, nil
}
