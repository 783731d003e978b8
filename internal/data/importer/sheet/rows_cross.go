package sheet

import (
	"cmp"
	"iter"
	"strconv"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// A meeting is what a cross table has for two players: the cell in the row of each.
type meeting struct {
	rows    [2]playerRow
	columns [2]*column
}

func (m meeting) cell(side int) string { return m.columns[side].in(m.rows[side].Record) }

func (m meeting) isEmpty() bool { return notation.IsAbsent(m.cell(0)) && notation.IsAbsent(m.cell(1)) }

func (m meeting) reversed() meeting {
	return meeting{[2]playerRow{m.rows[1], m.rows[0]}, [2]*column{m.columns[1], m.columns[0]}}
}

// readCrossTable takes a meeting for one game, unless most have two different scorelines: one at home and one away.
func (r *reader) readCrossTable() {
	rows, lead := r.playerRows(), 0
	for m := range r.meetings(rows) {
		if m.isEmpty() {
			continue
		}
		first, isScoreline := notation.ParseScores(m.cell(0), r.conventions.decimalMark)
		if second, isToo := notation.ParseScores(m.cell(1), r.conventions.decimalMark); isScoreline && isToo {
			lead += 1 - when(first == [2]score.Score{second[1], second[0]}, 2)
		}
	}
	for m := range r.meetings(rows) {
		switch {
		case m.isEmpty():
			r.sheet.Unplayed += 1 + when(lead > 0, 1)
		case lead > 0:
			r.addPairing(r.pairingIn(m))
			r.addPairing(r.pairingIn(m.reversed()))
		default:
			r.readMeeting(m)
		}
	}
}

// meetings yields each two players once.
func (r *reader) meetings(rows []playerRow) iter.Seq[meeting] {
	byHeader := map[string]*column{}
	for _, c := range r.columns[field.Result] {
		byHeader[text.Key(c.header)] = c
	}
	var own []*column // the column that has the games against each row
	for i, row := range rows[:min(len(rows), grid.MaxColumns)] {
		own = append(own, cmp.Or(byHeader[text.Key(row.name)], byHeader[strconv.Itoa(i+1)], noColumn))
	}
	return func(yield func(meeting) bool) {
		for i := range own {
			for j := i + 1; j < len(own); j++ {
				if !yield(meeting{[2]playerRow{rows[i], rows[j]}, [2]*column{own[j], own[i]}}) {
					return
				}
			}
		}
	}
}

// readMeeting reads one game: each player's own score, or else its result from the view of either or both.
func (r *reader) readMeeting(m meeting) {
	if notation.IsAbsent(m.cell(0)) {
		m = m.reversed()
	}
	if kindOf(m.cell(0)) == numbers && kindOf(m.cell(1)) == numbers && !areSharesOfAPoint(m) {
		p := r.startPairing(m)
		p.scores[0] = r.score(m.columns[0])
		r.record = m.rows[1].Record
		p.scores[1] = r.score(m.columns[1])
		r.record, p.outcome = m.rows[0].Record, r.compare(*p.scores[0], *p.scores[1])
		r.addPairing(p)
		return
	}
	theirs := r.pairingIn(m.reversed())
	isBad, p := r.bad, r.pairingIn(m)
	if r.bad = r.bad || isBad; theirs.outcome != notation.Unknown && !p.mirrors(theirs) {
		r.refuseCell(m.columns[0], apperr.Invalid("sheet_opponent_disagrees"))
	}
	r.addPairing(p)
}

func areSharesOfAPoint(m meeting) bool {
	first := notation.ParseOwnOutcome(m.cell(0))
	return first != notation.Unknown && first.Opposite() == notation.ParseOwnOutcome(m.cell(1))
}

func (p *pairing) mirrors(theirs pairing) bool {
	haveScores := p.scores[0] != nil && theirs.scores[0] != nil
	return p.outcome == theirs.outcome.Opposite() && (!haveScores || *p.scores[0] == *theirs.scores[1] && *p.scores[1] == *theirs.scores[0])
}

func (r *reader) startPairing(m meeting) pairing {
	r.record, r.bad = m.rows[0].Record, m.rows[0].bad || m.rows[1].bad
	return pairing{names: [2][]string{{m.rows[0].name}, {m.rows[1].name}}}
}

// pairingIn reads the first cell of a meeting by itself.
func (r *reader) pairingIn(m meeting) pairing {
	p, cell := r.startPairing(m), m.cell(0)
	scores, isScoreline := notation.ParseScoreline(cell, r.conventions.decimalMark)
	switch {
	case notation.IsAbsent(cell), p.takeEnding(cell):
	case isScoreline:
		p.scores, p.outcome = [2]*score.Score{&scores[0], &scores[1]}, r.compare(scores[0], scores[1])
	case notation.ParseOwnOutcome(cell) == notation.Unknown || notation.Code(cell) == "x":
		r.refuseCell(m.columns[0], apperr.Invalid("sheet_result_invalid"))
	default:
		p.outcome = notation.ParseOwnOutcome(cell)
	}
	return p
}
