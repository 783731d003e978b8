package sheet

import (
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// A title is what stands above a table.
type title struct {
	// quoted is its start, for a message.
	quoted string
	// date is the only one that follows a word such as "Date". One with no such word may be that of the last change.
	date string
}

func (t table) findTitle() title {
	var cells, dates []string
	for r := range t.Records {
		if r.Line > t.header.Line || r.Line == t.header.Line && t.header.Cells != nil {
			break
		}
		if r.IsBlank() {
			continue
		}
		line := filter(r.Cells, isFilled)
		label, date, _ := strings.Cut(strings.Join(line, " "), " ")
		if cells = append(cells, line...); field.Of(label) == field.Date && notation.IsDate(date) {
			dates = append(dates, date)
		}
	}
	found := title{quoted: text.Quote(strings.Join(cells, " "))}
	if len(dates) == 1 {
		found.date = dates[0]
	}
	return found
}
