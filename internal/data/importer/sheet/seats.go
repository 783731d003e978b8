package sheet

import (
	"slices"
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
	unplaced []int // its lines that have neither place nor score
	bad      bool
}

// A matchKey has the date because numbering often starts again each night.
type matchKey struct {
	id   string
	date time.Time
}

// readSeats gathers a match's lines wherever they are. A line that leaves the
// match blank, as merged cells do, belongs to the one above.
func readSeats(r *reader) {
	var matches []*match
	byKey := map[matchKey]*match{}
	var current *match
	for range r.lines() {
		row, id := r.row(), text.Key(r.cell(matchField))
		if id == "" && current == nil {
			r.refuse(r.columns.of(matchField), apperr.Invalid("sheet_match_missing"))
			continue
		}
		dated := !r.bad && !isAbsent(r.cell(dateField))
		key := matchKey{id, midnight(row.PlayedAt)}
		switch {
		case id == "", current != nil && id == current.key.id && !dated:
		case current != nil && id == current.key.id && !current.dated:
			current.key, current.dated, current.PlayedAt = key, true, row.PlayedAt
			byKey[key] = current
		case byKey[key] != nil:
			current = byKey[key]
		default:
			current = &match{Row: row, key: key, dated: dated}
			byKey[key], matches = current, append(matches, current)
		}
		current.take(r, row)
	}
	for _, m := range matches {
		m.close(r)
	}
	slices.SortStableFunc(r.sheet.Problems, func(a, b Problem) int { return a.Line - b.Line })
}

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func (m *match) take(r *reader, row Row) {
	seat := Seat{
		Name:       r.player(),
		Team:       r.name(r.cell(teamField)),
		Place:      r.place(r.columns.of(placeField)),
		Score:      r.score(r.columns.of(scoreField)),
		Monopolies: r.count(monopoliesField),
		Eliminated: r.flag(eliminatedField),
		Forfeited:  r.flag(forfeitedField),
		Tags:       r.tags(seatTagField),
	}
	if isAbsent(seat.Team) {
		seat.Team = ""
	}
	if seat.Place == 0 && seat.Score == nil && !r.bad {
		m.unplaced = append(m.unplaced, row.Line)
	}
	if m.Note == "" {
		m.Note = row.Note
	}
	if m.Ending == nil {
		m.Ending = r.ending()
	}
	if m.Tags == nil {
		m.Tags = row.Tags
	}
	m.taken, m.Neutral, m.bad = append(m.taken, seat), m.Neutral || row.Neutral, m.bad || r.bad
}

// close leaves out a whole match for one bad line, because the rest would be rated wrongly.
func (m *match) close(r *reader) {
	switch {
	case len(m.unplaced) == len(m.taken):
		r.sheet.Unplayed++
	case len(m.unplaced) > 0:
		column := r.table.label(max(r.columns.of(placeField), r.columns.of(scoreField)))
		for _, line := range m.unplaced {
			r.sheet.Problems = append(r.sheet.Problems, Problem{line, column, apperr.Invalid("sheet_score_missing")})
		}
	case !m.bad:
		m.seats = pack(m.taken)
		r.sheet.Rows = append(r.sheet.Rows, m.Row)
	}
}
