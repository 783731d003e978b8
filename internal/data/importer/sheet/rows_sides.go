package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

var (
	// noName is what stands in for a player who is not known.
	noName = regexp.MustCompile(`(?i)^(?:[-–—?*]+|tb[ad]|#(?:n/a|ref!|value!|name\?))$`)
	// danglingJoiner is on a name whose teammate has gone into another cell or line.
	danglingJoiner = regexp.MustCompile(`^&|&$|^[+/] | [+/]$`)
	notPlayed      = whole(`scheduled|pending|upcoming|planned|postponed|cancell?ed|void|deleted|notstarted|notplayed|unplayed|` +
		`aban|inprogress|ongoing|noresult|agendad[oa]|pendente|pendiente|adiad[oa]|cancelad[oa]|programad[oa]|aplazado|geplant|` +
		`abgesagt|verlegt`)
	forfeitWord = whole(`wo|walkover|forfeit(?:ed)?|kampflos`)
)

// A pairing is two sides and how their game ended: by scores, or else by a verdict.
type pairing struct {
	names   [2][]string
	scores  [2]*score.Score
	outcome outcome
	// through is for level scores that have a winner all the same.
	through outcome
	ending  Ending
}

// readSides reads a row that has two sides, or a winner and a loser.
func (r *reader) readSides() {
	// Of several results, the one that has scores is read first.
	result, verdicts := -1, r.newVerdicts()
	if results := preferring(r.columns[resultField], r.holdsScorelines); results != nil {
		result = results[0]
	}
	ofResult := filter(verdicts, func(v verdictColumn) bool { return v.column == result })
	others := filter(verdicts, func(v verdictColumn) bool { return v.column != result })
	winnerFirst := r.layout == winnersLayout || others != nil && r.scoresHaveWinnerFirst(result, others[0])
	for range r.lines() {
		if r.isNotPlayed() {
			r.add(nil, Ending{})
			continue
		}
		p, cell := r.pairing(), r.record.cell(result)
		if r.layout == winnersLayout {
			r.readWinner(&p, cell)
		}
		r.countSets(&p)
		if winnerFirst || endsEarly(cell) {
			r.readVerdicts(&p, others)
		}
		switch {
		case p.takeEnding(cell):
		case winnerFirst && p.outcome != unknown:
			p.takeScoreline(cell, r.conventions.decimalMark)
		default:
			r.readVerdicts(&p, ofResult)
		}
		r.readVerdicts(&p, others)
		if p.names[0] != nil && r.flag(drawField) || p.outcome == unknown && others != nil && r.endedWithoutWinner() {
			r.checkOutcome(&p, drawn, r.of(drawField))
		}
		if p.scores[0] != nil && isAway(r.cell(homeField)) {
			p.names[0], p.names[1] = p.names[1], p.names[0]
		}
		r.addPairing(p)
	}
}

// scoresHaveWinnerFirst is true of a file that writes "6-4 6-2" whichever side its column of winners names.
func (r *reader) scoresHaveWinnerFirst(result int, winner verdictColumn) bool {
	firstAhead, secondAhead, secondWon := 0, 0, 0
	for _, row := range r.sample {
		scores, ok := parseScoreline(row.cell(result), r.conventions.decimalMark)
		switch {
		case !ok:
		case scores[0] < scores[1]:
			secondAhead++
		case scores[0] > scores[1]:
			if firstAhead++; winner.read(row, r.namesIn(row)) == lost {
				secondWon++
			}
		}
	}
	return secondWon > 1 && 20*secondAhead <= firstAhead
}

// isAway reads a cell that says where one's own club played, or whether it was at home.
func isAway(cell string) bool {
	yes, ok := parseFlag(cell)
	return cell != "" && (ok && !yes || away.MatchString(fold(cell)))
}

// isNotPlayed is true of a bye, and of a game whose status says so. Apps often give those a score of 0-0.
func (r *reader) isNotPlayed() bool {
	for _, column := range r.columns[statusField] {
		cell := r.record.cell(column)
		if yes, isFlag := parseFlag(cell); notPlayed.MatchString(fold(cell)) || yes && r.headed(byeHeader)(column) ||
			isFlag && !yes && cell != "" && r.headed(playedHeader)(column) {
			return true
		}
	}
	isBye := func(f field) bool { return strings.EqualFold(r.cell(f), "bye") }
	saysSo := func(f field) bool { return isText(r.cell(f)) && notPlayed.MatchString(fold(r.cell(f))) }
	return isBye(player1Field) || isBye(player2Field) || isBye(loserField) || isBye(resultField) ||
		saysSo(resultField) || r.has(player2Field) && saysSo(winnerField) && whoIsNamed(r.cell(winnerField), r.namesIn(r.record)) == unknown
}

// endedWithoutWinner tells a draw from a game that is still to be played, where both leave the winner empty.
func (r *reader) endedWithoutWinner() bool {
	return slices.ContainsFunc(r.columns[statusField], func(column int) bool {
		status := fold(r.record.cell(column))
		return len(status) > 1 && (drawWord.MatchString(status) || chessDraw.MatchString(status) || slices.Contains(lichessDraws, status))
	})
}

// readWinner has the first side win, unless the row says that it was a draw.
func (r *reader) readWinner(p *pairing, result string) {
	for _, f := range [...]field{winnerField, loserField} {
		if cell := r.cell(f); len(cell) > 1 && drawWord.MatchString(strings.ToLower(cell)) {
			r.refuse(r.of(f), apperr.Invalid("sheet_name_invalid").With("Text", text.Quote(cell)))
		}
	}
	saysDraw := func(column int) bool {
		cell := r.record.cell(column)
		return isText(cell) && drawWord.MatchString(fold(cell)) || strings.HasPrefix(halves.Replace(cell), ".5")
	}
	switch draws := filter(r.columns[resultField], saysDraw); {
	case p.names[0] == nil:
	case r.flag(drawField):
		r.checkOutcome(p, drawn, r.of(drawField))
	case draws != nil:
		r.checkOutcome(p, drawn, draws[0])
	case p.scores[0] != nil || shootOutIn(result) == nil: // or else the shoot-out says who went through
		r.checkOutcome(p, won, r.of(winnerField))
	}
}

// takeScoreline adds scores to a known verdict, whichever way round they are
// written. A cell such as "walkover" adds nothing.
func (p *pairing) takeScoreline(cell string, mark DecimalMark) {
	if cell == "" || p.scores[0] != nil {
		return
	}
	scores, ok := parseScores(cell, mark)
	if ok && isSettledLater(cell, scores) && (p.outcome == won || p.outcome == lost) {
		p.outcome, p.through = drawn, p.outcome
	}
	if ok && (scores[0] == scores[1]) == (p.outcome == drawn) {
		if compare(scores[0], scores[1]) != p.outcome {
			scores[0], scores[1] = scores[1], scores[0]
		}
		p.scores = [2]*score.Score{&scores[0], &scores[1]}
	}
}

// pairing wants both sides or neither, and both scores or neither.
func (r *reader) pairing() pairing {
	first, second, firstScore, secondScore := player1Field, player2Field, score1Field, score2Field
	if r.layout == winnersLayout {
		first, second, firstScore, secondScore = winnerField, loserField, winnerScoreField, loserScoreField
	}
	p := pairing{names: [2][]string{r.side(first), r.side(second)}}
	if r.has(firstScore, secondScore) {
		p.scores = [2]*score.Score{r.score(r.of(firstScore)), r.score(r.of(secondScore))}
	}
	played := p.scores[0] != nil || !isAbsent(r.cell(resultField)) ||
		!isAbsent(r.cell(setField)) || !isAbsent(r.cell(setScore1Field))
	if r.conventions.ownSide != "" && (played || p.names[1] != nil) {
		p.names[0] = []string{r.conventions.ownSide}
	}
	if p.names[0] != nil && !isAbsent(r.cell(partnerField)) {
		p.names[0] = append(p.names[0], r.side(partnerField)...)
	}
	for i, f := range [...]field{first, second} {
		if p.names[i] == nil && (played || p.names[1-i] != nil) {
			r.refuse(r.of(f), apperr.Invalid("sheet_name_missing"))
		}
	}
	for i, f := range [...]field{firstScore, secondScore} {
		if p.scores[i] == nil && p.scores[1-i] != nil {
			r.refuse(r.of(f), apperr.Invalid("sheet_score_missing"))
		}
	}
	if p.scores[0] != nil && p.scores[1] != nil {
		p.outcome = r.compare(*p.scores[0], *p.scores[1])
	}
	return p
}

func (r *reader) compare(first, second score.Score) outcome {
	if r.options.LowestWins {
		return compare(second, first)
	}
	return compare(first, second)
}

func (r *reader) side(f field) (names []string) {
	for _, column := range r.columns[f] {
		cell := r.record.cell(column)
		switch {
		case cell == "" || len(r.columns[f]) > 1 && isAbsent(cell) && names != nil:
		case strings.ContainsAny(cell, teammateSigns) && danglingJoiner.MatchString(cell):
			r.refuse(column, apperr.Invalid("sheet_teammate_missing").With("Text", text.Quote(cell)))
		case r.conventions.teams == SplitNames:
			for _, part := range r.conventions.joiner.parts(cell) {
				names = append(names, r.name(part))
			}
		default:
			names = append(names, r.name(cell))
		}
	}
	return names
}

// readVerdicts reads columns that say who won. Each must be understood, and agree with what is known.
func (r *reader) readVerdicts(p *pairing, all []verdictColumn) {
	for _, c := range all {
		cell, v := r.record.cell(c.column), c.read(r.record, p.names)
		if v == unknown && isAbsent(cell) {
			continue
		}
		if scores, ok := parseScoreline(cell, r.conventions.decimalMark); v == unknown && ok {
			if v = r.compare(scores[0], scores[1]); p.scores[0] == nil {
				p.scores = [2]*score.Score{&scores[0], &scores[1]}
			}
		}
		switch saysYes, isFlag := parseFlag(cell); {
		case v == unknown:
			r.refuse(c.column, apperr.Invalid("sheet_result_invalid").With("Text", text.Quote(cell)))
		case p.outcome == drawn && p.scores[0] != nil && isFlag && !saysYes: // "won: no" is true of a draw
		default:
			r.checkOutcome(p, v, c.column)
		}
	}
}

func (r *reader) checkOutcome(p *pairing, v outcome, column int) {
	switch {
	case p.outcome == unknown || p.outcome == v:
		p.outcome = v
	case p.outcome == drawn && p.scores[0] != nil && (p.through == unknown || p.through == v):
		p.through = v
	default:
		r.refuse(column, apperr.Invalid("sheet_result_contradicted").At("map").
			With("Text", text.Quote(r.record.cell(column))).With("Column", r.label(column)))
	}
}

func (r *reader) addPairing(p pairing) {
	r.readEnding(&p)
	for _, column := range r.unclear {
		if cell := r.record.cell(column); p.outcome == unknown && isText(cell) && !notPlayed.MatchString(fold(cell)) {
			r.refuse(column, apperr.Invalid("sheet_result_invalid").With("Text", text.Quote(cell)))
		}
	}
	seats := p.seats()
	for _, seat := range seats {
		if len(seat.Name) <= len("#value!") && noName.MatchString(seat.Name) {
			r.refuse(-1, apperr.Invalid("sheet_name_invalid").With("Text", seat.Name))
		}
	}
	r.add(seats, p.ending)
}

// seats are none for a game not yet played. They have places where their scores do not tell who won.
func (p *pairing) seats() []Seat {
	if p.outcome == unknown {
		return nil
	}
	seats := make([]Seat, 0, len(p.names[0])+len(p.names[1]))
	for i, loses := range [...]outcome{lost, won} {
		seat := Seat{Score: p.scores[i]}
		if seat.Score == nil || p.outcome == p.through {
			if seat.Place = 1; p.outcome == loses {
				seat.Place = 2
			}
		}
		if len(p.names[0]) > 1 || len(p.names[1]) > 1 {
			seat.Team = strconv.Itoa(i + 1)
		}
		for _, seat.Name = range p.names[i] {
			seats = append(seats, seat)
		}
	}
	return seats
}
