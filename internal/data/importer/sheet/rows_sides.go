package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
)

// readSides reads a row that has two sides, or a winner and a loser.
func (r *reader) readSides() {
	// Of several results, the one that has scores is read first.
	result := firstOf(append(filter(r.columns[field.Result], (*column).holdsScorelines), r.columns[field.Result]...))
	verdicts := r.newVerdicts()
	ofResult := filter(verdicts, func(v verdictColumn) bool { return v.column == result })
	others := filter(verdicts, func(v verdictColumn) bool { return v.column != result })
	winnerFirst := r.layout == winnersLayout || others != nil && r.scoresHaveWinnerFirst(result, others[0])
	byVenue := slices.ContainsFunc(r.allOf(verdictFields...), (*column).namesVenues)
	for range r.lines() {
		if r.isNotPlayed() || r.lacksASide() {
			r.add(nil, Ending{})
			continue
		}
		p, cell := r.pairing(), result.in(r.record)
		if r.layout == winnersLayout {
			r.readWinner(&p, cell)
		}
		r.checkRemark(cell, result)
		r.countSets(&p)
		if winnerFirst || notation.EndsEarly(cell) {
			r.readVerdicts(&p, others)
		}
		switch {
		case p.takeEnding(cell):
		case winnerFirst && p.outcome != notation.Unknown:
			p.takeScoreline(cell, r.conventions.decimalMark)
		default:
			r.readVerdicts(&p, ofResult)
		}
		r.readVerdicts(&p, others)
		if p.names[0] != nil && r.flag(field.Draw) || p.outcome == notation.Unknown && others != nil && r.endedWithoutWinner() {
			r.checkOutcome(&p, notation.Drawn, r.of(field.Draw))
		}
		if isAway, _ := notation.ParseVenue(r.cell(field.Home)); isAway && (p.scores[0] != nil || byVenue) {
			p.names[0], p.names[1] = p.names[1], p.names[0]
		}
		r.addPairing(p)
	}
	r.closeMatch()
	r.leaveOutByes()
}

// scoresHaveWinnerFirst is true of a file that writes "6-4 6-2" whichever side its column of winners names.
func (r *reader) scoresHaveWinnerFirst(result *column, winner verdictColumn) bool {
	firstAhead, secondAhead, secondWon := 0, 0, 0
	for _, row := range r.sample {
		scores, ok := notation.ParseScoreline(result.in(row), r.conventions.decimalMark)
		switch {
		case !ok:
		case scores[0] < scores[1]:
			secondAhead++
		case scores[0] > scores[1]:
			if firstAhead++; winner.read(row, r.namesIn(row)) == notation.Lost {
				secondWon++
			}
		}
	}
	return secondWon > 1 && 20*secondAhead <= firstAhead
}

// isNotPlayed is true of a game whose status or result says so. Apps often give those a score of 0-0.
func (r *reader) isNotPlayed() bool {
	for _, c := range r.columns[field.Status] {
		cell := c.in(r.record)
		yes, isFlag := notation.ParseFlag(cell)
		if notation.IsNotPlayed(cell) || yes && c.isHeaded(field.LeftOut) || isFlag && !yes && cell != "" && c.isHeaded(field.Played) {
			return true
		}
	}
	winner := r.cell(field.Winner)
	return winner == asNotPlayed || strings.EqualFold(r.cell(field.Result), "bye") || notation.IsNotPlayed(r.cell(field.Result)) ||
		r.has(field.Player2) && notation.IsNotPlayed(winner) && whoIsNamed(winner, r.namesIn(r.record)) == notation.Unknown
}

// lacksASide is true of a bye, or of a game whose players are not yet known: a whole row in which a side has no name and no score,
// and nothing says who won.
func (r *reader) lacksASide() bool {
	isEmpty := func(fields ...field.Field) bool {
		return every(fields, func(f field.Field) bool {
			return every(r.columns[f], func(c *column) bool {
				return c.in(r.record) == "" || !f.IsSide() && notation.IsAbsent(c.in(r.record))
			})
		})
	}
	return r.has(field.Player1, field.Player2) && (isEmpty(field.Player1, field.Score1) || isEmpty(field.Player2, field.Score2)) &&
		!isEmpty(field.Player1, field.Player2) && isEmpty(verdictFields...) && isEmpty(setFields...) && r.isWhole()
}

// isWhole is false of a line of text that was cut short, and of one that is no sentence in a list of them.
// A workbook does not save the empty cells at the end of a row.
func (r *reader) isWhole() bool {
	return (r.Separator == 0 || len(r.record.Cells) >= len(r.allColumns)) && !r.hasSplitColumn()
}

// endedWithoutWinner tells a draw from a game that is still to be played, where both leave the winner empty.
func (r *reader) endedWithoutWinner() bool {
	return slices.ContainsFunc(r.columns[field.Status], func(c *column) bool { return notation.IsDrawnStatus(c.in(r.record)) })
}

// readWinner has the first side win, unless the row says that it was a draw.
func (r *reader) readWinner(p *pairing, result string) {
	for _, f := range [...]field.Field{field.Winner, field.Loser} {
		if cell := r.cell(f); len(cell) > 1 && notation.ParseWord(cell) == notation.Drawn {
			r.refuseCell(r.of(f), apperr.Invalid("sheet_name_invalid"))
		}
	}
	saysDraw := func(c *column) bool {
		cell := c.in(r.record)
		scores, _ := notation.ParseScores(cell, r.conventions.decimalMark)
		areHalves := notation.Code(cell) == "0.5" || scores == [2]score.Score{score.One / 2, score.One / 2}
		return areHalves || notation.ParseWord(cell) == notation.Drawn
	}
	_, _, hasShootOut := notation.ParseShootOut(result)
	switch draws := filter(r.allOf(field.Result, field.Status), saysDraw); {
	case p.names[0] == nil:
	case r.flag(field.Draw):
		r.checkOutcome(p, notation.Drawn, r.of(field.Draw))
	case draws != nil:
		r.checkOutcome(p, notation.Drawn, draws[0])
	case p.scores[0] != nil || !hasShootOut: // or else the shoot-out says who went through
		r.checkOutcome(p, notation.Won, r.of(field.Winner))
	}
}

// readVerdicts reads columns that say who won. Each must be understood, and agree with what is known.
func (r *reader) readVerdicts(p *pairing, all []verdictColumn) {
	for _, c := range all {
		cell, v := c.in(r.record), c.read(r.record, p.names)
		if v == notation.Unknown && notation.IsAbsent(cell) {
			continue
		}
		if v == notation.Unknown {
			cell = notation.BracketRemark(cell)
		}
		if scores, ok := notation.ParseScoreline(cell, r.conventions.decimalMark); v == notation.Unknown && ok {
			if v = r.compare(scores[0], scores[1]); p.scores[0] == nil {
				p.scores = [2]*score.Score{&scores[0], &scores[1]}
			}
			r.checkRemark(cell, c.column)
		}
		switch saysYes, isFlag := notation.ParseFlag(cell); {
		case v == notation.Unknown:
			r.collectUnknownVerdict(c, p.names)
			r.refuseCell(c.column, apperr.Invalid("sheet_result_invalid"))
		case p.outcome == notation.Drawn && p.scores[0] != nil && isFlag && !saysYes: // "won: no" is true of a draw
		default:
			r.checkOutcome(p, v, c.column)
			_, scores := notation.CutWord(cell)
			p.takeScoreline(scores, r.conventions.decimalMark)
		}
	}
}

func (r *reader) checkOutcome(p *pairing, v notation.Outcome, c *column) {
	switch {
	case p.outcome == notation.Unknown || p.outcome == v:
		p.outcome = v
	case p.outcome == notation.Drawn && p.scores[0] != nil && (p.through == notation.Unknown || p.through == v):
		p.through = v
	default:
		r.refuseCell(c, apperr.Invalid("sheet_result_contradicted").At("map").With("Column", c.label()))
	}
}

func (r *reader) addPairing(p pairing) {
	r.readEnding(&p)
	for _, c := range r.unclear {
		if cell := c.in(r.record); p.outcome == notation.Unknown && notation.IsText(cell) && !notation.IsNotPlayed(cell) {
			r.refuseCell(c, apperr.Invalid("sheet_result_invalid"))
		}
	}
	if r.takeBye(p) {
		return
	}
	seats := p.seats()
	for _, seat := range seats {
		if notation.IsNoName(seat.Name) {
			r.refuse(noColumn, apperr.Invalid("sheet_name_invalid").With("Text", seat.Name))
		}
	}
	if r.has(field.Match) && (len(seats) > 0 || r.bad) {
		r.addToMatch(p)
	} else {
		r.add(seats, p.ending)
	}
}
