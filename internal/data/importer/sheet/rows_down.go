package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// A playerRow has all of one player's games.
type playerRow struct {
	grid.Record
	name string
	bad  bool
}

// playerRows keeps the whole table, since each game is spread over its rows.
func (r *reader) playerRows() (rows []playerRow) {
	read := r.all()
	for range r.lines() {
		if slices.ContainsFunc(read, func(c *column) bool { return c.in(r.record) != "" }) {
			name := r.player()
			rows = append(rows, playerRow{grid.Record{Line: r.record.Line, Cells: slices.Clone(r.record.Cells)}, name, r.bad})
		}
	}
	return rows
}

// readGamesAcross makes a game of each column. One bad cell leaves the game out, because the rest would be rated wrongly.
func (r *reader) readGamesAcross() {
	rows := r.playerRows()
	for _, c := range r.allOf(field.Score, field.Place) {
		game := Row{Note: c.header}
		r.record, r.bad = r.header, false
		if game.PlayedAt = r.playedOn(dayOf(c), c); isDay(c.header) {
			game.Note = ""
		}
		isBad, where := r.bad, seatColumns{player: noColumn, score: c, place: noColumn}
		if r.has(field.Place) {
			where.score, where.place = noColumn, c
		}
		for _, row := range rows {
			if !notation.IsAbsent(c.in(row.Record)) {
				r.record, r.bad, where.name = row.Record, row.bad, row.name
				game.Line, game.Seats = rows[0].Line, r.appendSeats(game.Seats, where)
				isBad = isBad || r.bad
			}
		}
		switch game.Seats = r.placeUnfinished(game.Seats); {
		case isBad:
		case len(game.Seats) == 0:
			r.sheet.Unplayed++
		case len(game.Seats) == 1 && !r.options.Solo:
			r.refuse(c, apperr.Invalid("sheet_one_player"))
		default:
			r.addRow(game)
		}
	}
}

// dayOf is the header of a column of one game, if that is a date.
func dayOf(c *column) string {
	if isDay(c.header) {
		return c.header
	}
	return ""
}

// readRounds reads a wall chart. Each game is in both its players' rows, which must agree.
func (r *reader) readRounds() {
	rows := r.playerRows()
	for _, c := range r.columns[field.Result] {
		for i, row := range rows {
			r.record, r.bad = row.Record, row.bad
			own := notation.ParseRoundCell(c.in(row.Record))
			// "-1" is a bye in some charts, and a loss to the first player in others.
			isGame := own.Opponent > 0 && own.Opponent <= len(rows) &&
				own.Mirrors(notation.ParseRoundCell(c.in(rows[own.Opponent-1].Record)), i+1)
			switch {
			case !isGame && notation.IsBye(c.in(row.Record)):
				r.sheet.Unplayed++
			case own.Opponent == 0:
				r.refuseCell(c, apperr.Invalid("sheet_result_invalid"))
			case !isGame:
				r.refuseCell(c, apperr.Invalid("sheet_opponent_disagrees"))
			case own.Opponent > i: // and so has not been read from the opponent's row
				p := pairing{names: [2][]string{{row.name}, {rows[own.Opponent-1].name}}, outcome: own.Outcome}
				if r.bad = r.bad || rows[own.Opponent-1].bad; own.IsForfeit {
					p.ending.Sets = walkover
				}
				r.addPairing(p)
			}
		}
	}
}
