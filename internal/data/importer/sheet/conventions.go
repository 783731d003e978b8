package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// conventions are how a file writes things, which no one cell can tell.
type conventions struct {
	lines       int
	dated       bool
	serialDates bool
	dateOrder   DateOrder   // empty if no date needs one
	decimalMark DecimalMark // empty if no number needs one
	keep        Keep        // empty if the file has no XP
	teams       Teams       // empty if no name has a joiner
	joiner      joiner
	firstDate   string
	ownSide     string // the first side of every row, if that has no column
}

// An ambiguity is what a file shows on a question with two answers, by example.
type ambiguity struct {
	first, second string // cells that allow only that answer
	open          string // a cell that the answer changes
}

func (d *ambiguity) note(cell string, first, second bool) {
	switch {
	case first && second:
		d.open = cmp.Or(d.open, cell)
	case first:
		d.first = cmp.Or(d.first, cell)
	case second:
		d.second = cmp.Or(d.second, cell)
	}
}

// evidence is gathered from every line, since the deciding cell may be the last.
type evidence struct {
	conventions
	teamEvidence
	order, mark ambiguity
	// days follows the dates with the day first, and with the month first.
	days [2]trend
}

func (s *survey) detectConventions() (conventions, error) {
	t, c, o := s.table, &s.columns, s.options
	numeric := slices.Concat(c[ratingField], c[xpField], c[balanceField])
	if !o.Times {
		numeric = slices.Concat(numeric, c[scoreField], c[score1Field], c[score2Field], c[winnerScoreField], c[loserScoreField])
	}
	sides := c.sides()
	maxLines := MaxResults
	if c.has(matchField) {
		maxLines = MaxSeats
	}
	e := evidence{teamEvidence: teamEvidence{pairings: map[[2]string]bool{}}}
	for r := range t.data() {
		if e.lines++; e.lines > maxLines {
			return conventions{}, tooManyResults()
		}
		e.noteDate(r.date(c))
		for _, column := range numeric {
			e.noteNumber(r.cell(column))
		}
		if scores := scorePair.FindStringSubmatch(r.cell(c.of(resultField))); scores != nil {
			e.noteNumber(scores[1])
			e.noteNumber(scores[2])
		}
		if len(sides) == 2 {
			e.noteSides(s.sideIn(r, player1Field, sides[0]), s.sideIn(r, player2Field, sides[1]))
		}
	}
	if c.has(player2Field) && !c.has(player1Field) {
		e.ownSide = cleanName(o.OwnSide)
	}
	if err := e.resolveTeams(o.Teams, t.headed(whiteHeader)(c.of(player1Field))); err != nil {
		return e.conventions, err
	}
	if err := e.resolveDateOrder(o.DateOrder); err != nil {
		return e.conventions, err
	}
	if err := e.resolveDecimalMark(o.DecimalMark, t.separator); err != nil {
		return e.conventions, err
	}
	if err := e.resolveKeep(c, o.Keep); err != nil {
		return e.conventions, err
	}
	return e.conventions, nil
}

func (e *evidence) noteDate(cell string) {
	if isUnknownDate(cell) {
		return
	}
	e.dated, e.serialDates = true, e.serialDates || isSerial(cell)
	m := parseMoment(cell, false)
	if e.firstDate == "" && (m.year != 0 || e.serialDates) {
		e.firstDate = cell
	}
	if m.swappable {
		e.days[0].note(m.roughDay(false))
		e.days[1].note(m.roughDay(true))
	}
	if m.swappable && m.day != m.month {
		e.order.note(cell, m.exists(), m.swapped().exists())
	}
}

func (e *evidence) noteNumber(cell string) {
	if strings.ContainsAny(cell, ".,") {
		point, comma := readings(cell)
		e.mark.note(cell, point, comma)
	}
}

func (e *evidence) resolveDateOrder(given DateOrder) error {
	answers := OneOf("date_order", DayFirst, MonthFirst)
	if e.days[1].distance < e.days[0].distance { // the dates lie closer together that way
		slices.Reverse(answers)
	}
	switch d := e.order; {
	case d == ambiguity{}:
	case given != "":
		e.dateOrder = given
	case d.first != "" && d.second != "":
		return ask(apperr.Invalid("sheet_dates_mixed").At("date_order").
			With("DayFirst", text.Quote(d.first)).With("MonthFirst", text.Quote(d.second)), answers...)
	case d.first != "":
		e.dateOrder = DayFirst
	case d.second != "":
		e.dateOrder = MonthFirst
	default:
		return ask(apperr.Invalid("sheet_dates_ambiguous").At("date_order").With("Text", text.Quote(d.open)), answers...)
	}
	return nil
}

// resolveDecimalMark trusts commas between cells to mean points in numbers, and doubts
// a point only between semicolons, which are how decimal commas get saved.
func (e *evidence) resolveDecimalMark(given DecimalMark, separator byte) error {
	switch d := e.mark; {
	case d.open == "":
	case given != "":
		e.decimalMark = given
	case d.first != "" && d.second == "":
		e.decimalMark = Point
	case d.second != "" && d.first == "":
		e.decimalMark = Comma
	case d.first == "" && (separator == ',' || separator != ';' && strings.Contains(d.open, ".")):
		e.decimalMark = Point
	default:
		return ask(apperr.Invalid("sheet_numbers_ambiguous").At("decimal_mark").With("Text", text.Quote(d.open)),
			OneOf("decimal_mark", Comma, Point)...)
	}
	return nil
}
