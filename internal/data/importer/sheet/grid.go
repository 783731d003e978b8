package sheet

import (
	"iter"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
)

// headRecords is how many records are looked at to find a separator or a header.
const headRecords = 100

// A grid is a file of any format, as records of trimmed cells.
type grid struct {
	// records can be ranged over again, and may reuse a record's slice of cells.
	records iter.Seq[record]
	format  i18n.Message
	// notes tell of what the file holds beside these records.
	notes     []i18n.Message
	separator byte // if the format has one; it hints at the decimal mark
}

// A record is a line of the file, or several if a cell has line breaks.
type record struct {
	line  int
	cells []string
}

// head copies the first records that hold something.
func head(records iter.Seq[record]) []record {
	var first []record
	for r := range records {
		if r.isBlank() {
			continue
		}
		if first = append(first, record{r.line, slices.Clone(r.cells)}); len(first) == headRecords {
			break
		}
	}
	return first
}

// cell is empty for a column that the record lacks.
func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r record) count(matches func(cell string) bool) int {
	count := 0
	for _, cell := range r.cells {
		if matches(cell) {
			count++
		}
	}
	return count
}

// isBlank is true of ruled lines and code fences too.
func (r record) isBlank() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool {
		return !strings.HasPrefix(cell, "```") && strings.ContainsFunc(cell, isNotRule)
	})
}

func isNotRule(r rune) bool {
	return r >= 'a' && r <= 'z' || !strings.ContainsRune(" -=_*~:+|–—─═┼", r)
}

// isTotal is true of a label such as "Total" with nothing but numbers beside it.
func (r record) isTotal() bool {
	first := slices.IndexFunc(r.cells, isFilled)
	label := strings.TrimSuffix(r.cell(first), ":")
	matches := func(word string) bool { return strings.EqualFold(word, label) }
	return slices.ContainsFunc(totalWords, matches) && !slices.ContainsFunc(r.cells[first+1:], isText)
}

// isUnits is true of a record such as "(pts), [s]".
func (r record) isUnits() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return isFilled(cell) && !unitPattern.MatchString(cell) })
}

func (r record) hasSameCells(other record, columns []int) bool {
	return !slices.ContainsFunc(columns, func(column int) bool { return r.cell(column) != other.cell(column) })
}

func hasColon(cell string) bool { return strings.Contains(cell, ":") }

func isFilled(cell string) bool { return cell != "" }

// isValue is true of what starts as a number, a time or a numeric date does.
func isValue(cell string) bool {
	cell = strings.TrimLeft(cell, "+-−.,")
	return cell != "" && isDigit(rune(cell[0]))
}

func isText(cell string) bool { return !isAbsent(cell) && !isValue(cell) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isAbsent is true of the ways to write that a cell has no value.
func isAbsent(cell string) bool {
	if isValue(cell) {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "-:-", "–", "—", "?", "*", "na", "n/a", "#n/a", "null", "none", "tbd":
		return true
	}
	return false
}
