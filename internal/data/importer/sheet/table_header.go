package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
)

// findTable gives one that has a game in each row. It splits sentences only where no columns have the sides.
func findTable(g grid.Grid, o Options) (table, error) {
	replace := newReplacer(o.Replace)
	t, err := findHeader(replace.inGrid(g), o)
	if err != nil {
		return t, err
	}
	title := t.findTitle()
	if !slices.ContainsFunc(o.Map, Mapping.isOfASide) { // which chooses one game of a row
		t = t.withAGameInEachRow()
	}
	t.title, t.replace = title, replace
	t.findLateCells()
	s := newSurvey(t, Options{Solo: o.Solo})
	if !s.headerNamesALayout() && !s.named.hasAny(field.Player1, field.Player2) && groupsOf(s.spare(words)) == nil {
		t = t.withSentencesSplit(s.named.of(field.Player).varies())
	}
	if !o.Solo && !t.hasSplitColumn() {
		t = t.withScoredNamesSplit(o.Map)
	}
	return t, nil
}

func (t table) findLateCells() {
	empty := filter(t.allColumns, func(c *column) bool { return (c.header != "" || t.header.Cells == nil) && !c.isFilled() })
	for r := range t.data() {
		for _, c := range empty {
			if !notation.IsAbsent(c.in(r)) {
				c.late, c.judged = append(c.late, c.in(r)), nil
			}
		}
		if empty = slices.DeleteFunc(empty, func(c *column) bool { return len(c.late) == rowsToJudge }); len(empty) == 0 {
			break
		}
	}
}

// findHeader takes for the header the keys of a format that has them, or else the first record that names a layout,
// or else the first below any title, unless that is like the rest.
func findHeader(g grid.Grid, o Options) (table, error) {
	top := grid.Head(g.Records)
	switch {
	case len(top) == 0:
		return table{}, errEmpty
	case slices.ContainsFunc(top, func(r grid.Record) bool { return len(r.Cells) > grid.MaxColumns }):
		return table{}, grid.ErrTooWide
	case top[0].Line == 0:
		return newTable(g, top[0], top[1:]), nil
	}
	byName := slices.ContainsFunc(o.Map, Mapping.isByName)
	byNumber := !byName && slices.ContainsFunc(o.Map, Mapping.isByNumber)
	if byNumber {
		o.Map = nil // which would fit any record
	}
	for i, header := range top {
		if s := newSurvey(newTable(g, header, top[i+1:]), o); s.headerNamesALayout() && (i == 0 || !isAmongData(top, i, s.named.all())) {
			return s.table, nil
		}
	}
	top = belowTitle(top)
	t := newTable(g, top[0], top[1:])
	if i := lastRowOfHeadings(top); i > 0 && !t.headerIsData() {
		if lower := newTable(g, top[i], top[i+1:]); lower.surelyHasHeader() {
			t = lower
		}
	}
	if o.HasHeader || byName || t.surelyHasHeader() || top[0].Cell(0) == "" && t.isCrossTable() || !byNumber && !t.headerIsData() {
		return t, nil
	}
	return newTable(g, grid.Record{Line: top[0].Line - 1}, top), nil
}

// lastRowOfHeadings is for a header under headings for groups of columns, or under the several of a pivot table. It is 0 for any other.
func lastRowOfHeadings(top []grid.Record) int {
	const most = 5
	texts := func(i int) int { return count(top[i].Cells, notation.IsText) }
	last := slices.IndexFunc(top, func(r grid.Record) bool { return slices.ContainsFunc(r.Cells, notation.IsValue) }) - 1
	switch {
	case last > 1 && last < most && texts(last) >= texts(0) && texts(1) < texts(0):
		return last
	case len(top) > 2 && texts(1) > texts(0):
		return 1
	default:
		return 0
	}
}

// isAmongData is true of a record that only happens to have words such as "white" and "black": other rows have them too,
// or it has numbers and is no fuller than the one above.
func isAmongData(top []grid.Record, i int, named []*column) bool {
	cells := top[i].Cells
	isACell := func(c *column) bool {
		return slices.ContainsFunc(top, func(r grid.Record) bool { return c.in(r) == c.header && !slices.Equal(r.Cells, cells) })
	}
	filled := count(cells, isFilled)
	return every(named, isACell) || 3*count(cells, notation.IsValue) >= filled && count(top[i-1].Cells, isFilled) >= filled
}

// belowTitle starts at the first record that is nearly as full as most, or at the one above a list of sentences.
func belowTitle(top []grid.Record) []grid.Record {
	var filled []int
	for _, r := range top {
		filled = append(filled, count(r.Cells, isFilled))
	}
	usual := slices.Sorted(slices.Values(filled))[len(filled)/2]
	first := slices.IndexFunc(filled, func(cells int) bool { return cells > 1 && 2*cells > usual })
	if usual == 1 {
		first = slices.IndexFunc(top, func(r grid.Record) bool { return slices.ContainsFunc(r.Cells, isSentence) }) - 1
	}
	return top[max(first, 0):]
}

// headerIsData reports whether the header is like the records below it: it has a number, a date or a name that comes again,
// and nothing unlike its column, as a word or a date above numbers is. Beside two dates or such names, one word is only a bad cell.
func (t table) headerIsData() bool {
	numeric, telling, unlike := 0, 0, 0
	for _, c := range t.allColumns[:min(len(t.header.Cells), maxJudged)] {
		holdsValues := c.mostly(func(cell string) bool { return kindOf(cell) != words })
		switch k := kindOf(c.header); {
		case notation.IsAbsent(c.header):
		case holdsValues && k == words,
			k == dates && c.holds(numbers),
			c.meaning == field.Player && !c.isHeaded(field.AlsoAName) && !t.comesAgain(c):
			unlike++
		case holdsValues && k != dates:
			numeric++
		case holdsValues, isSentence(c.header) && c.mostly(isSentence), k == words && (t.comesAgain(c) || t.isScoredName(c)):
			telling++
		}
	}
	return t.header.Line > 0 && (unlike == 0 && numeric+telling > 0 || unlike == 1 && telling > 1)
}

// comesAgain reports whether a header is also a cell, other than in a column that names columns, as one of winners may.
func (t table) comesAgain(c *column) bool {
	isHeader := func(cell string) bool { return slices.Contains(t.header.Cells, cell) }
	return slices.ContainsFunc(t.allColumns[:min(len(t.allColumns), maxJudged)], func(other *column) bool {
		cells := other.cells()
		return slices.Contains(cells, c.header) && (other == c || len(cells) < rowsToJudge || !every(cells, isHeader))
	})
}

// surelyHasHeader wants known words, or some above numbers or dates, or words that are the only ones never to come again.
func (t table) surelyHasHeader() bool {
	standsOut := func(c *column) bool {
		holdsValues := c.holds(dates) || c.holds(numbers) || c.holds(other)
		return notation.IsText(c.header) && (holdsValues || c.variety() > 0 && 2*c.variety() <= c.profile().filled)
	}
	known := count(t.allColumns, func(c *column) bool { return c.meaning != field.Ignored })
	isMostlyKnown := !slices.ContainsFunc(t.header.Cells, notation.IsValue) && 2*known >= count(t.header.Cells, isFilled)
	return !t.headerIsData() && (isMostlyKnown || slices.ContainsFunc(t.allColumns, standsOut))
}
