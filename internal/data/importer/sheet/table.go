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
}

// findTable looks for the first record that is the header of a known layout.
func findTable(g grid, o Options) (table, layout, error) {
	top := head(g.records)
	if len(top) == 0 {
		return table{}, layout{}, apperr.Invalid("sheet_empty")
	}
	if slices.ContainsFunc(top, func(r record) bool { return len(r.cells) > MaxColumns }) {
		return table{}, layout{}, tooWide()
	}
	t := tableIn(g, top, o)
	if len(t.sample) == 0 && len(top) < headRecords && t.isHeader(o) {
		return t, layout{}, apperr.Invalid("sheet_empty")
	}
	l, err := recognise(t, o)
	return t, l, err
}

func tableIn(g grid, top []record, o Options) table {
	if slices.ContainsFunc(o.Map, Mapping.isByNumber) && !slices.ContainsFunc(o.Map, Mapping.isByName) {
		return numberedTable(g, top, o.HasHeader)
	}
	for i, header := range top {
		if t := (table{g, header, top[i+1:]}); t.isHeader(o) {
			return t
		}
	}
	if top[0].line == 0 && top[0].count(isValue) == 0 { // the keys of a format that has them
		return table{g, top[0], top[1:]}
	}
	top = belowTitle(top)
	i := findHeader(top)
	if t := (table{g, top[i], top[i+1:]}); o.HasHeader || slices.ContainsFunc(o.Map, Mapping.isByName) || !t.headerIsData() {
		return t
	}
	if t := (table{g, top[0], top[1:]}); !t.headerIsData() {
		return t
	}
	return table{g, record{line: top[0].line - 1}, top}
}

// belowTitle starts at the first record that is nearly as full as most.
func belowTitle(top []record) []record {
	var filled []int
	for _, r := range top {
		filled = append(filled, r.count(isFilled))
	}
	usual := slices.Sorted(slices.Values(filled))[len(filled)/2]
	return top[max(slices.IndexFunc(filled, func(cells int) bool { return cells > 1 && 2*cells > usual }), 0):]
}

// headerIsData reports whether the header is like the records below it: it has no word above numbers or dates,
// and it has a date, a score, or a name that comes again.
func (t table) headerIsData() bool {
	alike := false
	for column, cell := range t.header.cells[:min(len(t.header.cells), maxSurveyed)] {
		holdsValues := t.mostly(column, func(cell string) bool { return kindOf(cell) != words })
		switch {
		case isAbsent(cell):
		case kindOf(cell) != words:
			alike = alike || holdsValues
		case holdsValues:
			return false
		default:
			alike = alike || slices.ContainsFunc(t.sample, func(r record) bool { return slices.Contains(r.cells, cell) && !t.repeatsHeader(r) })
		}
	}
	return alike && t.header.line > 0
}

// findHeader is the fullest record of words alone, or else the first record.
func findHeader(top []record) int {
	best, most := 0, 1
	for i, r := range top {
		if words := r.count(isText); words > most && words > 2*r.count(isValue) {
			best, most = i, words
		}
		if i > best && most > 1 && r.count(isValue) > 1 {
			break
		}
	}
	return best
}

// numberedTable serves columns mapped by number, which may have no header.
func numberedTable(g grid, top []record, hasHeader bool) table {
	if top[0].line == 0 { // the keys of a format that has them
		return table{g, top[0], top[1:]}
	}
	top = belowTitle(top)
	if t := (table{g, top[0], top[1:]}); hasHeader || t.surelyHasHeader() {
		return t
	}
	return table{g, record{line: top[0].line - 1}, top}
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
	for column, name := range t.header.cells {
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

// mostly reports whether most of a column's first values match.
func (t table) mostly(column int, matches func(cell string) bool) bool {
	lead := 0
	for _, r := range t.sample {
		switch cell := r.cell(column); {
		case isAbsent(cell) || cell == t.header.cell(column):
		case matches(cell):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

func (t table) isFilled(column int) bool {
	return slices.ContainsFunc(t.sample, func(r record) bool { return !isAbsent(r.cell(column)) })
}

func (t table) haveSameCells(first, second int) bool {
	return !slices.ContainsFunc(t.sample, func(r record) bool { return r.cell(first) != r.cell(second) })
}

// always reports whether a column's first values all match, and there are some.
func (t table) always(column int, matches func(cell string) bool) bool {
	return t.mostly(column, matches) && !slices.ContainsFunc(t.sample, func(r record) bool {
		cell := r.cell(column)
		return !isAbsent(cell) && !matches(cell) && !t.repeatsHeader(r) && !r.isTotal()
	})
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

// named lists the columns that have a header.
func (t table) named() (columns []int) {
	for column, name := range t.header.cells {
		if name != "" {
			columns = append(columns, column)
		}
	}
	return columns
}
