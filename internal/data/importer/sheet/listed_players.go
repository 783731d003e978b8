package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// readListedPlayers reads a row that names all of a game's players: in a column each, or in one cell.
// Each has a score or a place in a column of their own, or one is named the winner, or they stand in the order that they finished.
func readListedPlayers(r *reader) {
	players := r.columns[playerField]
	nth := func(f field, n int) int {
		if len(r.columns[f]) != len(players) || len(players) == 1 {
			return -1
		}
		return r.columns[f][n]
	}
	for range r.lines() {
		var seats []Seat
		for n, column := range players {
			names := []string{r.record.cell(column)}
			if len(players) == 1 {
				names = anyJoiner.parts(names[0])
			}
			for _, name := range slices.DeleteFunc(names, isAbsent) {
				seat := Seat{Name: r.name(name), Score: r.score(nth(scoreField, n)), Place: r.place(nth(placeField, n))}
				if r.each == placeField {
					seat.Place = len(seats) + 1
				}
				seats = append(seats, seat)
			}
		}
		seats = r.placeUnfinished(seats)
		r.readNamedWinners(seats)
		switch {
		case areOpen(seats):
			seats = nil
		case slices.ContainsFunc(seats, Seat.isOpen):
			r.refuse(-1, apperr.Invalid("sheet_score_missing"))
		}
		r.add(seats)
	}
}

// isOpen is true of a seat that does not say how its player did.
func (s Seat) isOpen() bool { return s.Place == 0 && s.Score == nil }

func areOpen(seats []Seat) bool {
	return !slices.ContainsFunc(seats, func(s Seat) bool { return !s.isOpen() })
}
