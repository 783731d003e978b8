package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// A title is what stands above a table.
type title struct {
	// quoted is its start, for a message.
	quoted string
	// date is the file's only one, if it follows a word such as "Date". One with no such word may be that of the last change.
	date string
}

func (t table) findTitle() title {
	var cells, dates []string
	for r := range t.Records {
		if r.Line > t.header.Line || r.Line == t.header.Line && t.header.Cells != nil {
			break
		}
		if !r.IsBlank() {
			line := filter(r.Cells, isFilled)
			cells, dates = append(cells, line...), append(dates, labelledDates(line)...)
		}
	}
	found := title{quoted: text.Quote(strings.Join(cells, " "))}
	if len(dates) == 1 && !t.hasAnyDate() {
		found.date = dates[0]
	}
	return found
}

// labelledDates finds "Date: 5 Jan 2026", in one cell or two.
func labelledDates(cells []string) (dates []string) {
	for i, cell := range cells {
		label, date, _ := strings.Cut(cell, " ")
		if date == "" && i+1 < len(cells) {
			date = cells[i+1]
		}
		if field.Of(label) == field.Date && notation.IsDate(date) {
			dates = append(dates, date)
		}
	}
	return dates
}

// hasAnyDate is true also of a heading among the rows, such as that of a second night.
func (t table) hasAnyDate() bool {
	hasDate := func(cell string) bool {
		return notation.IsDate(cell) || slices.ContainsFunc(strings.Fields(cell), notation.IsDate)
	}
	for r := range t.data() {
		if labelledDates(r.Cells) != nil || slices.ContainsFunc(r.Cells, hasDate) {
			return true
		}
	}
	return false
}
