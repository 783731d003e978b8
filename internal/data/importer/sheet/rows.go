package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
)

// A reader fills a sheet from a table, a line at a time. Reading a bad cell
// notes a problem and gives a zero value, so that layouts need no error handling.
type reader struct {
	*survey
	reading
	conventions conventions
	sheet       *Sheet

	record grid.Record
	bad    bool // the record has a problem

	names              map[string]string     // cleaned, by how they are written
	knockOut           [maxOrderColumns]bool // for each column of order
	sums               []score.Score         // of the scores so far, by column
	holes              []*column             // of a card of golf
	lastDate           notation.Moment
	lastMatch          []string // the cell of each column of matches
	repeatFinder       *repeatFinder
	game               *teamGame // whose lines are being read
	repeats            int       // lines that say an earlier game again
	oneSided           int       // games that have only one row, where the others have two
	seats              int
	skipped            []int // lines
	datesTaken         int   // from the line above
	brokenTies         int   // with no goals for the shoot-out
	unplaced           int   // seats that did not finish or start
	cardsLeftOut       int
	reversed, mirrored bool
	zeros              zeroCount
	byes               map[string]byeRecord // by their word
	// These have the lines of the games whose named winner has the highest score, and the lowest.
	highestWon, lowestWon []int
}

// readAll completes the chosen reading, and reads the whole table by it.
func (s *survey) readAll(chosen *reading) (*Sheet, error) {
	if err := s.addDetails(chosen); err != nil {
		return nil, err
	}
	found, err := s.detectConventions(*chosen)
	if err != nil {
		return nil, err
	}
	r := s.read(*chosen, found)
	if err := r.finish(); err != nil {
		return nil, err
	}
	r.sheet.Reading, r.sheet.Columns, r.sheet.excerpts = r.describe(), s.outline(&r.columns), s.excerpts(&r.columns)
	return r.sheet, nil
}

func (s *survey) read(how reading, found conventions) *reader {
	r := &reader{survey: s, reading: how, conventions: found, names: map[string]string{}, sums: make([]score.Score, len(s.allColumns))}
	r.byes = map[string]byeRecord{}
	r.sheet = &Sheet{
		Rows: newRows(cmp.Or(s.options.Zone, time.UTC), min(found.lines, grid.MaxResults)), layout: how.layout,
		Tags:     r.tagNames(field.Tag, field.TagPrefix, s.options.Tags),
		SeatTags: r.tagNames(field.SeatTag, field.SeatTagPrefix, s.options.SeatTags),
	}
	r.lastDate, _ = found.parseDate(found.firstDate)
	for i, c := range r.columns[field.Order] {
		r.knockOut[i] = holdsKnockOutRounds(c)
	}
	switch {
	case r.layout.hasTwoSides():
		r.readSides()
	case r.layout == seatsLayout:
		r.readSeats()
	case r.layout == gamesLayout:
		r.readGamesAcross()
	case r.layout == crossLayout && r.isWallChart():
		r.readRounds()
	case r.layout == crossLayout:
		r.readCrossTable()
	case r.layout == entriesLayout:
		r.readEntries()
	case r.layout == holdingsLayout:
		r.readHoldings()
	case r.has(field.Rating):
		r.readRatingsAcross()
	case r.has(field.Team):
		r.readTeamsAcross()
	default:
		r.readPlayersInRow()
	}
	return r
}

// lines makes each line of data the current record, until the file is past a limit.
func (r *reader) lines() func(yield func() bool) {
	return func(yield func() bool) {
		width, read := len(r.allColumns), r.all()
		for r.record = range r.body(r.skip) {
			if r.isSumOfRows() || r.isHeading() || r.isPar() || r.isHeaderAgain(read) {
				r.skip(r.record.Line)
				continue
			}
			if r.repeatsAGame() {
				continue
			}
			r.bad = false
			if cells := r.record.Cells; len(cells) > width && slices.ContainsFunc(cells[width:], isFilled) {
				r.refuse(noColumn, apperr.Invalid("sheet_row_too_wide").Int("Cells", len(cells)).Int("Width", width))
			}
			if !yield() || r.isOverfull() {
				return
			}
		}
	}
}

// isSumOfRows knows a row of totals without a label by its sums. Where the header has the players, a game could look
// the same, and so it wants more rows and sums.
func (r *reader) isSumOfRows() bool {
	for _, f := range [...]field.Field{field.Date, field.Player1, field.Player2, field.Winner, field.Loser, field.Player} {
		if r.cell(f) != "" {
			return false
		}
	}
	sums := 0
	for _, f := range [...]field.Field{field.Score, field.Score1, field.Score2} {
		for _, c := range r.columns[f] {
			cell := c.in(r.record)
			switch value, _ := notation.ParseScore(cell, r.conventions.decimalMark); {
			case !notation.IsAbsent(cell) && value != r.sums[c.index]:
				return false
			case value != 0:
				sums++
			}
		}
	}
	return r.has(field.Player2) && sums > 0 || sums > 1 && r.sheet.Rows.Len() > 2
}

// isHeading is true of a line that has only a cell such as "Round 2", and so no part of a game.
func (r *reader) isHeading() bool {
	if count(r.record.Cells, isFilled) != 1 || !r.layout.hasTwoSides() {
		return false
	}
	cell := strings.Join(r.record.Cells, "")
	return notation.IsText(cell) && strings.ContainsAny(cell, "#0123456789") && r.names[cell] == "" &&
		notation.ParseMoment(cell).Month == 0 && !sentence.MatchString(cell)
}

// isHeaderAgain allows for other cells in the columns that are not read, such as "Round 2".
func (r *reader) isHeaderAgain(read []*column) bool {
	return len(read) > 2 && every(read, func(c *column) bool { return c.header != "" && strings.EqualFold(c.in(r.record), c.header) })
}

func (r *reader) isOverfull() bool { return r.total() > grid.MaxResults || r.seats > grid.MaxSeats }

func (r *reader) total() int {
	return r.sheet.Rows.Len() + max(len(r.sheet.Ratings), len(r.sheet.XP),
		len(r.sheet.Balances)) + len(r.sheet.Problems) + r.sheet.Unplayed
}

func (r *reader) skip(line int) { r.skipped = append(r.skipped, line) }

func (r *reader) refuse(c *column, cause *apperr.Error) {
	if r.bad {
		return
	}
	problem := Problem{Line: r.record.Line, Cause: cause}
	if c != noColumn {
		problem.Column = c.label()
	}
	r.sheet.Problems, r.bad = append(r.sheet.Problems, problem), true
}

// row reads the fields that every layout may have.
func (r *reader) row() Row {
	return Row{
		Line:     r.record.Line,
		PlayedAt: r.playedAt(),
		Neutral:  r.flag(field.Neutral),
		Note:     r.note(),
		Tags:     r.tags(field.Tag),
		order:    r.order(),
	}
}

// add makes the current line a result, or an unplayed fixture if it has no seats.
func (r *reader) add(seats []Seat, ending Ending) {
	row := r.row()
	row.Ending = ending
	switch {
	case r.bad:
	case len(seats) == 0:
		r.sheet.Unplayed++
	default:
		row.Seats = seats
		r.addRow(row)
	}
}

// finish checks the sheet as a whole, and puts it in playing order.
func (r *reader) finish() error {
	if r.isOverfull() {
		return grid.ErrTooManyResults
	}
	if r.total() == 0 {
		return errEmpty
	}
	r.refuseOddWinners()
	if err := r.joinMirroredRows(); err != nil {
		return err
	}
	slices.SortStableFunc(r.sheet.Problems, func(a, b Problem) int { return a.Line - b.Line })
	slices.SortStableFunc(r.sheet.UnknownWords, func(a, b UnknownWord) int { return b.Rows - a.Rows })
	r.sort()
	return r.checkPlausible()
}

// refuseRows turns results into bad rows, for what shows only once the whole file is read.
func (r *reader) refuseRows(lines []int, cause *apperr.Error) {
	slices.Sort(lines)
	r.sheet.Rows.list = slices.DeleteFunc(r.sheet.Rows.list, func(row packedRow) bool {
		_, refused := slices.BinarySearch(lines, int(row.line))
		if refused {
			r.sheet.Problems = append(r.sheet.Problems, Problem{Line: int(row.line), Cause: cause})
		}
		return refused
	})
}
