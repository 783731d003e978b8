// Package propertycard holds the set of property cards that players collect at their
// milestones, and the rule for which one drops.
package propertycard

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Group is three property cards that share a colour.
type Group string

// The groups, in the set's order.
const (
	Backlands   Group = "backlands"
	Coast       Group = "coast"
	Village     Group = "village"
	Festival    Group = "festival"
	Highlands   Group = "highlands"
	Countryside Group = "countryside"
	Forest      Group = "forest"
	Capital     Group = "capital"
)

// Name names the group for people.
func (g Group) Name() i18n.Message { return i18n.M("deed.group." + string(g)) }

// Count is the size of the set.
const Count = 24

// A Card is the title to a made-up place.
type Card struct {
	Number int // from 1 to Count; stored
	Code   string
	Group  Group
}

// Name names the place for people.
func (d Card) Name() i18n.Message { return i18n.M("deed.name." + d.Code) }

var set = [Count]Card{
	{1, "well", Backlands},
	{2, "ranch", Backlands},
	{3, "mesa", Backlands},
	{4, "beach", Coast},
	{5, "cove", Coast},
	{6, "lighthouse", Coast},
	{7, "slope", Village},
	{8, "bandstand", Village},
	{9, "chapel", Village},
	{10, "market", Festival},
	{11, "bonfire", Festival},
	{12, "wheel", Festival},
	{13, "farm", Highlands},
	{14, "railway", Highlands},
	{15, "balloons", Highlands},
	{16, "mill", Countryside},
	{17, "pitch", Countryside},
	{18, "grove", Countryside},
	{19, "creek", Forest},
	{20, "falls", Forest},
	{21, "toucan", Forest},
	{22, "avenue", Capital},
	{23, "bridge", Capital},
	{24, "theatre", Capital},
}

// All lists the set by number.
func All() []Card { return slices.Clone(set[:]) }

// ByNumber finds a property card.
func ByNumber(number int) (Card, bool) {
	if number < 1 || number > Count {
		return Card{}, false
	}
	return set[number-1], true
}

// Drop picks a player's next card with a random roll. Owned has a number for
// each copy that they hold. Only the property cards that they have fewest of can drop,
// so none repeats until the set is complete.
func Drop(owned []int, roll uint64) Card {
	var copies [Count]int
	for _, number := range owned {
		if _, ok := ByNumber(number); ok {
			copies[number-1]++
		}
	}
	fewest := slices.Min(copies[:])
	missing := slices.DeleteFunc(All(), func(d Card) bool { return copies[d.Number-1] > fewest })
	return missing[roll%uint64(len(missing))]
}
