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
)

func pack(seats []Seat) packedSeats {
	packed := binary.AppendVarint(nil, int64(len(seats)))
	for _, s := range seats {
		var flags, points int64
		if s.Score != nil {
			flags, points = hasScore, int64(*s.Score)
		}
		if s.Eliminated {
			flags |= isEliminated
		}
		for _, number := range []int64{flags, points, int64(s.Place), int64(s.Monopolies), int64(len(s.Name)), int64(len(s.Team))} {
			packed = binary.AppendVarint(packed, number)
		}
		packed = append(append(packed, s.Name...), s.Team...)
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
	seats := make([]Seat, number())
	for i := range seats {
		flags, points, place, monopolies, name, team := number(), number(), number(), number(), number(), number()
		seats[i] = Seat{
			Name: rest[:name], Team: rest[name : name+team], Place: int(place), Monopolies: int(monopolies),
			Eliminated: flags&isEliminated != 0,
		}
		if rest = rest[name+team:]; flags&hasScore != 0 {
			seats[i].Score = new(score.Score(points))
		}
	}
	return seats
}
