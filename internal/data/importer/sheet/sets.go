package sheet

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// resolveSets finds a column for each set, or else a pair of them: one for each side's points.
func (a *assignment) resolveSets(t table) {
	free := slices.DeleteFunc(t.named(), a.holds)
	headed := func(pattern *regexp.Regexp) []int {
		return slices.DeleteFunc(slices.Clone(free), func(column int) bool { return !t.headed(pattern)(column) })
	}
	sets := headed(setHeader)
	if len(sets) > 1 && t.mostly(sets[0], isSet) {
		a.columns[setField] = sets
		return
	}
	first, second := headed(setScoreHeaders()[0]), headed(setScoreHeaders()[1])
	if len(first)+len(second) == 0 {
		// "Set 1" in a cell that spans both columns, or written over each.
		for _, column := range sets {
			next := t.header.cell(column + 1)
			if column+1 < t.width() && !a.holds(column+1) && !slices.Contains(second, column) &&
				(next == "" || next == t.header.cell(column)) {
				first, second = append(first, column), append(second, column+1)
			}
		}
	}
	if len(first) > 0 && len(second) > 0 && t.mostly(first[0], isValue) {
		a.columns[setScore1Field], a.columns[setScore2Field] = first, second
	}
}

// countSets scores a pairing by the sets won. A tie-break is a set only if it
// decides the match; otherwise it was part of one.
func (r *reader) countSets(p *pairing) {
	var sets [2]score.Score
	count := func(column int, cell string) {
		if isAbsent(cell) || cell == "0-0" || cell == "0:0" || sets[0] != sets[1] && r.table.headed(tieBreakHeader)(column) {
			return
		}
		winner, ok := parseSet(cell)
		if !ok {
			r.refuse(column, apperr.Invalid("sheet_set_invalid").With("Text", text.Quote(cell)))
		}
		sets[winner] += score.One
	}
	for _, column := range r.columns[setField] {
		count(column, r.record.cell(column))
	}
	for i, column := range r.columns[setScore1Field] {
		count(column, r.joinedSet(column, r.columns[setScore2Field][i]))
	}
	if p.scores[0] == nil && sets[0]+sets[1] > 0 {
		p.scores, p.outcome = [2]*score.Score{new(sets[0]), new(sets[1])}, compare(sets[0], sets[1])
	}
}

// joinedSet writes the points in two cells as one cell would have them.
func (r *reader) joinedSet(firstColumn, secondColumn int) string {
	first, second := r.score(firstColumn), r.score(secondColumn)
	switch {
	case cmp.Or(first, second) == nil:
	case first == nil:
		r.refuse(firstColumn, apperr.Invalid("sheet_score_missing"))
	case second == nil:
		r.refuse(secondColumn, apperr.Invalid("sheet_score_missing"))
	default:
		return first.String() + "-" + second.String()
	}
	return ""
}
