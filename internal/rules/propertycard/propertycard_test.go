package propertycard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/propertycard"
)

func TestTheSet(t *testing.T) {
	groups, names := map[propertycard.Group]int{}, map[string]bool{}
	for i, d := range propertycard.All() {
		if found, _ := propertycard.ByNumber(i + 1); found != d || d.Number != i+1 {
			t.Errorf("%+v is at %d", d, i+1)
		}
		groups[d.Group]++
		for _, l := range i18n.Languages() {
			name := l.Say(d.Name())
			if name == d.Name().ID || names[name] || l.Say(d.Group.Name()) == d.Group.Name().ID {
				t.Errorf("%+v lacks a name of its own in %s", d, l)
			}
			names[name] = true
		}
	}
	for group, size := range groups {
		if size != 3 {
			t.Errorf("%s has %d deeds", group, size)
		}
	}
	for _, number := range []int{0, propertycard.Count + 1} {
		if _, ok := propertycard.ByNumber(number); ok {
			t.Errorf("found deed %d", number)
		}
	}
}

func TestNoRepeatsUntilTheSetIsComplete(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var owned []int
	for range 5 * propertycard.Count {
		number := propertycard.Drop(owned, random.Uint64()).Number
		if thisSet := owned[len(owned)/propertycard.Count*propertycard.Count:]; slices.Contains(thisSet, number) {
			t.Fatalf("%d dropped again after %v", number, thisSet)
		}
		owned = append(owned, number)
	}
}

func TestEveryMissingCardCanDropAfterAMerge(t *testing.T) {
	owned := []int{1, 1, 1, 2, 99}
	for roll := range propertycard.Count - 2 {
		if got := propertycard.Drop(owned, uint64(roll)).Number; got != roll+3 {
			t.Errorf("roll %d dropped %d", roll, got)
		}
	}
}
