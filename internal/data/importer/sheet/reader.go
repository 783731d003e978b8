package sheet

import (
	"cmp"
	"slices"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
)

// A reader fills a sheet from a table, a line at a time. Reading a bad cell
// notes a problem and gives a zero value, so that layouts need no error handling.
type reader struct {
	table       table
	columns     *columns
	mapped      *columns
	each        field // what everyPlayer is mapped to
	conventions conventions
	options     Options
	zone        *time.Location
	sheet       *Sheet

	record record
	bad    bool // the record has a problem

	names              map[string]string            // cleaned, by how they are written
	tagNames           map[int]string               // by column
	tagSets            map[string]map[string]string // by their cells
	verdicts           [fieldCount]verdicts
	knockOut           [maxOrderColumns]bool // for each column of order
	winnerIsNamed      bool                  // in a row for each seat
	lastDate           moment
	lastGame           record
	repeats            int // lines that say the last game again
	seats              int
	skipped            []int // lines
	datesTaken         int   // from the line above
	brokenTies         int   // with no goals for the shoot-out
	unplaced           int   // seats that did not finish or start
	reversed, mirrored bool
	// These have the lines of the games whose named winner has the highest score, and the lowest.
	highestWon, lowestWon []int
}

func newReader(t table, l layout, found conventions, o Options) *reader {
	r := &reader{
		table: t, columns: l.columns, mapped: &l.assigned.mapped, each: l.assigned.each,
		conventions: found, options: o, zone: cmp.Or(o.Zone, time.UTC),
		sheet: &Sheet{}, names: map[string]string{}, tagNames: tagNames(t, l.columns, o), tagSets: map[string]map[string]string{},
	}
	r.lastDate, _ = found.parseDate(found.firstDate)
	for i, column := range l.columns[orderField] {
		r.knockOut[i] = t.holdsKnockOutRounds(column)
	}
	return r
}

// lines makes each line of data the current record, until the file is past a limit.
func (r *reader) lines() func(yield func() bool) {
	return func(yield func() bool) {
		width := r.table.width()
		for r.record = range r.table.body(r.skip) {
			if r.repeatsAGame() {
				continue
			}
			r.bad = false
			if cells := r.record.cells; len(cells) > width && slices.ContainsFunc(cells[width:], isFilled) {
				r.refuse(-1, apperr.Invalid("sheet_row_too_wide").Int("Cells", len(cells)).Int("Width", width))
			}
			if !yield() || r.isOverfull() {
				return
			}
		}
	}
}

func (r *reader) isOverfull() bool { return r.total() > MaxResults || r.seats > MaxSeats }

func (r *reader) total() int {
	return len(r.sheet.Rows) + max(len(r.sheet.Ratings), len(r.sheet.XP),
		len(r.sheet.Balances)) + len(r.sheet.Problems) + r.sheet.Unplayed
}

func (r *reader) skip(line int) { r.skipped = append(r.skipped, line) }

func (r *reader) refuse(column int, cause *apperr.Error) {
	if r.bad {
		return
	}
	problem := Problem{Line: r.record.line, Cause: cause}
	if column >= 0 {
		problem.Column = r.table.label(column)
	}
	r.sheet.Problems, r.bad = append(r.sheet.Problems, problem), true
}

// row reads the fields that every layout may have.
func (r *reader) row() Row {
	return Row{
		Line:     r.record.line,
		PlayedAt: r.playedAt(),
		Neutral:  r.flag(neutralField),
		Note:     r.note(),
		Tags:     r.tags(tagField),
		order:    r.order(),
	}
}

// add makes the current line a result, or an unplayed fixture if it has no seats.
func (r *reader) add(seats []Seat) { r.addWith(seats, nil) }

func (r *reader) addWith(seats []Seat, ending *Ending) {
	row := r.row()
	row.Ending = ending
	switch {
	case r.bad:
	case len(seats) == 0:
		r.sheet.Unplayed++
	default:
		if r.sheet.Rows == nil {
			r.sheet.Rows = make([]Row, 0, min(r.conventions.lines, MaxResults))
		}
		row.seats, r.seats = pack(seats), r.seats+len(seats)
		r.sheet.Rows = append(r.sheet.Rows, row)
	}
}

// finish checks the sheet as a whole, and puts it in playing order.
func (r *reader) finish() error {
	if r.isOverfull() {
		return tooManyResults()
	}
	if r.total() == 0 {
		return apperr.Invalid("sheet_empty")
	}
	r.refuseOddWinners()
	if err := r.joinMirroredRows(); err != nil {
		return err
	}
	slices.SortStableFunc(r.sheet.Problems, func(a, b Problem) int { return a.Line - b.Line })
	r.sort()
	return r.checkPlausible()
}

// refuseRows turns results into bad rows, for what shows only once the whole file is read.
func (r *reader) refuseRows(lines []int, cause *apperr.Error) {
	slices.Sort(lines)
	r.sheet.Rows = slices.DeleteFunc(r.sheet.Rows, func(row Row) bool {
		_, refused := slices.BinarySearch(lines, row.Line)
		if refused {
			r.sheet.Problems = append(r.sheet.Problems, Problem{Line: row.Line, Cause: cause})
		}
		return refused
	})
}

func tooManyResults() error {
	return apperr.TooLarge("sheet_too_many_results").Int("Results", MaxResults).Int("Seats", MaxSeats)
}
