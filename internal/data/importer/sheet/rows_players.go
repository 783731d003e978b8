package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// seatColumns are where a row has one player's name, score and place. Any may be noColumn.
type seatColumns struct {
	player, score, place *column
	// name is the player's, where the header has it.
	name string
	// isList says that a cell may have several players.
	isList bool
}

// listedSeats gives each column of players its score and place, in order.
func (r *reader) listedSeats() (all []seatColumns) {
	nth := func(f field.Field, n int) *column { return firstOf(r.columns[f][min(n, len(r.columns[f])):]) }
	players := r.columns[field.Player]
	for n, c := range players {
		all = append(all, seatColumns{player: c, score: nth(field.Score, n), place: nth(field.Place, n), isList: len(players) == 1})
	}
	if inRow, _ := firstOf(players).lists(r.of(field.Winner)); len(players) == 1 && !inRow { // the list is of the others
		all = slices.Insert(all, 0, seatColumns{player: r.of(field.Winner), score: noColumn, place: noColumn, isList: true})
	}
	return all
}

// headedSeats has a player for each name in the header.
func (r *reader) headedSeats() (all []seatColumns) {
	for _, c := range r.ownScores() {
		all = append(all, seatColumns{player: noColumn, score: c, place: noColumn, name: playerOf(c, scoreHeader)})
	}
	for _, c := range r.columns[field.Place] {
		name := playerOf(c, placeHeader)
		if i := slices.IndexFunc(all, func(other seatColumns) bool { return text.Key(other.name) == text.Key(name) }); i >= 0 {
			all[i].place = c
		} else {
			all = append(all, seatColumns{player: noColumn, score: noColumn, place: c, name: name})
		}
	}
	return all
}

// readPlayersInRow reads a row that has all of a game's players. Each has a score or a place, or one is named the winner,
// or they stand in the order in which they finished.
func (r *reader) readPlayersInRow() {
	all := r.listedSeats()
	if all == nil {
		all = r.headedSeats()
	}
	for range r.lines() {
		var seats []Seat
		for _, c := range all {
			seats = r.appendSeats(seats, c)
		}
		seats = r.placeUnfinished(seats)
		r.readNamedWinners(seats)
		switch {
		case every(seats, Seat.isOpen):
			seats = nil
		case slices.ContainsFunc(seats, Seat.isOpen):
			r.refuse(noColumn, apperr.Invalid("sheet_score_missing"))
		}
		r.add(seats, Ending{})
	}
}

// appendSeats adds none for a player who was absent, and several for a cell that lists them.
func (r *reader) appendSeats(seats []Seat, c seatColumns) []Seat {
	if c.player == noColumn {
		read := r.score
		if r.has(field.RunningTotal) {
			read = r.gain
		}
		seat := Seat{Name: c.name, Score: read(c.score), Place: r.place(c.place)}
		if seat.isOpen() || r.options.Zeros == ZerosAreAbsent && seat.hasScore() && *seat.Score == 0 {
			return seats
		}
		return append(seats, seat)
	}
	names := []string{c.player.in(r.record)}
	if c.isList {
		names = r.split(notation.AnyJoiner, names[0])
	}
	for _, name := range slices.DeleteFunc(names, notation.IsAbsent) {
		seat := Seat{Name: r.name(name), Score: r.score(c.score), Place: r.place(c.place)}
		if r.options.eachField() == field.Place {
			seat.Place = len(seats) + 1
		}
		r.checkSeat(seat, c.player)
		seats = append(seats, r.teammatesIn(seat)...)
	}
	return seats
}

// teammatesIn gives a seat to each player of a name such as "Ana & Bia", if the file has teams.
func (r *reader) teammatesIn(side Seat) (seats []Seat) {
	if r.conventions.teams != SplitNames || !strings.ContainsAny(side.Name, notation.TeammateSigns) {
		return []Seat{side}
	}
	for _, name := range r.split(notation.SignJoiner, side.Name) {
		seat := side
		seat.Name, seat.Team = name, cmp.Or(side.Team, side.Name)
		seats = append(seats, seat)
	}
	return seats
}

// readEntries reads a row that has one player's score or time.
func (r *reader) readEntries() {
	for range r.lines() {
		var seats []Seat
		if value := r.ownScore(); value != nil {
			seats = []Seat{{Name: r.conventions.ownSide, Score: value, Tags: r.tags(field.SeatTag)}}
			if r.has(field.Player) {
				seats[0].Name = r.player()
			}
		}
		r.add(seats, Ending{})
	}
}

// isOpen is true of a seat that does not say how its player did.
func (s Seat) isOpen() bool { return s.Place == 0 && s.Score == nil }

func (s Seat) hasScore() bool { return s.Score != nil }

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
		if seat.Place == notation.DidNotFinish {
			seats[i].Place = last + 1
		}
	}
	return slices.DeleteFunc(seats, func(s Seat) bool { return s.Place == notation.DidNotStart })
}
