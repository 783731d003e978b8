package sheet

import (
	"slices"
	"strings"
)

// These stand for a place until all of a race's seats are known.
const (
	didNotFinish = -1 - iota
	didNotStart
)

// unplaced has what results sheets write for those who have no place.
var unplaced = map[string]int{
	"dnf": didNotFinish, "ret": didNotFinish, "retired": didNotFinish, "nc": didNotFinish, "dq": didNotFinish, "dsq": didNotFinish,
	"dns": didNotStart, "dnq": didNotStart, "dnp": didNotStart,
}

func isUnplaced(cell string) bool { return unplaced[strings.ToLower(cell)] != 0 }

// placeUnfinished has those who did not finish share the last place, and leaves out those who did not start.
func (r *reader) placeUnfinished(seats []Seat) []Seat {
	last := 0
	for _, seat := range seats {
		last = max(last, seat.Place)
	}
	for i, seat := range seats {
		if seat.Place < 0 {
			r.unplaced++
		}
		if seat.Place == didNotFinish {
			seats[i].Place = last + 1
		}
	}
	return slices.DeleteFunc(seats, func(s Seat) bool { return s.Place == didNotStart })
}
