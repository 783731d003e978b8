package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// namedOutcomes lists what the header has for the outcome of a draft.
func (s *survey) namedOutcomes(draft reading) (all []columns) {
	n, fields := s.named, fieldsOf[draft.layout].outcome
	switch draft.layout {
	case sidesLayout:
		n, fields = s.namedForSides(), verdictFields
		first, second := n[score1Field], n[score2Field]
		for i := 0; i < max(len(first), len(second)) && n.has(score1Field, score2Field); i++ {
			all = append(all, columns{score1Field: {first[min(i, len(first)-1)]}, score2Field: {second[min(i, len(second)-1)]}})
		}
		if n.hasAny(setFields...) {
			all = append(all, *n.only(setFields...))
		}
	case seatsLayout: // beside one player, "won" or a result of W and L says whether they did
		if flags := filter(slices.Concat(n[result1Field], n[resultField]), s.holdsOwnOutcomes); flags != nil && !n.has(winnerField) {
			n[winnerField] = flags[:1]
		}
	default:
	}
	for _, f := range fields {
		for _, column := range n[f] {
			all = append(all, given(f, column))
		}
	}
	return filter(all, func(c columns) bool { return !slices.ContainsFunc(c.all(), draft.holds) })
}

// namedForSides reads the headers whose meaning is known only once there are two sides.
func (s *survey) namedForSides() columns {
	n := s.named
	switch {
	case s.mapped.has(result2Field):
	case n.hasAny(score1Field, score2Field, resultField):
		n[result2Field] = nil // beside a score, "away win: 0" may be a draw
	case n.has(result1Field, result2Field) && s.mostly(n.of(result1Field), isValue):
		n.fallBack(score1Field, result1Field)
		n.fallBack(score2Field, result2Field)
	default:
		n.fallBack(resultField, result1Field)
	}
	if len(n[scoreField]) == 1 && !n.has(score1Field, score2Field) {
		n.fallBack(resultField, scoreField)
	}
	return n
}

// spareSources lists the columns that could tell the outcome by their cells. Sets come first, then those headed like it, and then
// the largest scores, since those of half time are smaller.
func (s *survey) spareSources(draft reading, named []source) (all []source) {
	free := filter(s.freeColumns(draft), func(column int) bool {
		return !s.headed(noScoreHeader)(column) && !slices.ContainsFunc(named, func(from source) bool { return from.holds(column) })
	})
	if draft.layout == sidesLayout {
		all = s.scorePairs(draft, free)
		for _, pair := range all {
			if pair.plain || s.differByALetter(pair.of(score1Field), pair.of(score2Field)) { // a side's few goals can look like a result
				free = without(free, pair.all())
			}
		}
		all = append(all, s.verdictColumns(draft, free)...)
	} else if named == nil {
		all = s.numbersOfSeats(draft, free)
	}
	all = filter(all, source.isSound)
	if s.header.cells != nil {
		slices.SortStableFunc(all, func(a, b source) int { return cmp.Compare(b.meanScore, a.meanScore) })
	}
	all = preferring(all, func(from source) bool { return s.headed(hasOutcomeWord)(from.all()[0]) })
	if sets := filter(free, func(column int) bool { return s.always(column, isSet) }); draft.layout == sidesLayout && len(sets) > 1 &&
		named == nil && (len(sets) > 2 || s.differByALetter(sets[0], sets[1])) {
		from := s.trySource(draft, given(setField, sets...))
		from.plain = true
		return slices.Insert(all, 0, from)
	}
	return all
}

// numbersOfSeats tries each column as a player's place, score or win. Nothing in the cells tells points from a seat at the table.
func (s *survey) numbersOfSeats(draft reading, free []int) (all []source) {
	for _, column := range filter(free, s.varies) {
		place := s.trySource(draft, given(placeField, column))
		switch k := s.profileOf(column).kind; {
		case draft.layout == entriesLayout && (k == numbers || k == other):
			all = append(all, s.trySource(draft, given(scoreField, column)))
		case draft.layout == entriesLayout:
		case s.holdsOwnOutcomes(column):
			all = append(all, s.trySource(draft, given(winnerField, column)))
		case place.couldBePlaces():
			all = append(all, place)
		case k == numbers && !s.profileOf(column).countsRows():
			points := s.trySource(draft, given(scoreField, column))
			points.plain = true
			all = append(all, points)
		}
	}
	return filter(all, source.hasWinners)
}

// verdictColumns tries the columns that hold scorelines, a few codes, or one of the row's players.
func (s *survey) verdictColumns(draft reading, free []int) (all []source) {
	const mostCodes, rowsBeyondChance = 6, 8
	for _, column := range free {
		p, picksAPlayer := s.profileOf(column), s.picksFrom(column, draft.sides())
		if s.holdsScorelines(column) {
			from := s.trySource(draft, given(resultField, column))
			from.plain = true
			all = append(all, from)
			continue
		}
		if !s.varies(column) && len(s.sample) > 1 || len(p.names) > mostCodes && !picksAPlayer || p.kind == other || p.countsRounds() {
			continue
		}
		from, points := s.trySource(draft, given(winnerField, column)), s.trySource(draft, given(resultField, column))
		if points.bad < from.bad {
			from = points
		}
		isCopy := len(s.sample) >= rowsToJudge &&
			slices.ContainsFunc(draft.sides(), func(side int) bool { return s.haveSameCells(side, column) })
		isInWords := from.bad == 0 && p.kind != numbers && !s.always(column, isFlag)
		from.plain = (picksAPlayer || isInWords) && !isCopy && !s.headed(picksNoWinner)(column)
		if !picksAPlayer {
			from.fewest = rowsBeyondChance
		}
		if p.kind != numbers || 9*from.bad <= from.games() {
			all = append(all, from)
		}
	}
	return all
}

// picksFrom reports whether a column mostly has in it the cell of one of some others, as that of winners does.
func (s *survey) picksFrom(column int, others []int) bool {
	picks, p := 0, s.profileOf(column)
	for i, key := range p.keys {
		if key != "" && slices.ContainsFunc(others, func(other int) bool {
			name := s.profileOf(other).keys[i]
			return other != column && (name == key || len(name) > 2 && strings.Contains(key, name))
		}) {
			picks++
		}
	}
	return 2*picks > p.filled
}

// scorePairs pairs each column of small numbers with the one that it most belongs with.
func (s *survey) scorePairs(draft reading, free []int) (all []source) {
	const neighbours = 4  // the last rule, by which a column may be in two pairs
	const mostFigures = 5 // a table with more is one of statistics, or has a column for each player
	small := filter(free, func(column int) bool { return s.profileOf(column).holdsSmallNumbers() })
	first, second := draft.of(player1Field), draft.of(player2Field)
	apart := max(first, second) - min(first, second)
	for rule, belong := range []func(left, right int) bool{
		func(left, right int) bool { return s.differAs(left, right, first, second) },
		s.differByALetter,
		s.areAlike,
		func(left, right int) bool { return first >= 0 && right-left == apart && left == min(first, second)+1 },
		func(left, right int) bool { return right-left == 1 && len(small) <= mostFigures },
	} {
		var paired []int
		for i, left := range small {
			if n := slices.IndexFunc(small[i+1:], func(right int) bool { return belong(left, right) }); n >= 0 &&
				(rule == neighbours || !slices.Contains(paired, left)) {
				paired = append(paired, left, small[i+1+n])
				all = append(all, s.scorePair(draft, left, small[i+1+n]))
			}
		}
		small = without(small, paired)
	}
	return all
}

// scorePair is not plain for places, for a 0 and a 1, for large numbers far from the sides, for a club's that are never behind,
// which may be the winner's, for margins, of which one is always 0, or for numbers that stay with a player.
func (s *survey) scorePair(draft reading, left, right int) source {
	const large, near, many = 50, 2, 12
	pair := columns{score1Field: {left}, score2Field: {right}}
	if s.standReversed(left, right, draft.of(player1Field), draft.of(player2Field)) {
		pair = columns{score1Field: {right}, score2Field: {left}}
	}
	from, sides := s.trySource(draft, pair), draft.sides()
	isFar := (left > slices.Max(sides)+near || right < slices.Min(sides)-near) && !s.headed(hasScoreWord)(left)
	bothScored := func(r record) bool { return r.cell(left) != "0" && r.cell(right) != "0" }
	areMargins := from.games() >= many && !slices.ContainsFunc(s.sample, bothScored)
	arePlaces := from.couldBePlaces() && from.games() > 1 && !s.headed(hasScoreWord)(left)
	from.plain = !arePlaces && from.meanScore > 0.5 && (from.meanScore <= large || !isFar) &&
		(draft.has(player1Field) || !from.isOneSided()) && !areMargins && !s.stayWithPlayers(draft, pair)
	return from
}

// stayWithPlayers is true of numbers that are much nearer to their player's last one than to the opponent's, as ratings and ages are.
func (s *survey) stayWithPlayers(draft reading, pair columns) bool {
	const fewest = 8
	last, games, fromOwn, fromOther := map[string]float64{}, 0, 0.0, 0.0
	for i, r := range s.sample {
		for _, own := range []field{score1Field, score2Field} {
			name := s.profileOf(draft.of(player1Field + own - score1Field)).keys[i]
			value, has := numberIn(r.cell(pair.of(own)))
			other, _ := numberIn(r.cell(pair.of(own.opposite())))
			if before, met := last[name]; met && has {
				games, fromOwn, fromOther = games+1, fromOwn+math.Abs(value-before), fromOther+math.Abs(value-other)
			}
			last[name] = value
		}
	}
	return games >= fewest && 4*fromOwn < fromOther
}
