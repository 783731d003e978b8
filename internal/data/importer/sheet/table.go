package sheet

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// maxListed is how many columns a message names.
const maxListed = 30

// A table is the part of a grid that is under a header.
type table struct {
	grid
	header record   // without cells if the file has none
	sample []record // the first records under it
	// late has the first cells of the columns that are empty in the sample.
	late  map[int][]string
	split int // the column whose sentences are split, if any are added
	added int // how many columns at its end are parts of another
}

func newTable(g grid, header record, below []record) table {
	t := table{grid: g, header: header}
	t.sample = slices.DeleteFunc(slices.Clone(below), func(r record) bool { return r.isTotal() || t.repeatsHeader(r) || r.isUnits() })
	return t
}

// findTable splits sentences only where the header does not name a side.
func findTable(g grid, o Options) (table, error) {
	t, err := findHeader(g, o)
	if err != nil {
		return t, err
	}
	t.late = t.lateCells()
	if s := newSurvey(t, Options{Solo: o.Solo}); !s.headerNamesALayout() && !s.named.hasAny(player1Field, player2Field) {
		t = t.withSentencesSplit()
	}
	return t, nil
}

// lateCells is for the columns that a sheet only began to use later, as that of dates often is.
func (t table) lateCells() map[int][]string {
	late := map[int][]string{}
	empty := filter(t.allColumns(), func(column int) bool { return t.header.cell(column) != "" && !t.isFilled(column) })
	for r := range t.data() {
		if len(empty) == 0 {
			break
		}
		empty = slices.DeleteFunc(empty, func(column int) bool {
			if !isAbsent(r.cell(column)) {
				late[column] = append(late[column], r.cell(column))
			}
			return len(late[column]) == rowsToJudge
		})
	}
	return late
}

// findHeader takes for the header the keys of a format that has them, or else the first record that names a layout,
// or else the first below any title, unless that is like the rest.
func findHeader(g grid, o Options) (table, error) {
	top := head(g.records)
	switch {
	case len(top) == 0:
		return table{}, errEmpty
	case slices.ContainsFunc(top, func(r record) bool { return len(r.cells) > MaxColumns }):
		return table{}, tooWide()
	case top[0].line == 0:
		return newTable(g, top[0], top[1:]), nil
	}
	byName := slices.ContainsFunc(o.Map, Mapping.isByName)
	byNumber := !byName && slices.ContainsFunc(o.Map, Mapping.isByNumber)
	if byNumber {
		o.Map = nil // which would fit any record
	}
	for i, header := range top {
		if t := newTable(g, header, top[i+1:]); newSurvey(t, o).headerNamesALayout() {
			return t, nil
		}
	}
	top = belowTitle(top)
	t := newTable(g, top[0], top[1:])
	if len(top) > 2 && top[1].count(isText) > top[0].count(isText) && !t.headerIsData() { // under headings for groups of columns
		if lower := newTable(g, top[1], top[2:]); lower.surelyHasHeader() {
			t = lower
		}
	}
	if o.HasHeader || byName || t.surelyHasHeader() || !byNumber && !t.headerIsData() {
		return t, nil
	}
	return newTable(g, record{line: top[0].line - 1}, top), nil
}

var errEmpty = apperr.Invalid("sheet_empty")

// belowTitle starts at the first record that is nearly as full as most.
func belowTitle(top []record) []record {
	var filled []int
	for _, r := range top {
		filled = append(filled, r.count(isFilled))
	}
	usual := slices.Sorted(slices.Values(filled))[len(filled)/2]
	return top[max(slices.IndexFunc(filled, func(cells int) bool { return cells > 1 && 2*cells > usual }), 0):]
}

// headerIsData reports whether the header is like the records below it: it has a number, a date or a name that comes again,
// and no word above numbers or dates. Beside two dates or such names, one word is only a bad cell.
func (t table) headerIsData() bool {
	numeric, telling, unlike := 0, 0, 0
	for column, cell := range t.header.cells[:min(len(t.header.cells), maxSurveyed)] {
		holdsValues := t.mostly(column, func(cell string) bool { return kindOf(cell) != words })
		switch k := kindOf(cell); {
		case isAbsent(cell):
		case holdsValues && k == words:
			unlike++
		case holdsValues && k != dates:
			numeric++
		case holdsValues, sentence.MatchString(cell) && t.mostly(column, sentence.MatchString),
			k == words && slices.ContainsFunc(t.sample, func(r record) bool { return slices.Contains(r.cells, cell) }):
			telling++
		}
	}
	return t.header.line > 0 && (unlike == 0 && numeric+telling > 0 || unlike == 1 && telling > 1)
}

// surelyHasHeader wants known words, or some above numbers or dates, or words that are the only ones never to come again.
func (t table) surelyHasHeader() bool {
	known := t.header.count(func(cell string) bool { return classify(cell) != ignored })
	if t.headerIsData() {
		return false
	}
	for column, cell := range t.header.cells[:min(len(t.header.cells), maxSurveyed)] {
		p := t.profile(column)
		if isText(cell) && (p.kind != blank && p.kind != words && p.kind != codes || 2*len(p.names) <= p.filled && p.filled > 0) {
			return true
		}
	}
	return t.header.count(isValue) == 0 && 2*known >= t.header.count(isFilled)
}

// body yields the records of data, and tells skipped of totals and the like.
func (t table) body(skipped func(line int)) iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range t.records {
			switch {
			case r.line <= t.header.line || r.isBlank():
			case r.isTotal(), t.repeatsHeader(r), r.line == t.header.line+1 && r.isUnits():
				skipped(r.line)
			case !yield(r):
				return
			}
		}
	}
}

// data is the body, for a look ahead of reading it.
func (t table) data() iter.Seq[record] { return t.body(func(int) {}) }

func (t table) repeatsHeader(r record) bool {
	for column, name := range t.header.cells[:max(len(t.header.cells)-t.added, 0)] {
		if !strings.EqualFold(name, r.cell(column)) {
			return false
		}
	}
	return t.header.cells != nil
}

func (t table) width() int {
	width := len(t.header.cells)
	if width == 0 {
		for _, r := range t.sample {
			width = max(width, len(r.cells))
		}
	}
	return width
}

// countCells counts a column's first values that match, and the others.
func (t table) countCells(column int, matches func(cell string) bool) (matching, others int) {
	cells := slices.Clip(t.late[column])
	for _, r := range t.sample {
		if cell := r.cell(column); !isAbsent(cell) {
			cells = append(cells, cell)
		}
	}
	matching = len(filter(cells, matches))
	return matching, len(cells) - matching
}

func (t table) mostly(column int, matches func(cell string) bool) bool {
	matching, others := t.countCells(column, matches)
	return matching > others
}

func (t table) always(column int, matches func(cell string) bool) bool {
	matching, others := t.countCells(column, matches)
	return matching > 0 && others == 0
}

func (t table) isFilled(column int) bool { return t.always(column, isFilled) }

func (t table) haveSameCells(first, second int) bool {
	return !slices.ContainsFunc(t.sample, func(r record) bool { return r.cell(first) != r.cell(second) })
}

// headed tells the columns whose header, folded, matches.
func (t table) headed(pattern *regexp.Regexp) func(column int) bool {
	return func(column int) bool { return pattern.MatchString(fold(t.header.cell(column))) }
}

// columnHeaded is the first such column, or -1.
func (t table) columnHeaded(pattern *regexp.Regexp) int {
	return slices.IndexFunc(t.header.cells, func(header string) bool { return pattern.MatchString(fold(header)) })
}

// label is a column's header, or else its number.
func (t table) label(column int) string {
	if name := t.header.cell(column); name != "" {
		return text.Quote(name)
	}
	return strconv.Itoa(column + 1)
}

func (t table) labels(columns []int) string {
	var labels []string
	for _, column := range columns[:min(len(columns), maxListed)] {
		labels = append(labels, t.label(column))
	}
	if len(columns) > maxListed {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}

func (t table) allColumns() []int {
	all := make([]int, t.width())
	for column := range all {
		all[column] = column
	}
	return all
}

func (t table) isEmpty() bool {
	for range t.data() {
		return false
	}
	return true
}

// isOneColumn is true of a list, such as one of names.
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
		if label < 0 {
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
