package sheet

import "slices"

// ownSide stands for a name that only the user knows.
var ownSide = Setting{"own_side", "NAME"}

// guesses are drafts for a table in which no two columns share their names, as in a short one or in one club's games.
func (s *survey) guesses() (drafts []reading) {
	n := &s.named
	names := filter(s.nameColumns(), func(column int) bool {
		return !s.isUsualTag(column) && !s.headed(venueHeader)(column) && !slices.Contains(n.sides(), column)
	})
	switch {
	case s.options.Solo:
		for _, column := range filter(names, s.varies) {
			drafts = append(drafts, s.draft(entriesLayout, given(playerField, column)))
		}
		if !n.has(playerField) {
			drafts = append(drafts, s.draft(entriesLayout, columns{}, ownSide))
		}
		return doubted(s.whatIsMissing(), possible, drafts...)
	case s.hasSides() || s.groupsOfNames() != nil:
		return nil
	case n.has(player2Field):
		own := s.twoSides(sidesLayout, nil, n[player2Field], ownSide)
		switch rivals, partner := n[player2Field], without(s.groupWith(n[player2Field], names), n[player2Field]); {
		case len(rivals) != 2 || n.has(partnerField):
		case len(partner) == 1:
			drafts = append(drafts, s.with(own, source{columns: given(partnerField, partner...)}, true))
		default: // "opponent 1" and "opponent 2" may be each other's
			drafts = append(drafts, s.spelledOut(s.twoSides(sidesLayout, rivals[:1], rivals[1:])))
		}
		drafts = append(drafts, own)
		for _, column := range filter(names, func(column int) bool { return !s.varies(column) || n.holds(column) }) {
			drafts = append(drafts, s.twoSides(sidesLayout, []int{column}, n[player2Field]))
		}
	case n.has(player1Field):
		for _, column := range without(names, n[player1Field]) {
			drafts = append(drafts, s.twoSides(sidesLayout, n[player1Field], []int{column}))
		}
	default:
		ids := filter(s.spare(numbers), func(column int) bool { return s.headed(idOf)(column) && s.profileOf(column).recurs() })
		numbered := s.guessNumberedSides()
		if numbered != nil && slices.Contains(ids, numbered[0].of(player1Field)) {
			return doubted(s.unknownLayout(), possible, numbered...)
		}
		if s.header.cells != nil { // which more likely names them
			numbered = doubted(nil, unlikely, numbered...)
		}
		drafts = append(s.guessSides(append(names, ids...)), numbered...)
	}
	return doubted(s.missingFromSides(), possible, drafts...)
}

// guessSides goes by headers such as "team A" and "team B", or else by the names that are nearest to what could be the outcome.
func (s *survey) guessSides(names []int) []reading {
	const nearest, narrow = 3, 3
	for i := 1; i < len(names); i++ {
		if s.differByALetter(names[i-1], names[i]) {
			return append([]reading{s.twoSides(sidesLayout, names[i-1:i], names[i:i+1])}, s.eitherWins(names[i-1], names[i])...)
		}
	}
	// Names more often stand before the outcome than after it.
	outcome := s.firstOutcome()
	distance := func(column int) int { return max(outcome-column, 2*(column-outcome)) }
	slices.SortStableFunc(names, func(a, b int) int { return distance(a) - distance(b) })
	var even, opponents, uneven []reading
	for i, column := range names[:min(len(names), nearest)] {
		count := len(s.profileOf(column).names)
		for _, other := range names[:i] {
			pair, others := s.twoSides(sidesLayout, []int{min(column, other)}, []int{max(column, other)}), len(s.profileOf(other).names)
			if fewer := min(count, others); i == 1 && (fewer == 1 || 2*fewer >= max(count, others)) {
				even = append(even, pair)
			} else {
				uneven = append(uneven, pair)
			}
		}
		if count > 1 && !s.named.holds(column) {
			opponents = append(opponents, s.twoSides(sidesLayout, nil, []int{column}, ownSide))
		}
	}
	if len(names) == 2 && s.width() <= narrow {
		even = append(even, s.eitherWins(slices.Min(names), slices.Max(names))...)
	}
	return slices.Concat(even, opponents, uneven)
}

// firstOutcome is the first column of scorelines, or else of a pair of small numbers, or else of codes, or -1.
func (s *survey) firstOutcome() int {
	isSmall := func(column int) bool { return s.profileOf(column).holdsSmallNumbers() }
	for _, fits := range []func(column int) bool{
		s.holdsScorelines,
		func(column int) bool { return isSmall(column) && (isSmall(column+1) || isSmall(column+2)) },
		func(column int) bool { return s.profileOf(column).kind == codes && s.varies(column) },
	} {
		if column := slices.IndexFunc(s.allColumns()[:len(s.profiles)], fits); column >= 0 {
			return column
		}
	}
	return -1
}

// guessNumberedSides pairs the columns whose numbers meet as names do. Scores can look the same.
func (s *survey) guessNumberedSides() (drafts []reading) {
	const narrow = 3
	ids := filter(s.spare(numbers), func(column int) bool { return s.always(column, isDigits) && len(s.profileOf(column).names) > 2 })
	ids = preferring(ids, s.headed(idOf))
	for i, first := range ids {
		for _, second := range ids[i+1:] {
			p, q := s.profileOf(first), s.profileOf(second)
			if p.sameRows(q) > 0 || 2*min(p.foundIn(q), q.foundIn(p)) < p.filled || len(drafts) > maxAnswers {
				continue
			}
			if drafts = append(drafts, s.twoSides(sidesLayout, []int{first}, []int{second})); s.width() <= narrow {
				drafts = append(drafts, s.eitherWins(first, second)...)
			}
		}
	}
	return drafts
}
