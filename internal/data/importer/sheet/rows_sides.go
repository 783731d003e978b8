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

func readSides(r *reader) {
	for _, f := range verdictFields {
		r.verdicts[f] = r.newVerdicts(f, r.of(f))
	}
	winnerFirst := r.scoresHaveWinnerFirst()
	for range r.lines() {
		if r.isNotPlayed() {
			r.add(nil, Ending{})
			continue
		}
		p := r.pairing(player1Field, player2Field, score1Field, score2Field)
		r.countSets(&p)
		result := r.cell(resultField)
		if winnerFirst || endsEarly(result) {
			r.readVerdicts(&p, winnerField, loserField)
		}
		switch {
		case p.takeEnding(result):
		case winnerFirst && p.outcome != unknown:
			p.takeScoreline(result, r.conventions.decimalMark)
		default:
			r.readVerdicts(&p, resultField)
		}
		r.readVerdicts(&p, result2Field, winnerField, loserField)
		if r.flag(drawField) || p.outcome == unknown && r.endedWithoutWinner() {
			r.checkOutcome(&p, drawn, drawField)
		}
		if p.scores[0] != nil && isAway(r.cell(homeField)) {
			p.names[0], p.names[1] = p.names[1], p.names[0]
		}
		r.addPairing(p)
	}
}

// scoresHaveWinnerFirst is true of a file that writes "6-4 6-2" whichever side its column of winners names.
func (r *reader) scoresHaveWinnerFirst() bool {
	firstAhead, secondAhead, secondWon := 0, 0, 0
	for _, row := range r.sample {
		scores, ok := parseScoreline(row.cell(r.of(resultField)), r.conventions.decimalMark)
		switch {
		case !ok:
		case scores[0] < scores[1]:
			secondAhead++
		case scores[0] > scores[1]:
			firstAhead++
			if r.verdicts[winnerField].read(row, r.namesIn(row)) == lost {
				secondWon++
			}
		}
	}
	return secondWon > 1 && 20*secondAhead <= firstAhead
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
	return r.has(winnerField) && slices.ContainsFunc(r.columns[statusField], func(column int) bool {
		status := fold(r.record.cell(column))
		return len(status) > 1 && (drawWord.MatchString(status) || chessDraw.MatchString(status) || slices.Contains(lichessDraws, status))
	})
}

func readWinners(r *reader) {
	for range r.lines() {
		if r.isNotPlayed() {
			r.add(nil, Ending{})
			continue
		}
		p := r.pairing(winnerField, loserField, winnerScoreField, loserScoreField)
		for _, f := range [...]field{winnerField, loserField} {
			if cell := r.cell(f); len(cell) > 1 && drawWord.MatchString(strings.ToLower(cell)) {
				r.refuse(r.of(f), apperr.Invalid("sheet_name_invalid").With("Text", text.Quote(cell)))
			}
		}
		result := r.cell(resultField)
		switch {
		case p.names[0] == nil:
		case r.flag(drawField):
			r.checkOutcome(&p, drawn, drawField)
		case isText(result) && drawWord.MatchString(fold(result)), strings.HasPrefix(halves.Replace(result), ".5"):
			r.checkOutcome(&p, drawn, resultField)
		default:
			r.checkOutcome(&p, won, winnerField)
		}
		if parts := shootOutIn(result); parts != nil && p.scores[0] == nil {
			p.outcome = unknown // the winner is the one who went through
		}
		p.takeEnding(result)
		p.takeScoreline(result, r.conventions.decimalMark)
		if sets, ok := r.finishedSets(); ok {
			p.keepSets(sets)
		}
		r.addPairing(p)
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
func (r *reader) pairing(first, second, firstScore, secondScore field) pairing {
	p := pairing{names: [2][]string{r.side(first), r.side(second)}}
	if r.has(firstScore, secondScore) {
		p.scores = [2]*score.Score{r.score(r.of(firstScore)), r.score(r.of(secondScore))}
	}
	played := p.scores[0] != nil || !isAbsent(r.cell(resultField)) ||
		!isAbsent(r.cell(setField)) || !isAbsent(r.cell(setScore1Field))
	if r.conventions.ownSide != "" && (played || p.names[1] != nil) {
		p.names[0] = []string{r.conventions.ownSide}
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
		cell := r.sideIn(r.record, f, column)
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
func (r *reader) readVerdicts(p *pairing, fields ...field) {
	for _, f := range fields {
		cell := r.cell(f)
		v := r.verdicts[f].read(r.record, p.names)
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
			r.refuse(r.of(f), apperr.Invalid("sheet_result_invalid").With("Text", text.Quote(cell)))
		case p.outcome == drawn && p.scores[0] != nil && isFlag && !saysYes: // "won: no" is true of a draw
		default:
			r.checkOutcome(p, v, f)
		}
	}
}

func (r *reader) checkOutcome(p *pairing, v outcome, f field) {
	switch {
	case p.outcome == unknown || p.outcome == v:
		p.outcome = v
	case p.outcome == drawn && p.scores[0] != nil && (p.through == unknown || p.through == v):
		p.through = v
	default:
		r.refuse(r.of(f), apperr.Invalid("sheet_result_contradicted").At("map").
			With("Text", text.Quote(r.cell(f))).With("Column", r.label(r.of(f))))
	}
}

func (r *reader) addPairing(p pairing) {
	r.readEnding(&p)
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
