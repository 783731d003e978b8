package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// maxJudged is how many of a table's columns have a profile.
const maxJudged = 100

// maxListed is how many columns a message names.
const maxListed = 30

// A column is one of a table's. It is judged by its first cells, when that is first asked for.
type column struct {
	index  int
	header string
	folded string // its header, as by notation.Fold
	// meaning is the field that its header usually names.
	meaning field.Field
	sample  []grid.Record
	// late has the first cells of a column that a sheet only began to use after the sample, as that of dates often is.
	late []string

	// isSplit says that its parts were added as the last columns.
	isSplit bool

	judged *profile
}

// noColumn stands for one that a table lacks, and is empty in every record.
var noColumn = &column{index: -1, judged: &profile{}}

func firstOf(all []*column) *column {
	if len(all) == 0 {
		return noColumn
	}
	return all[0]
}

// inOrder gives columns as the table has them, and each once.
func inOrder(all ...*column) []*column {
	return slices.Compact(slices.SortedFunc(slices.Values(all), func(a, b *column) int { return a.index - b.index }))
}

func (c *column) in(r grid.Record) string { return r.Cell(c.index) }

// cells gives the first that have a value.
func (c *column) cells() []string {
	cells := slices.Clip(c.late)
	for _, r := range c.sample {
		if !notation.IsAbsent(c.in(r)) {
			cells = append(cells, c.in(r))
		}
	}
	return cells
}

func (c *column) isFilled() bool { return c.cells() != nil }

func (c *column) mostly(matches func(cell string) bool) bool {
	cells := c.cells()
	return 2*count(cells, matches) > len(cells)
}

func (c *column) always(matches func(cell string) bool) bool {
	return c.isFilled() && every(c.cells(), matches)
}

func (c *column) repeats(other *column) bool {
	return every(c.sample, func(r grid.Record) bool { return c.in(r) == other.in(r) })
}

func (c *column) isHeaded(words notation.Words) bool { return words.MatchFolded(c.folded) }

// headed is isHeaded, for a filter.
func headed(words notation.Words) func(*column) bool {
	return func(c *column) bool { return c.isHeaded(words) }
}

// label is a column's header, or else its number.
func (c *column) label() string { return cmp.Or(text.Quote(c.header), strconv.Itoa(c.index+1)) }

func labels(all []*column) string {
	var labels []string
	for _, c := range all[:min(len(all), maxListed)] {
		labels = append(labels, c.label())
	}
	if len(all) > maxListed {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}

func haveSameCells(a, b grid.Record, in []*column) bool {
	return every(in, func(c *column) bool { return c.in(a) == c.in(b) })
}
