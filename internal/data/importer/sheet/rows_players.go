package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// seatColumns are where a row has one player's name, score and place. Any may be -1.
type seatColumns struct {
	player, score, place int
	// name is the player's, where the header has it.
	name string
}

// listedSeats gives each column of players its score and place, in order.
func (r *reader) listedSeats() (all []seatColumns) {
	nth := func(f field, n int) int {
		if n >= len(r.columns[f]) {
			return -1
		}
		return r.columns[f][n]
	}
	for n, column := range r.columns[playerField] {
		all = append(all, seatColumns{player: column, score: nth(scoreField, n), place: nth(placeField, n)})
	}
	return all
}

// headedSeats has a player for each name in the header.
func (r *reader) headedSeats() (all []seatColumns) {
	of := func(column int, pattern *regexp.Regexp) *seatColumns {
		header := r.header.cell(column)
		name := cleanName(cmp.Or(owner(header, pattern), header, strconv.Itoa(column+1)))
		i := slices.IndexFunc(all, func(c seatColumns) bool { return text.Key(c.name) == text.Key(name) })
		if i < 0 || pattern == scoreHeader {
			i, all = len(all), append(all, seatColumns{-1, -1, -1, name})
		}
		return &all[i]
	}
	for _, column := range r.columns[scoreField] {
		of(column, scoreHeader).score = column
	}
	for _, column := range r.columns[placeField] {
		of(column, placeHeader).place = column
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
		case areOpen(seats):
			seats = nil
		case slices.ContainsFunc(seats, Seat.isOpen):
			r.refuse(-1, apperr.Invalid("sheet_score_missing"))
		}
		r.add(seats, Ending{})
	}
}

// appendSeats adds none for a player who was absent, and several for a cell that lists them.
func (r *reader) appendSeats(seats []Seat, c seatColumns) []Seat {
	if c.player < 0 {
		if seat := (Seat{Name: c.name, Score: r.score(c.score), Place: r.place(c.place)}); !seat.isOpen() {
			return append(seats, seat)
		}
		return seats
	}
	names := []string{r.record.cell(c.player)}
	if len(r.columns[playerField]) == 1 {
		names = anyJoiner.parts(names[0])
	}
	for _, name := range slices.DeleteFunc(names, isAbsent) {
		seat := Seat{Name: r.name(name), Score: r.score(c.score), Place: r.place(c.place)}
		if r.options.eachField() == placeField {
			seat.Place = len(seats) + 1
		}
		seats = append(seats, seat)
	}
	return seats
}

// readEntries reads a row that has one player's score or time.
func (r *reader) readEntries() {
	for range r.lines() {
		var seats []Seat
		if value := r.score(r.of(scoreField)); value != nil {
			seats = []Seat{{Name: r.conventions.ownSide, Score: value, Tags: r.tags(seatTagField)}}
			if r.has(playerField) {
				seats[0].Name = r.player()
			}
		}
		r.add(seats, Ending{})
	}
}

// isOpen is true of a seat that does not say how its player did.
func (s Seat) isOpen() bool { return s.Place == 0 && s.Score == nil }

func areOpen(seats []Seat) bool {
	return !slices.ContainsFunc(seats, func(s Seat) bool { return !s.isOpen() })
}
