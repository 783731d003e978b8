package sheet

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// A table is the part of a grid that is under a header.
type table struct {
	grid.Grid
	header     grid.Record   // without cells if the file has none
	sample     []grid.Record // the first records under it
	allColumns []*column
	title      title
	// scoredNames are the columns that were split into names and scores, and asWholeNames is the answer that undoes that.
	scoredNames  []*column
	asWholeNames Answer
	replace      replacer
}

var (
	errEmpty = apperr.Invalid("sheet_empty")

	totalWords = []string{
		"total", "totals", "totais", "totales", "subtotal", "grand total",
		"total geral", "total general", "summe", "gesamt", "average", "média",
	}
	unit = regexp.MustCompile(`^(?:\([^()]*\)|\[[^\[\]]*\]|-|)$`)
)

func newTable(g grid.Grid, header grid.Record, below []grid.Record) table {
	t := table{Grid: g, header: header}
	t.sample = filter(below, func(r grid.Record) bool { return !isTotal(r) && !t.repeatsHeader(r) && !isUnits(r) })
	width := len(header.Cells)
	for i := 0; header.Cells == nil && i < len(t.sample); i++ {
		width = max(width, len(t.sample[i].Cells))
	}
	for i := range width {
		c := t.newColumn(header.Cell(i), field.Of(header.Cell(i)))
		if first, isCopy := strings.CutSuffix(c.header, ".1"); isCopy && slices.Contains(header.Cells, first) {
			c.meaning = field.Of(first) // pandas writes a second "score" as "score.1"
		}
		t.allColumns = append(t.allColumns, c)
	}
	return t
}

// newColumn makes the one after the last.
func (t table) newColumn(header string, meaning field.Field) *column {
	return &column{index: len(t.allColumns), header: header, folded: notation.Fold(header), meaning: meaning, sample: t.sample}
}

// extended puts more cells after those of the table's columns. Any that a record has beyond those stay beyond.
func (t table) extended(r grid.Record, more []string) grid.Record {
	return replaceCells(r, len(t.allColumns), len(t.allColumns), more)
}

// replaceCells gives a copy of a record with others in place of a run of its cells, which it need not be long enough to have.
func replaceCells(r grid.Record, start, end int, others []string) grid.Record {
	cells := make([]string, max(end, len(r.Cells)))
	copy(cells, r.Cells)
	return grid.Record{Line: r.Line, Cells: slices.Replace(cells, start, end, others...)}
}

// column gives noColumn for one past either end.
func (t table) column(index int) *column {
	if index < 0 || index >= len(t.allColumns) {
		return noColumn
	}
	return t.allColumns[index]
}

// columnHeaded is the first such column, or noColumn.
func (t table) columnHeaded(words notation.Words) *column {
	return firstOf(filter(t.allColumns, headed(words)))
}

// body yields the records of data, and tells skipped of totals and the like.
func (t table) body(skipped func(line int)) iter.Seq[grid.Record] {
	return func(yield func(grid.Record) bool) {
		for r := range t.Records {
			switch {
			case r.Line <= t.header.Line || r.IsBlank():
			case isTotal(r), t.repeatsHeader(r), r.Line == t.header.Line+1 && isUnits(r):
				skipped(r.Line)
			case !yield(r):
				return
			}
		}
	}
}

// data is the body, for a look ahead of reading it.
func (t table) data() iter.Seq[grid.Record] { return t.body(func(int) {}) }

func (t table) repeatsHeader(r grid.Record) bool {
	for i, name := range t.header.Cells {
		if !strings.EqualFold(name, r.Cell(i)) {
			return false
		}
	}
	return t.header.Cells != nil
}

// isTotal is true of a label such as "Total" with nothing but numbers beside it.
func isTotal(r grid.Record) bool {
	first := slices.IndexFunc(r.Cells, isFilled)
	label := strings.TrimSuffix(r.Cell(first), ":")
	matches := func(word string) bool { return strings.EqualFold(word, label) }
	return slices.ContainsFunc(totalWords, matches) && !slices.ContainsFunc(r.Cells[first+1:], notation.IsText)
}

// isUnits is true of a record such as "(pts), [s]".
func isUnits(r grid.Record) bool { return every(r.Cells, unit.MatchString) }

func isFilled(cell string) bool { return cell != "" }

func (t table) isEmpty() bool {
	for range t.data() {
		return false
	}
	return true
}

// isOneColumn is true of a list, such as one of names.
func (t table) isOneColumn() bool {
	isNarrow := func(r grid.Record) bool { return count(r.Cells, isFilled) <= 1 }
	return isNarrow(t.header) && every(t.sample, isNarrow)
}
