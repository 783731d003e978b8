package sheet

import (
	"errors"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/text"
)

// examples is how many cells of a column an outline shows.
const examples = 3

// A Column is what someone needs to see of one in order to assign it.
type Column struct {
	// Header is empty if the file has none, or none that is sure.
	Header string
	// Reference is how a Mapping names it; empty if only its number does.
	Reference string
	// Field is one of [Fields], or empty if the column is not read.
	Field    string
	Examples []string
}

// An UnreadError refuses a table that was found, and tells its columns so that they can be assigned.
type UnreadError struct {
	Columns []Column
	Cause   error
}

func (e *UnreadError) Error() string { return e.Cause.Error() }

func (e *UnreadError) Unwrap() error { return e.Cause }

// doubtfulOutline is for a table whose layout was not settled. A first row that may as well be data is shown as data,
// lest naming its cells lose a result.
func (s *survey) doubtfulOutline(err error) []Column {
	q, asks := errors.AsType[*Question](err)
	t, isKnown := s.table, s.options.HasHeader || asks && len(q.Answers) > 0 || slices.ContainsFunc(s.options.Map, Mapping.isByName)
	if t.header.line > 0 && t.header.cells != nil && !isKnown && !t.surelyHasHeader() {
		t.header, t.sample = record{}, append([]record{t.header}, t.sample...)
	}
	return t.outline(&s.named)
}

func (t table) outline(read *columns) []Column {
	outline := make([]Column, t.width())
	for column := range outline {
		c, header := &outline[column], t.header.cell(column)
		c.Reference = t.reference(column)
		if f := slices.IndexFunc(read[:len(fieldNames)], func(taken []int) bool {
			return slices.Contains(taken, column)
		}); f > int(ignored) {
			c.Field = fieldNames[f]
		}
		for _, r := range t.sample {
			if cell := r.cell(column); cell != "" && len(c.Examples) < examples {
				c.Examples = append(c.Examples, text.Quote(cell))
			}
		}
		c.Header = text.Quote(header)
	}
	return outline
}

// An Excerpt is one of a table's first records, in the columns that are read.
type Excerpt struct {
	Line  int
	Cells []string
}

func (t table) excerpts(read *columns) (all []Excerpt) {
	for _, r := range t.sample {
		e := Excerpt{Line: r.line}
		for column, cell := range r.cells {
			if cell != "" && read.holds(column) && len(e.Cells) < maxListed {
				e.Cells = append(e.Cells, strings.Clone(text.Quote(cell)))
			}
		}
		all = append(all, e)
	}
	return all
}

// ExcerptsOf gives a row's line and, where each player has a row, as many as it has players.
func (s *Sheet) ExcerptsOf(row Row) []Excerpt {
	start := slices.IndexFunc(s.excerpts, func(e Excerpt) bool { return e.Line == row.Line })
	switch {
	case start < 0:
		return nil
	case s.hasRowPerSeat:
		return s.excerpts[start:min(start+len(row.Seats), len(s.excerpts))]
	default:
		return s.excerpts[start : start+1]
	}
}
