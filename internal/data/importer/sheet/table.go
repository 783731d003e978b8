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
	if len(o.Map) > 0 && !slices.ContainsFunc(o.Map, Mapping.isByName) {
		t := numberedTable(g, top, o.HasHeader)
		l, err := recognise(t, o)
		return t, l, err
	}
	for i, header := range top {
		if t := (table{g, header, top[i+1:]}); t.hasNamedLayout(o) {
			if len(t.sample) == 0 && len(top) < headRecords {
				return t, layout{}, apperr.Invalid("sheet_empty")
			}
			l, err := recognise(t, o)
			return t, l, err
		}
	}
	i := findHeader(top)
	t := table{g, top[i], top[i+1:]}
	l, err := recognise(t, o)
	return t, l, err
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
	top = top[max(slices.IndexFunc(top, func(r record) bool { return r.count(isFilled) > 1 }), 0):]
	if hasHeader || looksLikeHeader(top[0], top[1:]) {
		return table{g, top[0], top[1:]}
	}
	return table{g, record{line: top[0].line - 1}, top}
}

// looksLikeHeader wants words alone: known ones, or some above numbers.
func looksLikeHeader(r record, below []record) bool {
	known := 0
	for column, cell := range r.cells {
		if isText(cell) && len(below) > 0 && isValue(below[0].cell(column)) {
			return r.count(isValue) == 0
		}
		if classify(cell) != ignored {
			known++
		}
	}
	return r.count(isValue) == 0 && 2*known >= r.count(isFilled)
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

// headed tells the columns whose header, folded, matches.
func (t table) headed(pattern *regexp.Regexp) func(column int) bool {
	return func(column int) bool { return pattern.MatchString(fold(t.header.cell(column))) }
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
