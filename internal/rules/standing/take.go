package standing

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/rules/match"
)

// Take gives the seats of a result on another board as a board with these rules holds them,
// unless it would refuse a report of them.
func (r Rules) Take(seats []Seat) (taken []Seat, ok bool) {
	if match.IsForfeit(seats) {
		return seats, r.Type.TakesEndings()
	}
	scored := !slices.ContainsFunc(seats, func(s Seat) bool { return s.Score == nil })
	switch {
	case r.Type.Tabled():
		return withoutGaps(seats), scored && match.Sides(seats) == 2 && r.placedByScore(seats)
	case r.Type.Rated():
		return withoutGaps(seats), true
	case r.Type.HasRecord():
		return seats, true
	}
	taken = make([]Seat, len(seats))
	for i, seat := range seats {
		taken[i].Finish = match.Finish{Side: i, Score: seat.Score}
	}
	return taken, scored
}

// withoutGaps places the sides of a race among themselves.
func withoutGaps(seats []Seat) []Seat {
	places := make([]int, match.Sides(seats))
	for _, seat := range seats {
		places[seat.Side] = seat.Place
	}
	slices.Sort(places)
	seats = slices.Clone(seats)
	for i := range seats {
		seats[i].Place = 1 + slices.Index(places, seats[i].Place)
	}
	return seats
}

func (r Rules) placedByScore(seats []Seat) bool {
	return !slices.ContainsFunc(seats, func(s Seat) bool {
		return cmp.Compare(s.Place, seats[0].Place) != match.CompareScores(*s.Score, *seats[0].Score, r.LowestWins)
	})
}
