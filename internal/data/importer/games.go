package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
)

// shownGames is how many of a file's new games an outcome describes.
const shownGames = 5

// A Game is a result in words.
type Game struct {
	// Line is zero for a result that is not in the file.
	Line     int
	Sentence i18n.Message
	// Rows are those of the file that it was read from, if they are among the first.
	Rows []sheet.Excerpt
}

// firstGames describes the new results that come first in the file.
func (p *plan) firstGames() ([]Game, error) {
	var first []int32
	line := func(row int32) int { return p.file.Rows.Line(int(row)) }
	for _, e := range p.entries {
		if !e.rating && (len(first) < shownGames || line(e.row) < line(first[shownGames-1])) {
			first = append(first[:min(len(first), shownGames-1)], e.row)
			slices.SortFunc(first, func(a, b int32) int { return line(a) - line(b) })
		}
	}
	games := make([]Game, len(first))
	for i, n := range first {
		row := p.file.Rows.At(int(n))
		r, err := result.NewPast(p.board.Board, draftOf(row), p.now, p.roster.known)
		if err != nil {
			return nil, err
		}
		games[i] = Game{row.Line, p.sentence(&r.Result, !row.PlayedAt.IsZero()), p.file.ExcerptsOf(row)}
	}
	return games, nil
}

// sentence gives "Ines beat Otto 3–1 on 2 Mar 2026", or everyone in order where there are not two sides.
func (p *plan) sentence(r *result.Result, dated bool) (m i18n.Message) {
	type side struct {
		names []string
		match.Finish
	}
	sides := make([]side, match.Sides(r.Seats))
	for _, seat := range r.Seats {
		sides[seat.Side] = side{append(sides[seat.Side].names, seat.Player.Name), seat.Finish}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return a.Place - b.Place })
	if r.GoesThrough(result.Seat{Finish: sides[len(sides)-1].Finish}) {
		slices.Reverse(sides)
	}
	name := func(s side) string { return strings.Join(s.names, " & ") }
	points := func(s side) string {
		if p.board.Type.Timed() {
			return s.Score.Clock()
		}
		return s.Score.String()
	}
	if len(sides) == 2 && sides[0].Place > 0 {
		if m = i18n.M("import.game.won"); sides[0].Place == sides[1].Place {
			m = i18n.M("import.game.drawn")
		}
		if m = m.With("First", name(sides[0])).With("Second", name(sides[1])); sides[0].Score != nil && sides[1].Score != nil {
			m = i18n.M("import.game.scored").Nest("Game", m).With("Score", points(sides[0])+"–"+points(sides[1]))
		}
	} else {
		all := make([]string, len(sides))
		for i, s := range sides {
			if all[i] = name(s); s.Place > 0 {
				all[i] = strconv.Itoa(s.Place) + ". " + all[i]
			}
			if s.Score != nil {
				all[i] += " (" + points(s) + ")"
			}
		}
		m = i18n.M("import.game.listed").With("Players", strings.Join(all, ", "))
	}
	if ending := r.Ending(sides[0].Side); ending.ID != "" {
		m = i18n.M("import.game.ended").Nest("Game", m).Nest("Ending", ending)
	}
	if dated {
		m = i18n.M("import.game.dated").Nest("Game", m).Nest("Date", i18n.Date(r.At.In(p.access.Zone())))
	}
	return m
}
