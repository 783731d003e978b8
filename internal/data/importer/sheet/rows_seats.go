package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// A match gathers the lines of one result.
type match struct {
	Row
	key   matchKey
	dated bool // by a line of its own, rather than the one above
	taken []takenSeat
	bad   bool
}

// A takenSeat is what one line says of its player.
type takenSeat struct {
	Seat
	line, holes int
	partner     string
	// outcome is by a column of winners.
	outcome notation.Outcome
}

func (s takenSeat) isFirst() bool { return s.Place == 1 }

// A matchKey has the date, and any columns of seasons, months and weeks, because numbering often starts again.
type matchKey struct {
	id     string
	period [3]string
	date   time.Time
}

// readSeats gathers a match's lines. A line that leaves the match blank, as merged cells do, belongs to the one above.
func (r *reader) readSeats() {
	var runs []*match
	var current *match
	winnerIsNamed := r.of(field.Winner).mostly(func(cell string) bool { return !r.of(field.Winner).isOwnOutcome(cell) })
	namesGames := isUsualTag(r.of(field.Match)) && r.of(field.Match).mostly(notation.IsText)
	var period [3]string
	periodColumns := [...]*column{r.columnHeaded(field.Season), r.columnHeaded(field.Month), r.columnHeaded(field.Week)}
	if r.isGolf() && !r.options.Solo {
		r.holes = filter(r.allColumns, headed(field.Hole))
	}
	for range r.lines() {
		row, id := r.row(), r.matchID()
		if id == "" && current == nil {
			r.refuse(r.of(field.Match), apperr.Invalid("sheet_match_missing"))
			continue
		}
		dated := !r.bad && !notation.IsAbsent(r.cell(field.Date))
		for i, c := range periodColumns {
			period[i] = cmp.Or(c.in(r.record), period[i])
		}
		key := matchKey{id, period, midnight(row.PlayedAt)}
		continues := current != nil && id == current.key.id && period == current.key.period
		switch {
		case continues && key == current.key && namesGames && current.seats(r.player()): // the same game once more
			current = &match{Row: row, key: key, dated: dated}
			runs = append(runs, current)
		case id == "", continues && (!dated || key == current.key):
		case continues && !current.dated:
			current.key, current.dated, current.PlayedAt = key, true, row.PlayedAt
		default:
			current = &match{Row: row, key: key, dated: dated}
			runs = append(runs, current)
		}
		current.take(r, row, winnerIsNamed)
	}
	for _, m := range joinRuns(r.withoutRepeatedRuns(runs)) {
		m.close(r, winnerIsNamed)
	}
}

// matchID has both sides in it where a row names its opponent, since the column of matches may then be one of rounds.
func (r *reader) matchID() string {
	id := r.matchCells()
	if !r.has(field.Player2) {
		return id
	}
	own, theirs := r.sideKey(field.Player, field.Partner), r.sideKey(field.Player2)
	return strings.Join([]string{id, min(own, theirs), max(own, theirs)}, "\n")
}

// matchCells joins those of the columns of matches. One that is empty beside another is as above it, as in merged cells.
func (r *reader) matchCells() string {
	columns := r.columns[field.Match]
	if every(columns, func(c *column) bool { return c.in(r.record) == "" }) {
		return ""
	}
	if r.lastMatch == nil {
		r.lastMatch = make([]string, len(columns))
	}
	for i, c := range columns {
		r.lastMatch[i] = cmp.Or(text.Key(c.in(r.record)), r.lastMatch[i])
	}
	return strings.Join(r.lastMatch, "\n")
}

// sideKey is the same in whatever order a row has a side's players.
func (r *reader) sideKey(fields ...field.Field) string {
	var names []string
	for _, c := range r.allOf(fields...) {
		names = append(names, text.Key(c.in(r.record)))
	}
	slices.Sort(names)
	return strings.Join(names, " & ")
}

// joinRuns makes one match of the runs of lines that have the same key, unless the numbering starts again.
func joinRuns(runs []*match) (matches []*match) {
	if numberingStartsAgain(runs) {
		return runs
	}
	byKey := make(map[matchKey]*match, len(runs))
	for _, run := range runs {
		if m := byKey[run.key]; m != nil {
			m.taken = append(m.taken, run.taken...)
			m.addDetails(run.Row, run.bad)
		} else {
			byKey[run.key], matches = run, append(matches, run)
		}
	}
	return matches
}

// numberingStartsAgain is true of a file that keeps each match's lines together, and uses a number again for the same player,
// or for another winner.
func numberingStartsAgain(runs []*match) bool {
	first, clashes, alone := make(map[matchKey]*match, len(runs)), 0, 0
	for _, run := range runs {
		alone += when(len(run.taken) == 1, 1)
		earlier := first[run.key]
		if earlier == nil {
			first[run.key] = run
			continue
		}
		clashes += count(run.taken, func(seat takenSeat) bool {
			return earlier.seats(seat.Name) || seat.isFirst() && seat.Team == "" && earlier.has(takenSeat.isFirst)
		})
	}
	return clashes > 1 && 20*alone <= len(runs)
}

// mostCompared is how many of a match's players are looked through, so that a race of thousands takes no longer for each.
const mostCompared = 100

func (m *match) has(matches func(takenSeat) bool) bool {
	return slices.ContainsFunc(m.taken[:min(len(m.taken), mostCompared)], matches)
}

func (m *match) seats(name string) bool {
	return m.has(func(s takenSeat) bool { return s.Name == name })
}

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func (m *match) take(r *reader, row Row, winnerIsNamed bool) {
	seat := Seat{
		Name:       r.player(),
		Team:       r.name(r.cell(field.Team)),
		Place:      r.place(r.of(field.Place)),
		Score:      r.ownScore(),
		Monopolies: r.count(field.Monopolies),
		Eliminated: r.flag(field.Eliminated),
		Forfeited:  r.flag(field.Forfeited),
		Tags:       r.tags(field.SeatTag),
	}
	if r.has(field.Partner) {
		seat.Team = r.sideKey(field.Player, field.Partner)
	}
	if notation.IsAbsent(seat.Team) {
		seat.Team = ""
	}
	if seat.Place == notation.DidNotStart && !r.bad {
		r.unplaced++
		return
	}
	r.checkSeat(seat, r.of(field.Player))
	for _, seat := range r.teammatesIn(seat) {
		m.taken = append(m.taken, takenSeat{seat, row.Line, r.holesPlayed(), r.name(r.cell(field.Partner)), r.seatOutcome(seat, winnerIsNamed)})
	}
	row.Ending = r.ending()
	m.addDetails(row, r.bad)
}

// addDetails keeps the first of each that any line has.
func (m *match) addDetails(row Row, bad bool) {
	m.Note, m.Ending, m.Neutral, m.bad = cmp.Or(m.Note, row.Note), cmp.Or(m.Ending, row.Ending), m.Neutral || row.Neutral, m.bad || bad
	if m.Tags == nil {
		m.Tags = row.Tags
	}
}

// seatOutcome reads a cell that says whether a seat won, or names the player or the team that did.
func (r *reader) seatOutcome(seat Seat, winnerIsNamed bool) notation.Outcome {
	switch winner, cell := r.of(field.Winner), r.cell(field.Winner); {
	case notation.IsAbsent(cell):
		return notation.Unknown
	case text.Key(cell) == text.Key(seat.Name), text.Key(cell) == text.Key(seat.Team):
		return notation.Won
	case winnerIsNamed && notation.ParseWord(cell) != notation.Drawn:
		return notation.Lost
	case !winner.isOwnOutcome(cell):
		r.refuseCell(winner, apperr.Invalid("sheet_flag_invalid"))
		return notation.Unknown
	default:
		return winner.ownOutcome(cell)
	}
}

// seatPartners adds those who have no line of their own.
func (m *match) seatPartners() {
	for _, seat := range m.taken {
		if !notation.IsAbsent(seat.partner) && !m.has(func(s takenSeat) bool { return text.Key(s.Name) == text.Key(seat.partner) }) {
			seat.Name = seat.partner
			m.taken = append(m.taken, seat)
		}
	}
}

// close leaves out a whole match for one bad line, because the rest would be rated wrongly.
func (m *match) close(r *reader, winnerIsNamed bool) {
	if r.holes != nil && m.taken != nil && !m.bad {
		if m.keepWholeCards(r); m.taken == nil {
			return
		}
	}
	m.seatPartners()
	says := func(o notation.Outcome) bool {
		return slices.ContainsFunc(m.taken, func(s takenSeat) bool { return s.outcome == o })
	}
	seats, winners, hasWinner := make([]Seat, len(m.taken)), make([]bool, len(m.taken)), says(notation.Won)
	for i, taken := range m.taken {
		seats[i], winners[i] = taken.Seat, taken.outcome == notation.Won
	}
	isDraw := says(notation.Drawn) && !hasWinner
	if isDraw {
		dropOwnScores(seats)
		for i, taken := range m.taken {
			if taken.outcome == notation.Drawn && seats[i].isOpen() {
				seats[i].Place = 1
			}
		}
	}
	m.Seats = r.placeUnfinished(seats)
	agree := m.bad || r.placeByWinners(m.Row, m.Seats, winners)
	allOpen := every(m.Seats, Seat.isOpen)
	switch {
	case m.bad:
	case !agree, isDraw && !allowsADraw(m.Seats), says(notation.Lost) && (allOpen || winnerIsNamed && !hasWinner):
		r.sheet.Problems = append(r.sheet.Problems, Problem{Line: m.Line, Cause: r.errWinnerDisagrees()})
	case allOpen:
		r.sheet.Unplayed++
	case slices.ContainsFunc(m.Seats, Seat.isOpen):
		label := firstOf(r.allOf(field.Place, field.Score, field.Winner)).label()
		for i, seat := range m.Seats {
			if seat.isOpen() {
				r.sheet.Problems = append(r.sheet.Problems, Problem{m.taken[i].line, label, apperr.Invalid("sheet_score_missing")})
			}
		}
	default:
		r.addRow(m.Row)
		m.Seats = nil // which are packed now
	}
}
