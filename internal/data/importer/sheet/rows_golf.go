package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

func (t table) isGolf() bool { return t.columnHeaded(field.OfGolf) != noColumn }

// isPar is true of the line that a card of golf has among its players.
func (r *reader) isPar() bool { return strings.EqualFold(r.cell(field.Player), "par") && r.isGolf() }

func (r *reader) holesPlayed() int {
	return count(r.holes, func(c *column) bool { return !notation.IsAbsent(c.in(r.record)) && c.in(r.record) != "0" })
}

// keepWholeCards leaves out those who stopped before the others, since their few strokes would win. It also leaves out
// a round that was played alone, which a scoring app saves among the rest.
func (m *match) keepWholeCards(r *reader) {
	most := slices.MaxFunc(m.taken, func(a, b takenSeat) int { return a.holes - b.holes }).holes
	whole := filter(m.taken, func(s takenSeat) bool { return s.holes == most })
	if every(whole[1:], func(s takenSeat) bool { return s.line == whole[0].line }) {
		whole = nil
	}
	r.cardsLeftOut, m.taken = r.cardsLeftOut+len(m.taken)-len(whole), whole
}
