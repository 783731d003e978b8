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
	// year is that of the first row if no date has one, and direction is 1 if later rows have later dates, or else -1.
	year, direction int
	ownSide         string // the first side of every row, if that has no column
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
	days               [2]trend
	hasYear, lacksYear bool
}

// detectConventions gives the likeliest ones, and the first question that they leave open.
func (s *survey) detectConventions(r reading) (conventions, error) {
	o, sides := s.options, r.sides()
	numeric := r.only(ratingField, xpField, balanceField).all()
	if !o.Times {
		numeric = append(numeric, r.only(scoreField, score1Field, score2Field, winnerScoreField, loserScoreField).all()...)
	}
	e := evidence{teamEvidence: teamEvidence{pairings: map[[2]string]bool{}}}
	for row := range s.data() {
		if e.lines++; e.lines > MaxSeats || e.lines > MaxResults && !r.has(matchField) {
			return conventions{}, tooManyResults()
		}
		e.noteDate(row.date(&r.columns))
		for _, column := range numeric {
			e.noteNumber(row.cell(column))
		}
		if scores := scorePair.FindStringSubmatch(row.cell(r.of(resultField))); scores != nil {
			e.noteNumber(scores[1])
			e.noteNumber(scores[2])
		}
		if len(sides) == 2 && !r.has(partnerField) {
			e.noteSides(row.cell(sides[0]), row.cell(sides[1]))
		}
	}
	if !r.has(player1Field) {
		e.ownSide = cleanName(o.OwnSide)
	}
	questions := []error{
		e.resolveTeams(o.Teams, s.headed(whiteHeader)(r.of(player1Field))), e.resolveDateOrder(o.DateOrder),
		e.resolveDecimalMark(o.DecimalMark, s.separator), e.resolveKeep(&r.columns, o.Keep),
	}
	e.resolveYear(o.Year)
	if r.has(partnerField) && o.Teams != WholeNames { // the opponents are then a team too
		e.teams, e.joiner = SplitNames, anyJoiner
	}
	return e.conventions, cmp.Or(questions...)
}

func (e *evidence) noteDate(cell string) {
	if isUnknownDate(cell) {
		return
	}
	e.dated, e.serialDates = true, e.serialDates || isSerial(cell)
	m := parseMoment(cell, false)
	if m.month == 0 && !e.serialDates {
		return
	}
	e.firstDate, e.hasYear, e.lacksYear = cmp.Or(e.firstDate, cell), e.hasYear || m.year != 0, e.lacksYear || m.year == 0
	m.year = cmp.Or(m.year, leapYear)
	e.days[0].note(m.roughDay(false))
	e.days[1].note(m.roughDay(true))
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

// resolveYear has one stand in until it is given, so that the rows can show which ones to offer.
func (e *evidence) resolveYear(given int) {
	if e.lacksYear && !e.hasYear && !e.serialDates {
		days := e.days[oneIf(e.dateOrder == MonthFirst)]
		e.year, e.direction = cmp.Or(given, leapYear), 1
		if days.falls > max(days.rises, 1) { // one fall may be from December to January
			e.direction = -1
		}
	}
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
