package sheet

import (
	"slices"
	"strconv"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
)

// These split a column whose cells each say several things.

// withMoreCells adds some to each record. Their columns go after the table's own, so that those keep their numbers.
func (t table) withMoreCells(more func(grid.Record) []string) table {
	before := t
	extend := func(r grid.Record) grid.Record { return before.extended(r, before.replace.inEach(more(r))) }
	t.Records = func(yield func(grid.Record) bool) {
		for r := range before.Records {
			if !yield(extend(r)) {
				return
			}
		}
	}
	for i, r := range t.sample { // which the columns share
		t.sample[i] = extend(r)
	}
	return t
}

func (c *column) headerOfPart(part int) string {
	if c.header == "" {
		return ""
	}
	return c.header + " " + strconv.Itoa(part+1)
}

// giveWayToParts has a column that was split count as empty.
func (c *column) giveWayToParts() { c.meaning, c.judged, c.isSplit = field.Ignored, &profile{}, true }

func (t table) hasSplitColumn() bool {
	return slices.ContainsFunc(t.allColumns, func(c *column) bool { return c.isSplit })
}
