package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// A pairing is two sides and how their game ended: by scores, or else by a verdict.
type pairing struct {
	names   [2][]string
	scores  [2]*score.Score
	outcome notation.Outcome
	// through is for level scores that have a winner all the same.
	through notation.Outcome
	ending  Ending
}

// pairing wants both sides or neither, and both scores or neither.
func (r *reader) pairing() pairing {
	first, second, firstScore, secondScore := field.Player1, field.Player2, field.Score1, field.Score2
	if r.layout == winnersLayout {
		first, second, firstScore, secondScore = field.Winner, field.Loser, field.WinnerScore, field.LoserScore
	}
	p := pairing{names: [2][]string{r.side(first), r.side(second)}}
	if isOnePlayer(p.names[0]) && isOnePlayer(p.names[1]) { // singles, in a table of doubles
		p.names = [2][]string{p.names[0][:1], p.names[1][:1]}
	}
	if notation.IsDigits(r.cell(first)) && notation.IsDigits(r.cell(second)) && r.of(first).holdsText() { // as in a row of scores
		r.refuseCell(r.of(first), apperr.Invalid("sheet_name_invalid"))
	}
	scores := r.scoreColumns(firstScore, secondScore)
	if !p.takeMarks(scores[0].in(r.record), scores[1].in(r.record)) {
		p.scores = [2]*score.Score{r.sideScore(scores[0]), r.sideScore(scores[1])}
	}
	hasCell := func(f field.Field) bool { return !notation.IsAbsent(r.cell(f)) }
	played := p.scores[0] != nil || p.outcome != notation.Unknown ||
		slices.ContainsFunc(verdictFields, hasCell) || slices.ContainsFunc(setFields, hasCell)
	if r.conventions.ownSide != "" && (played || p.names[1] != nil) {
		p.names[0] = []string{r.conventions.ownSide}
	}
	if p.names[0] != nil && !notation.IsAbsent(r.cell(field.Partner)) {
		p.names[0] = append(p.names[0], r.side(field.Partner)...)
	}
	for i, f := range [...]field.Field{first, second} {
		if p.names[i] == nil && (played || p.names[1-i] != nil) {
			r.refuse(r.of(f), apperr.Invalid("sheet_name_missing"))
		}
	}
	for i, c := range scores {
		if p.scores[i] == nil && p.scores[1-i] != nil {
			r.refuse(c, apperr.Invalid("sheet_score_missing"))
		}
	}
	if p.scores[0] != nil && p.scores[1] != nil {
		p.outcome = r.compare(*p.scores[0], *p.scores[1])
	}
	for _, c := range scores {
		if p.outcome == notation.Drawn && strings.HasSuffix(c.in(r.record), "*") { // something else decided the game
			r.refuseCell(c, apperr.Invalid("sheet_result_invalid"))
		}
	}
	return p
}

// scoreColumns gives the pair that the row fills, which must be only one, or else noColumn twice.
func (r *reader) scoreColumns(first, second field.Field) pair {
	used := pair{noColumn, noColumn}
	for i := range min(len(r.columns[first]), len(r.columns[second])) {
		switch next := (pair{r.columns[first][i], r.columns[second][i]}); {
		case notation.IsAbsent(next[0].in(r.record)) && notation.IsAbsent(next[1].in(r.record)):
		case used[0] != noColumn:
			r.refuse(next[0], apperr.Invalid("sheet_scores_twice").With("Column", used[0].label()))
		default:
			used = next
		}
	}
	return used
}

// takeMarks reads what two columns of scores may have in place of plain numbers: W and L, a forfeit, or "1 (4)" and "1 (2)".
func (p *pairing) takeMarks(first, second string) bool {
	switch given := notation.ParseForfeitScores(first, second); {
	case given == notation.Drawn: // and so not played
		return true
	case given != notation.Unknown:
		p.outcome, p.ending.Sets = given, walkover
		return true
	case strings.Contains(first, "("):
		return p.takeEnding(first + "-" + second)
	default:
		p.outcome = notation.ParseLetters(first, second)
		return p.outcome != notation.Unknown
	}
}

func isOnePlayer(names []string) bool {
	return names != nil && every(names[1:], func(name string) bool { return text.Key(name) == text.Key(names[0]) })
}

func (r *reader) compare(first, second score.Score) notation.Outcome {
	if r.options.lowestWinsInFile() {
		return notation.Compare(second, first)
	}
	return notation.Compare(first, second)
}

func (r *reader) side(f field.Field) (names []string) {
	for _, c := range r.columns[f] {
		cell := c.in(r.record)
		switch fault := faultOfName(cell, c); {
		case cell == "" || len(r.columns[f]) > 1 && notation.IsAbsent(cell) && names != nil:
		case fault != nil:
			r.refuseCell(c, fault)
		case r.conventions.teams == SplitNames:
			for _, part := range r.split(r.conventions.joiner, cell) {
				names = append(names, r.name(r.conventions.withoutSeed(part)))
			}
		default:
			names = append(names, r.name(r.conventions.withoutSeed(cell)))
		}
	}
	return names
}

// takeScoreline adds scores to a known verdict, whichever way round they are
// written. A cell such as "walkover" adds nothing.
func (p *pairing) takeScoreline(cell string, mark notation.DecimalMark) {
	if cell == "" || p.scores[0] != nil {
		return
	}
	scores, ok := notation.ParseScores(cell, mark)
	if ok && notation.MayBeSettledLater(cell, scores) && (p.outcome == notation.Won || p.outcome == notation.Lost) {
		p.outcome, p.through = notation.Drawn, p.outcome
	}
	if ok && (scores[0] == scores[1]) == (p.outcome == notation.Drawn) {
		if notation.Compare(scores[0], scores[1]) != p.outcome {
			scores[0], scores[1] = scores[1], scores[0]
		}
		p.scores = [2]*score.Score{&scores[0], &scores[1]}
	}
}

// seats are none for a game not yet played. They have places where their scores do not tell who won.
func (p *pairing) seats() []Seat {
	if p.outcome == notation.Unknown {
		return nil
	}
	seats := make([]Seat, 0, len(p.names[0])+len(p.names[1]))
	for i, loses := range [...]notation.Outcome{notation.Lost, notation.Won} {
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
