package sheet

import (
	"encoding/binary"

	"github.com/placar/placar/internal/rules/score"
)

// packedSeats are a row's seats as bytes. As structs they would take five times the memory, and a file may have ten million.
type packedSeats string

const (
	hasScore = 1 << iota
	isEliminated
	hasForfeited
)

func pack(seats []Seat) packedSeats {
	var packed []byte
	number := func(n int) { packed = binary.AppendVarint(packed, int64(n)) }
	word := func(s string) { packed = append(binary.AppendVarint(packed, int64(len(s))), s...) }
	number(len(seats))
	for _, s := range seats {
		var flags int
		var points score.Score
		if s.Score != nil {
			flags, points = hasScore, *s.Score
		}
		if s.Eliminated {
			flags |= isEliminated
		}
		if s.Forfeited {
			flags |= hasForfeited
		}
		packed = binary.AppendVarint(packed, int64(points))
		for _, n := range []int{flags, s.Place, s.Monopolies, len(s.Tags)} {
			number(n)
		}
		word(s.Name)
		word(s.Team)
		for name, value := range s.Tags {
			word(name)
			word(value)
		}
	}
	return packedSeats(packed)
}

// Seats gives the row's seats, in the order of the file.
func (r Row) Seats() []Seat {
	rest := string(r.seats)
	number := func() int64 {
		value, size := binary.Varint([]byte(rest[:min(len(rest), binary.MaxVarintLen64)]))
		rest = rest[size:]
		return value
	}
	word := func() (s string) {
		length := number()
		s, rest = rest[:length], rest[length:]
		return s
	}
	seats := make([]Seat, number())
	for i := range seats {
		points, flags, place, monopolies, tags := number(), number(), number(), number(), number()
		seats[i] = Seat{Name: word(), Team: word(), Place: int(place), Monopolies: int(monopolies)}
		seats[i].Eliminated, seats[i].Forfeited = flags&isEliminated != 0, flags&hasForfeited != 0
		if flags&hasScore != 0 {
			seats[i].Score = new(score.Score(points))
		}
		if tags > 0 {
			seats[i].Tags = make(map[string]string, tags)
		}
		for range tags {
			name := word()
			seats[i].Tags[name] = word()
		}
	}
	return seats
}
