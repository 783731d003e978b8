// Package grid makes records of cells from a CSV, TSV, xlsx, JSON, JSON Lines or PGN file, whose format it knows by its content.
package grid

import (
	"iter"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of one file.
const (
	MaxBytes   = 200 << 20
	MaxResults = 2_000_000
	MaxSeats   = 10_000_000 // over all results; also the limit of records
	MaxColumns = 1000
)

// The refusals of a file past those limits.
var (
	errTooLarge       = apperr.TooLarge("sheet_too_large").Int("Limit", MaxBytes>>20)
	ErrTooManyResults = apperr.TooLarge("sheet_too_many_results").Int("Results", MaxResults).Int("Seats", MaxSeats)
	ErrTooWide        = apperr.TooLarge("sheet_too_many_columns").Int("Limit", MaxColumns)
)

// headRecords is how many records are looked at to find a separator or a header.
const headRecords = 100

// A Grid is a file of any format, as records of trimmed cells.
type Grid struct {
	// Records can be ranged over again, and may reuse a record's slice of cells. A format's own keys come first, on line 0.
	Records iter.Seq[Record]
	Format  i18n.Message
	// Notes tell of what the file holds beside these records.
	Notes     []i18n.Message
	Separator byte // if the format has one; it hints at the decimal mark
}

// A Part is one of a file's several grids: a sheet of a workbook, or a list in JSON.
type Part struct {
	Name string
	// A Hidden part is read only if it is asked for.
	Hidden bool
	// Preference is 1 for a name such as "games", -1 for a list that only wraps others, and otherwise 0.
	Preference int
	Open       func() (Grid, error)
}

// A Chooser picks the part that is to be read, and gives its name and its grid.
type Chooser func([]Part) (string, Grid, error)

// A Record is a line of the file, or several if a cell has line breaks.
type Record struct {
	Line  int
	Cells []string
}

// Head copies the first records that hold something.
func Head(records iter.Seq[Record]) (first []Record) {
	for r := range records {
		if r.IsBlank() {
			continue
		}
		if first = append(first, Record{r.Line, slices.Clone(r.Cells)}); len(first) == headRecords {
			break
		}
	}
	return first
}

// Cell is empty for a column that the record lacks.
func (r Record) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// IsBlank is true of ruled lines and code fences too.
func (r Record) IsBlank() bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool {
		return !strings.HasPrefix(cell, "```") && strings.ContainsFunc(cell, isNotRule)
	})
}

func isNotRule(r rune) bool {
	return r >= 'a' && r <= 'z' || !strings.ContainsRune(" -=_*~:+|–—─═┼", r)
}

// Quote lists the names of parts in a message.
func Quote(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = text.Quote(name)
	}
	return strings.Join(all, ", ")
}
