package sheet

import (
	"slices"
	"strconv"

	"github.com/placar/placar/internal/platform/text"
)

// isOneColumn is true of a list, such as one of names or of sentences.
func (t table) isOneColumn() bool {
	isWide := func(r record) bool { return r.count(isFilled) > 1 }
	return !isWide(t.header) && !slices.ContainsFunc(t.sample, isWide)
}

// isCrossTable is true of a grid of everyone against everyone, which would pass
// for a column per player. It shows by its diagonal, where a player meets themselves.
func (t table) isCrossTable() bool {
	rows, diagonal := 0, map[int]bool{}
	for i, r := range t.sample {
		label := slices.IndexFunc(r.cells, isText)
		if label < 0 || r.isTotal() {
			continue
		}
		rows++
		name, number := text.Key(r.cell(label)), strconv.Itoa(i+1)
		own := slices.IndexFunc(t.header.cells, func(header string) bool { return header == number || text.Key(header) == name })
		if cell := r.cell(own); own > label && (!isValue(cell) || cell == "0") {
			diagonal[own] = true
		}
	}
	return len(diagonal) > 1 && 4*len(diagonal) >= 3*rows
}
