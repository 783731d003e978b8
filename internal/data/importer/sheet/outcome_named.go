package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
)

// namedSources sorts those that have a header by whether their cells bear it out, as an "outcome" of "mate" and "resigned" does not.
// Those that are mapped come first.
func (s *survey) namedSources(draft reading) (understood, unclear []source) {
	for _, c := range s.namedOutcomes(draft) {
		from := s.trySource(draft, c)
		from.isNamed = true
		switch own := c.all(); {
		case s.isMapped(from):
			understood = slices.Insert(understood, count(understood, s.isMapped), from)
		case len(own) == 1 && (from.bad > from.games || draft.layout == sidesLayout && from.mayBeGoals(own[0])):
			unclear = append(unclear, from)
		default:
			understood = append(understood, from)
		}
	}
	return understood, unclear
}

// mayBeGoals is true of numbers that were tried as a result, and are more than rarely something else than its 0 or 1.
func (t trial) mayBeGoals(c *column) bool { return c.holds(numbers) && 9*t.bad > t.games }

// namedOutcomes lists what the header has for the outcome of a draft.
func (s *survey) namedOutcomes(draft reading) (all []columns) {
	n, fields := s.named, fieldsOf[draft.layout].outcome
	switch draft.layout {
	case sidesLayout:
		n, fields = s.namedForSides(), verdictFields
		all = pairUp(n[field.Score1], n[field.Score2])
		if len(all) > 1 && len(n[field.Score1]) == len(all) && takeTurns(n[field.Score1]) {
			var joined reading
			for _, pair := range all {
				joined = joined.and(pair)
			}
			all = []columns{joined.columns}
		}
		if n.hasAny(setFields...) {
			all = append(all, n.only(setFields...))
		}
	case seatsLayout: // beside one player, "won" or a result of W and L says whether they did
		if flags := filter(n.allOf(field.Result1, field.Result), (*column).holdsOwnOutcomes); flags != nil && !n.has(field.Winner) {
			n[field.Winner] = flags[:1]
		}
	default:
	}
	if n.has(field.ScorePart) && slices.Contains(fields, field.ScorePart) {
		all, fields = append(all, n.only(field.ScorePart)), without(fields, field.Score, field.ScorePart)
	}
	for _, f := range fields {
		for _, c := range n[f] {
			all = append(all, given(f, c))
		}
	}
	return filter(all, func(c columns) bool { return !slices.ContainsFunc(c.all(), draft.holds) })
}

// namedForSides reads the headers whose meaning is known only once there are two sides.
func (s *survey) namedForSides() columns {
	n := s.named
	switch {
	case s.mapped.has(field.Result2):
	case n.has(field.Score1, field.Score2) && n.of(field.Result1).holdsOwnView() && n.of(field.Result2).holdsOwnView():
		n.fallBack(field.Result, field.Result1)
	case n.hasAny(field.Score1, field.Score2, field.Result):
		n[field.Result2] = nil // beside a score, "away win: 0" may be a draw
	case n.has(field.Result1, field.Result2) && n.of(field.Result1).mostly(notation.IsValue):
		n.fallBack(field.Score1, field.Result1)
		n.fallBack(field.Score2, field.Result2)
	default:
		n.fallBack(field.Result, field.Result1)
	}
	if len(n[field.Score]) == 1 && !n.has(field.Score1, field.Score2) {
		n.fallBack(field.Result, field.Score)
	}
	return n
}

// takeTurns is true of columns that are all used, and never two in one row, as when league games have points and cup games a score.
func takeTurns(all []*column) bool {
	return every(all, (*column).isFilled) && every(all[0].sample, func(r grid.Record) bool {
		return count(all, func(c *column) bool { return !notation.IsAbsent(c.in(r)) }) <= 1
	})
}

// pairUp gives each column of a side's scores with the other side's whose header is most like it.
func pairUp(first, second []*column) (pairs []columns) {
	if first == nil || second == nil {
		return nil
	}
	likest := func(c *column, among []*column) *column {
		return slices.MaxFunc(among, func(a, b *column) int { return c.contrastWith(a).shared - c.contrastWith(b).shared })
	}
	for _, c := range slices.Concat(first, second) {
		pair := columns{field.Score1: {c}, field.Score2: {likest(c, second)}}
		if slices.Contains(second, c) {
			pair = columns{field.Score1: {likest(c, first)}, field.Score2: {c}}
		}
		if !slices.ContainsFunc(pairs, func(other columns) bool { return other.equal(&pair) }) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// scoresOfWinners finds the only two columns that are headed as scores, if one of them is never the lower.
func (s *survey) scoresOfWinners() columns {
	scores := filter(slices.Concat(s.named[field.Score], s.spare(numbers)), func(c *column) bool {
		return c.holds(numbers) && c.isHeaded(field.HasScore) && !c.isHeaded(field.NoScore) && !s.mapped.holds(c)
	})
	if len(scores) != 2 || len(s.sample) < rowsToJudge {
		return columns{}
	}
	for _, pair := range [][]*column{scores, {scores[1], scores[0]}} {
		isAhead := func(r grid.Record) bool {
			winner, has := notation.ParseNumber(pair[0].in(r), notation.Point)
			loser, hasToo := notation.ParseNumber(pair[1].in(r), notation.Point)
			return has == hasToo && winner >= loser
		}
		if every(s.sample, isAhead) && pair[0].differs(pair[1]) {
			return columns{field.WinnerScore: pair[:1], field.LoserScore: pair[1:]}
		}
	}
	return columns{}
}
