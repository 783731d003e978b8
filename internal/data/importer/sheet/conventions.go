package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// conventions are how a file writes things, which no one cell can tell.
type conventions struct {
	lines       int
	dated       bool
	isDateGiven bool // by an option or a title
	serialDates bool
	// hasTimes is false if every date is at midnight. A zone beside those is only that of the program which saved them.
	hasTimes    bool
	dateOrder   notation.DateOrder   // empty if no date needs one
	decimalMark notation.DecimalMark // empty if no number needs one
	keep        Keep                 // empty if the file has no XP
	teams       Teams                // empty if no name has a joiner
	joiner      notation.Joiner
	firstDate   string
	seeded      string // a name with a rank or a rating beside it, if those change from game to game
	// year is that of the first row if no date has one, and direction is 1 if later rows have later dates, or else -1.
	year, direction int
	ownSide         string // the first side of every row, if that has no column
}

// leapYear stands in for a year that is not written, since it has every day.
const leapYear = 2024

var dateOrders = [...]notation.DateOrder{notation.DayFirst, notation.MonthFirst, notation.YearFirst}

func (found conventions) parseDate(cell string) (notation.Moment, bool) {
	parse := notation.ParseMoment
	if found.serialDates {
		parse = notation.ParseSerial
	}
	m := parse(cell).Under(found.dateOrder)
	m.Year = cmp.Or(m.Year, found.year)
	if !found.hasTimes && !found.serialDates {
		m.Clock = notation.Clock{}
	}
	return m, m.Exists() && m.Allows(found.dateOrder)
}

func (found conventions) withoutSeed(cell string) string {
	if found.seeded != "" {
		cell, _ = notation.CutSeed(cell)
	}
	return cell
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
	// days follows the dates under each of dateOrders.
	days               [len(dateOrders)]trend
	hasYear, lacksYear bool
	// seeds has the different numbers beside each name.
	seeds map[string][]string
}

// detectConventions gives the likeliest ones, and the first question that they leave open.
func (s *survey) detectConventions(r reading) (conventions, error) {
	o, sides := s.options, r.sides()
	numeric := r.allOf(field.Rating, field.XP, field.Balance)
	if !o.Times {
		numeric = slices.Concat(numeric, r.ownScores(), r.allOf(field.Score1, field.Score2, field.WinnerScore, field.LoserScore))
	}
	e := evidence{seeds: map[string][]string{}, teamEvidence: teamEvidence{pairings: map[[2]string]bool{}, keys: map[string]string{}}}
	e.hasTimes = r.isExport() // whose games may all be at midnight in UTC
	singles := r.columnsOfOnePlayer()
	seatsInALine := max(when(r.layout.hasPlayersDown(), len(s.allColumns)), 1)
	if r.layout == gamesLayout {
		for _, c := range r.allOf(field.Score, field.Place) {
			e.noteDate(dayOf(c))
		}
	}
	for row := range s.data() {
		if e.lines++; e.lines*seatsInALine > grid.MaxSeats || e.lines > grid.MaxResults && !r.has(field.Match) {
			return conventions{}, grid.ErrTooManyResults
		}
		e.noteDate(r.date(row))
		for _, c := range numeric {
			e.noteNumber(c.in(row))
		}
		for _, number := range notation.ScoresAsWritten(r.of(field.Result).in(row)) {
			e.noteNumber(number)
		}
		for _, side := range sides {
			e.noteSeed(side.in(row))
		}
		if len(sides) == 2 && !r.has(field.Partner) {
			e.noteSides(sides[0].in(row), sides[1].in(row))
		}
		for _, c := range singles {
			e.noteName(c.in(row))
		}
	}
	if date := cmp.Or(o.Date, s.title.date); !e.dated && date != "" && r.layout != holdingsLayout && !r.has(field.Rating) {
		e.isDateGiven = true
		e.noteDate(date)
	}
	if !r.has(field.Player1) {
		e.ownSide = notation.CleanName(o.OwnSide)
	}
	questions := []error{
		e.resolveTeams(o.Teams, r.of(field.Player1).isHeaded(field.HasWhite)), e.resolveDateOrder(o.DateOrder),
		e.resolveDecimalMark(o.DecimalMark, s.Separator), e.resolveKeep(&r.columns, o.Keep),
	}
	e.resolveYear(o.Year)
	if r.has(field.Partner) && o.Teams != WholeNames { // the opponents are then a team too
		e.teams, e.joiner = SplitNames, notation.AnyJoiner
	}
	return e.conventions, cmp.Or(questions...)
}

func (e *evidence) noteDate(cell string) {
	if notation.IsUnknownDate(cell) {
		return
	}
	e.dated, e.serialDates = true, e.serialDates || notation.IsSerial(cell)
	m := notation.ParseMoment(cell)
	if m.Month == 0 && !e.serialDates {
		return
	}
	e.firstDate, e.hasYear, e.lacksYear = cmp.Or(e.firstDate, cell), e.hasYear || m.Year != 0, e.lacksYear || m.Year == 0
	e.hasTimes = e.hasTimes || !m.IsMidnight()
	m.Year = cmp.Or(m.Year, leapYear)
	for i, order := range dateOrders {
		e.days[i].note(m.Under(order).RoughDay())
	}
	if swapped := m.Under(notation.MonthFirst); swapped != m {
		e.order.note(cell, m.Exists(), swapped.Exists())
	}
}

// noteSeed wants one name with several numbers, not all of them small, since "Ana (2)" and "Ana (3)" may be two people.
func (e *evidence) noteSeed(cell string) {
	const several = 3
	name, number := notation.CutSeed(cell)
	if number == "" || e.seeded != "" || len(e.seeds) > maxPairings || slices.Contains(e.seeds[name], number) {
		return
	}
	e.seeds[name] = append(e.seeds[name], number)
	isLarge := func(number string) bool { return len(number) > 1 }
	if len(e.seeds[name]) >= several && slices.ContainsFunc(e.seeds[name], isLarge) {
		e.seeded = strings.Clone(cell)
	}
}

func (e *evidence) noteNumber(cell string) {
	if strings.ContainsAny(cell, ".,") {
		point, comma := notation.Marks(cell)
		e.mark.note(cell, point, comma)
	}
}

func (e *evidence) resolveDateOrder(given notation.DateOrder) error {
	answers := OneOf("date_order", notation.DayFirst, notation.MonthFirst)
	dayFirst, monthFirst, yearFirst := e.days[0].distance, e.days[1].distance, e.days[2].distance
	if monthFirst < dayFirst { // the dates lie closer together that way
		slices.Reverse(answers)
	}
	switch d := e.order; {
	case given != "" && (d != ambiguity{} || given == notation.YearFirst):
		e.dateOrder = given
	case given == "" && 2*yearFirst < min(dayFirst, monthFirst):
		return ask(apperr.Invalid("sheet_dates_short").At("date_order").With("Text", text.Quote(e.firstDate)),
			append(OneOf("date_order", notation.YearFirst), answers...)...)
	case d == ambiguity{}:
	case d.first != "" && d.second != "":
		return ask(apperr.Invalid("sheet_dates_mixed").At("date_order").
			With("DayFirst", text.Quote(d.first)).With("MonthFirst", text.Quote(d.second)), answers...)
	case d.first != "":
		e.dateOrder = notation.DayFirst
	case d.second != "":
		e.dateOrder = notation.MonthFirst
	default:
		return ask(apperr.Invalid("sheet_dates_ambiguous").At("date_order").With("Text", text.Quote(d.open)), answers...)
	}
	return nil
}

// resolveYear has one stand in until it is given, so that the rows can show which ones to offer.
func (e *evidence) resolveYear(given int) {
	if e.lacksYear && !e.hasYear && !e.serialDates {
		days := e.days[when(e.dateOrder == notation.MonthFirst, 1)]
		e.year, e.direction = cmp.Or(given, leapYear), 1
		if days.falls > max(days.rises, 1) { // one fall may be from December to January
			e.direction = -1
		}
	}
}

// resolveDecimalMark trusts commas between cells to mean points in numbers, and doubts
// a point only between semicolons, which are how decimal commas get saved.
func (e *evidence) resolveDecimalMark(given notation.DecimalMark, separator byte) error {
	switch d := e.mark; {
	case d.open == "":
	case given != "":
		e.decimalMark = given
	case d.first != "" && d.second == "":
		e.decimalMark = notation.Point
	case d.second != "" && d.first == "":
		e.decimalMark = notation.Comma
	case d.first == "" && (separator == ',' || separator != ';' && strings.Contains(d.open, ".")):
		e.decimalMark = notation.Point
	default:
		return ask(apperr.Invalid("sheet_numbers_ambiguous").At("decimal_mark").With("Text", text.Quote(d.open)),
			OneOf("decimal_mark", notation.Comma, notation.Point)...)
	}
	return nil
}
