package sheet

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// teammateSeparators are what may come between teammates' names.
const teammateSeparators = "&+/"

// An outcome is how a game went for the first of two sides.
type outcome int

const (
	unknown outcome = iota
	won
	drawn
	lost
)

var (
	drawWord = whole(drawWords + `|x`)
	winWord  = whole(`w|win|won|vitoria|venceu|ganhou|victoria|ganado|gano|sieg|gewonnen`)
	lossWord = whole(`l|loss|lost|lose|derrota|perdeu|perdido|perdio|niederlage|verloren`)
)

// A pairing is two sides and how their game ended: by scores, or else by a verdict.
type pairing struct {
	names   [2][]string
	scores  [2]*score.Score
	outcome outcome
	ending  Ending
}

func readSides(r *reader) {
	var sums [2]score.Score
	for range r.lines() {
		if r.isSumOfSides(sums) {
			r.skip(r.record.line)
			continue
		}
		p := r.pairing(player1Field, player2Field, score1Field, score2Field)
		if p.outcome != unknown {
			sums[0], sums[1] = sums[0]+*p.scores[0], sums[1]+*p.scores[1]
		}
		r.countSets(&p)
		if !p.takeEnding(r.cell(resultField)) {
			r.readWinner(&p, resultField)
		}
		r.readWinner(&p, winnerField)
		if r.flag(drawField) {
			r.checkOutcome(&p, drawn, drawField)
		}
		r.addWith(p.seats(), p.ending.orNil())
	}
}

// isSumOfSides knows a row of totals without a label by its sums.
func (r *reader) isSumOfSides(sums [2]score.Score) bool {
	holds := func(f field, sum score.Score) bool {
		value, err := score.Parse(plainNumber(r.cell(f), r.conventions.decimalMark))
		return err == nil && value == sum
	}
	return r.cell(player1Field) == "" && r.cell(player2Field) == "" && holds(score1Field, sums[0]) && holds(score2Field, sums[1])
}

func readWinners(r *reader) {
	for range r.lines() {
		p := r.pairing(winnerField, loserField, winnerScoreField, loserScoreField)
		switch {
		case p.names[0] == nil:
		case r.flag(drawField):
			r.checkOutcome(&p, drawn, drawField)
		default:
			r.checkOutcome(&p, won, winnerField)
		}
		p.takeEnding(r.cell(resultField))
		p.takeScoreline(r.cell(resultField), r.conventions.decimalMark)
		r.addWith(p.seats(), p.ending.orNil())
	}
}

// takeScoreline adds scores to a known verdict, whichever way round they are
// written. A cell such as "walkover" adds nothing.
func (p *pairing) takeScoreline(cell string, mark DecimalMark) {
	if cell == "" || p.scores[0] != nil {
		return
	}
	if scores, ok := parseScoreline(cell, mark); ok && (scores[0] == scores[1]) == (p.outcome == drawn) {
		p.scores = [2]*score.Score{new(max(scores[0], scores[1])), new(min(scores[0], scores[1]))}
	}
}

// pairing wants both sides or neither, and both scores or neither.
func (r *reader) pairing(first, second, firstScore, secondScore field) pairing {
	p := pairing{names: [2][]string{r.side(first), r.side(second)}}
	if r.columns.has(firstScore, secondScore) {
		p.scores = [2]*score.Score{r.score(r.columns.of(firstScore)), r.score(r.columns.of(secondScore))}
	}
	played := p.scores[0] != nil || !isAbsent(r.cell(resultField)) ||
		!isAbsent(r.cell(setField)) || !isAbsent(r.cell(setScore1Field))
	if r.conventions.ownSide != "" && (played || p.names[1] != nil) {
		p.names[0] = []string{r.conventions.ownSide}
	}
	for i, f := range [...]field{first, second} {
		if p.names[i] == nil && (played || p.names[1-i] != nil) {
			r.refuse(r.columns.of(f), apperr.Invalid("sheet_name_missing"))
		}
	}
	for i, f := range [...]field{firstScore, secondScore} {
		if p.scores[i] == nil && p.scores[1-i] != nil {
			r.refuse(r.columns.of(f), apperr.Invalid("sheet_score_missing"))
		}
	}
	if p.scores[0] != nil && p.scores[1] != nil {
		p.outcome = compare(*p.scores[0], *p.scores[1])
	}
	return p
}

func compare(first, second score.Score) outcome { return drawn - outcome(cmp.Compare(first, second)) }

func (r *reader) side(f field) (names []string) {
	for _, column := range r.columns[f] {
		cell := r.record.cell(column)
		switch {
		case cell == "" || len(r.columns[f]) > 1 && isAbsent(cell) && names != nil:
		case r.conventions.teams == SplitNames:
			for part := range strings.FieldsFuncSeq(cell, func(c rune) bool { return strings.ContainsRune(teammateSeparators, c) }) {
				if part = trim(part); part != "" {
					names = append(names, r.name(part))
				}
			}
		default:
			names = append(names, r.name(cell))
		}
	}
	return names
}

// readWinner reads a column that says who won. Beside scores it is only a check on them.
func (r *reader) readWinner(p *pairing, f field) {
	cell := r.cell(f)
	v := p.named(cell)
	if v == unknown && isAbsent(cell) {
		return
	}
	if v == unknown {
		if scores, ok := parseScoreline(cell, r.conventions.decimalMark); ok && p.scores[0] == nil {
			p.scores, v = [2]*score.Score{&scores[0], &scores[1]}, compare(scores[0], scores[1])
		} else {
			v = parseOutcome(cell, f, r.conventions.decimalMark)
		}
	}
	if v != unknown {
		r.checkOutcome(p, v, f)
	} else if p.outcome == unknown {
		r.refuse(r.columns.of(f), apperr.Invalid("sheet_result_invalid").With("Text", text.Quote(cell)))
	}
}

func (r *reader) checkOutcome(p *pairing, v outcome, f field) {
	if p.outcome != unknown && p.outcome != v {
		r.refuse(r.columns.of(f), apperr.Invalid("sheet_result_contradicted").At("map").
			With("Text", text.Quote(r.cell(f))).With("Column", r.table.label(r.columns.of(f))))
	}
	p.outcome = v
}

// named is the verdict if the cell names a player, or all the players, of one side.
func (p *pairing) named(cell string) outcome {
	if cell == "" {
		return unknown
	}
	key := text.Key(cell)
	for i, v := range [...]outcome{won, lost} {
		within := 0
		for _, name := range p.names[i] {
			if text.Key(name) == key {
				return v
			}
			if strings.Contains(key, text.Key(name)) {
				within++
			}
		}
		if within > 1 && within == len(p.names[i]) {
			return v
		}
	}
	return unknown
}

// parseOutcome reads a word, or a number: the first side's points in a column of
// results, and the side's number in a column of winners.
func parseOutcome(cell string, f field, mark DecimalMark) outcome {
	points := plainNumber(strings.Replace(halves.Replace(cell), "1/2", ".5", 1), mark)
	if number, err := score.Parse(points); err == nil {
		switch {
		case number == score.One:
			return won
		case f == resultField && number == score.One/2:
			return drawn
		case f == resultField && number == 0, f == winnerField && number == 2*score.One:
			return lost
		}
		return unknown
	}
	switch key := fold(cell); {
	case drawWord.MatchString(key):
		return drawn
	case winWord.MatchString(key), classify(cell) == player1Field:
		return won
	case lossWord.MatchString(key), classify(cell) == player2Field:
		return lost
	}
	return unknown
}

// seats are none for a game not yet played.
func (p *pairing) seats() []Seat {
	if p.outcome == unknown {
		return nil
	}
	seats := make([]Seat, 0, len(p.names[0])+len(p.names[1]))
	for i, loses := range [...]outcome{lost, won} {
		seat := Seat{Score: p.scores[i]}
		if seat.Score == nil {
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
