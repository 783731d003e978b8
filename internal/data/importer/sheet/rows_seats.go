package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// A match gathers the lines of one result.
type match struct {
	Row
	key      matchKey
	dated    bool // by a line of its own, rather than the one above
	taken    []Seat
	lines    []int     // of each seat
	outcomes []outcome // of each seat, by a column of winners
	bad      bool
}

// A matchKey has the date, and any columns of seasons and months, because numbering often starts again.
type matchKey struct {
	id    string
	month [2]string // with its year
	date  time.Time
}

// readSeats gathers a match's lines. A line that leaves the match blank, as merged cells do, belongs to the one above.
func (r *reader) readSeats() {
	var runs []*match
	var current *match
	winnerIsNamed := r.mostly(r.of(winnerField), func(cell string) bool { return ownOutcome(cell) == unknown })
	namesGames := r.isUsualTag(r.of(matchField)) && r.mostly(r.of(matchField), isText)
	var month [2]string
	yearColumn, monthColumn := r.columnHeaded(orderHeaders[0]), r.columnHeaded(monthHeader)
	for range r.lines() {
		row, id := r.row(), text.Key(r.cell(matchField))
		if id == "" && current == nil {
			r.refuse(r.of(matchField), apperr.Invalid("sheet_match_missing"))
			continue
		}
		dated := !r.bad && !isAbsent(r.cell(dateField))
		month = [2]string{cmp.Or(r.record.cell(yearColumn), month[0]), cmp.Or(r.record.cell(monthColumn), month[1])}
		key := matchKey{id, month, midnight(row.PlayedAt)}
		continues := current != nil && id == current.key.id && month == current.key.month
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
	for _, m := range joinRuns(runs) {
		m.close(r)
	}
}

// joinRuns makes one match of the runs of lines that have the same key, unless the numbering starts again.
func joinRuns(runs []*match) (matches []*match) {
	if numberingStartsAgain(runs) {
		return runs
	}
	byKey := make(map[matchKey]*match, len(runs))
	for _, run := range runs {
		if m := byKey[run.key]; m != nil {
			m.taken, m.lines, m.outcomes = append(m.taken, run.taken...), append(m.lines, run.lines...), append(m.outcomes, run.outcomes...)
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
		alone += int(oneIf(len(run.taken) == 1))
		earlier := first[run.key]
		if earlier == nil {
			first[run.key] = run
			continue
		}
		clashes += len(filter(run.taken, func(seat Seat) bool {
			return earlier.seats(seat.Name) || seat.Place == 1 && seat.Team == "" && earlier.has(func(s Seat) bool { return s.Place == 1 })
		}))
	}
	return clashes > 1 && 20*alone <= len(runs)
}

// has looks only at the first seats, so that a race of thousands takes no longer for each.
func (m *match) has(matches func(Seat) bool) bool {
	const mostCompared = 100
	return slices.ContainsFunc(m.taken[:min(len(m.taken), mostCompared)], matches)
}

func (m *match) seats(name string) bool { return m.has(func(s Seat) bool { return s.Name == name }) }

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func (m *match) take(r *reader, row Row, winnerIsNamed bool) {
	seat := Seat{
		Name:       r.player(),
		Team:       r.name(r.cell(teamField)),
		Place:      r.place(r.of(placeField)),
		Score:      r.score(r.of(scoreField)),
		Monopolies: r.count(monopoliesField),
		Eliminated: r.flag(eliminatedField),
		Forfeited:  r.flag(forfeitedField),
		Tags:       r.tags(seatTagField),
	}
	if isAbsent(seat.Team) {
		seat.Team = ""
	}
	if seat.Place == didNotStart && !r.bad {
		r.unplaced++
		return
	}
	m.lines, m.outcomes = append(m.lines, row.Line), append(m.outcomes, r.seatOutcome(seat, winnerIsNamed))
	m.taken, row.Ending = append(m.taken, seat), r.ending()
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
func (r *reader) seatOutcome(seat Seat, winnerIsNamed bool) outcome {
	switch cell := r.cell(winnerField); {
	case isAbsent(cell):
		return unknown
	case text.Key(cell) == text.Key(seat.Name), text.Key(cell) == text.Key(seat.Team):
		return won
	case winnerIsNamed:
		return lost
	case ownOutcome(cell) == unknown:
		r.refuse(r.of(winnerField), apperr.Invalid("sheet_flag_invalid").With("Text", text.Quote(cell)))
		return unknown
	default:
		return ownOutcome(cell)
	}
}

// ownOutcome reads yes and no, or a word for how one's own game went.
func ownOutcome(cell string) outcome {
	switch yes, isFlag := parseFlag(cell); {
	case isFlag && yes, winWord.MatchString(fold(cell)):
		return won
	case isFlag, lossWord.MatchString(fold(cell)):
		return lost
	case drawWord.MatchString(fold(cell)), strings.EqualFold(cell, "d"):
		return drawn
	default:
		return unknown
	}
}

// close leaves out a whole match for one bad line, because the rest would be rated wrongly.
func (m *match) close(r *reader) {
	m.taken = r.placeUnfinished(m.taken)
	winners := make([]bool, len(m.taken))
	for i, o := range m.outcomes {
		if winners[i] = o == won; o == drawn && m.taken[i].isOpen() && !slices.Contains(m.outcomes, won) {
			m.taken[i].Place = 1
		}
	}
	agree := m.bad || r.placeByWinners(m.Row, m.taken, winners)
	allOpen := areOpen(m.taken)
	switch {
	case m.bad:
	case !agree, allOpen && slices.Contains(m.outcomes, lost):
		r.sheet.Problems = append(r.sheet.Problems, Problem{Line: m.Line, Cause: r.errWinnerDisagrees()})
	case allOpen:
		r.sheet.Unplayed++
	case slices.ContainsFunc(m.taken, Seat.isOpen):
		column := r.label(max(r.of(placeField), r.of(scoreField), r.of(winnerField)))
		for i, seat := range m.taken {
			if seat.isOpen() {
				r.sheet.Problems = append(r.sheet.Problems, Problem{m.lines[i], column, apperr.Invalid("sheet_score_missing")})
			}
		}
	default:
		m.Seats = m.taken
		r.sheet.Rows.add(m.Row)
	}
}
