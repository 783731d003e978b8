package pickup

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// A Draft is captains picking their sides.
type Draft struct {
	Shape
	// Sizes and Taken are each party's. Taken is its side, from one, or zero until it is picked.
	Sizes, Taken []int
	// Order has a letter for each pick, and repeats. If it is empty, it goes A B B A.
	Order string
}

// CheckOrder gives an order in capitals and without spaces. It refuses one in which a side never picks.
func (s Shape) CheckOrder(typed string) (string, error) {
	order := strings.ToUpper(strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(" ,-", r) }), ""))
	letters := string(slices.Compact(slices.Sorted(slices.Values([]byte(order)))))
	if order != "" && letters != sideLetters[:s.Sides] || len(order) > MaxSides*MaxSideSize {
		return "", apperr.Invalid("pick_order_invalid").With("Letters", sideLetters[:s.Sides]).Int("Limit", MaxSides*MaxSideSize).At("pick_order")
	}
	return order, nil
}

const sideLetters = "ABCDEFGH"

func (d Draft) room() room {
	free := d.emptyRoom()
	for party, side := range d.Taken {
		if side != 0 {
			free[side-1] -= d.Sizes[party]
		}
	}
	return free
}

// Turn is the side that picks next, or zero once all are full. Picking a party takes as many turns as it has players.
func (d Draft) Turn() int {
	order := []byte(d.Order)
	for i := 0; d.Order == "" && i < 2*d.Sides; i++ {
		order = append(order, sideLetters[min(i, 2*d.Sides-1-i)])
	}
	free, turns := d.room(), room{}
	for i := 0; slices.Contains(d.Taken, 0); i++ {
		side := order[i%len(order)] - 'A'
		// The captain has a seat without a turn.
		if turns[side]++; free[side] > 0 && turns[side] >= d.SideSize-free[side] {
			return int(side) + 1
		}
	}
	return 0
}

// May reports whether a side can take a party, and still leave room for all the others.
func (d Draft) May(side, party int) bool {
	free := d.room()
	if free[side-1] -= d.Sizes[party]; d.Taken[party] != 0 || free[side-1] < 0 {
		return false
	}
	var rest []int
	for other, size := range d.Sizes {
		if other != party && d.Taken[other] == 0 {
			rest = append(rest, size)
		}
	}
	_, ok := pack(rest, free)
	return ok
}

// Forced reports whether only one side has room, so that there is nothing left to choose.
func (d Draft) Forced() bool {
	free := d.room()
	return len(slices.DeleteFunc(free[:], func(seats int) bool { return seats == 0 })) == 1
}
