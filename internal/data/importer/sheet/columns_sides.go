package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// rowsToJudge is how many it takes before names can be seen to recur, or two columns to agree.
const rowsToJudge = 3

// findSides looks for columns that name the same people, and never the same one in a row.
func (s *survey) findSides() error {
	const mostGroups = 3 // with more, a row is likely to hold several games
	groups := s.groupsOfNames()
	switch len(groups) {
	case 0:
		return nil
	case 1:
		return s.takeSides(groups[0])
	}
	var answers []Answer
	for _, group := range groups {
		if len(groups) <= mostGroups {
			answers = append(answers, s.waysToPlay(group)[0])
		}
	}
	return ask(apperr.Invalid("sheet_players_unsure").At("map").With("Columns", s.labels(slices.Concat(groups...))), answers...)
}

// takeSides has the columns that are known for one side meet as many that are not.
func (s *survey) takeSides(group []int) error {
	side, known := player1Field, group[:1]
	for _, f := range []field{player2Field, player1Field, loserField, winnerField} {
		if rest := without(group, s.columns[f]); len(rest) > 0 && len(rest) < len(group) {
			side, known = f, without(group, rest)
		}
	}
	rest := without(group, known)
	if len(rest) != len(known) || len(known) > 1 && !s.areTeammates(side) {
		return s.askHowTheyPlay(group)
	}
	s.take(side, known...)
	s.take(side.opposite(), rest...)
	if s.has(winnerField, loserField) && !s.has(player1Field) { // winner, opponent
		s.fallBack(loserScoreField, score2Field)
	}
	s.resolveOutcome()
	return nil
}

// nameColumns leaves out weekdays, and those that name a column, as "dealer" does, or belong to one, as "Ana's deck" does.
func (s *survey) nameColumns() []int {
	owners := s.ownedColumns(scoreHeader)
	isHeader := func(cell string) bool {
		return slices.ContainsFunc(s.header.cells, func(header string) bool { return strings.EqualFold(header, cell) })
	}
	found := s.spare(words, playerField, teamField, player3Field)
	found = slices.DeleteFunc(found, func(column int) bool {
		isDay := classify(s.header.cell(column)) == dateField
		return isDay || s.mostly(column, isHeader) || slices.ContainsFunc(owners, func(owned int) bool {
			name := fold(owner(s.header.cell(owned), scoreHeader))
			before, after, has := strings.Cut(fold(s.header.cell(column)), name)
			return has && len(name) > 1 && !playerHeader.MatchString(before+after)
		})
	})
	return slices.Sorted(slices.Values(slices.Concat(found, s.columns[player1Field], s.columns[player2Field])))
}

// groupsOfNames lists the sets of columns that could be a game's players. Where a header names one of them, or a column
// of winners picks from them, it gives only that set.
func (s *survey) groupsOfNames() (groups [][]int) {
	if len(s.sample) < rowsToJudge {
		return nil
	}
	names, known := s.nameColumns(), slices.Concat(s.columns[player1Field], s.columns[player2Field])
	for rest := names; len(rest) > 0; {
		group := s.groupWith(rest[:1], rest[1:])
		if rest = without(rest, group); len(group) > 1 && (len(known) == 0 || slices.Contains(group, known[0])) {
			groups = append(groups, group)
		}
	}
	isHeaded := func(group []int) bool { return len(where(group, s.headed(hasPlayerWord))) == len(group) }
	for _, isPreferred := range []func([]int) bool{s.isChosenFrom, isHeaded} {
		if preferred := slices.DeleteFunc(slices.Clone(groups), func(group []int) bool { return !isPreferred(group) }); len(preferred) > 0 {
			return preferred
		}
	}
	// A lone column of winners or losers is itself a side.
	lone := slices.Concat(s.columns[winnerField], s.columns[loserField])
	if groups == nil && len(lone) == 1 && !s.has(player1Field) && !s.mapped.has(player2Field) && !s.hasOwnSide() {
		if group := s.groupWith(lone, names); len(group) > 1 {
			return [][]int{group}
		}
	}
	return groups
}

// groupWith adds to some columns of names those that share their people.
func (s *survey) groupWith(known, others []int) []int {
	group := slices.Clone(known)
	for range 2 { // a column may share names only with a later one
		for _, column := range others {
			p := s.profileOf(column)
			meets := func(member int) bool { return p.meets(s.profileOf(member)) }
			repeats := func(member int) bool { return member == column || !p.differs(s.profileOf(member)) }
			if slices.ContainsFunc(group, meets) && !slices.ContainsFunc(group, repeats) {
				group = append(group, column)
			}
		}
	}
	slices.Sort(group)
	return group
}

// isChosenFrom reports whether another column picks one of a group's in each row, as that of winners does.
func (s *survey) isChosenFrom(group []int) bool {
	for column, p := range s.profiles {
		picks := 0
		for i, key := range p.keys {
			if key != "" && slices.ContainsFunc(group, func(member int) bool { return s.profileOf(member).keys[i] == key }) {
				picks++
			}
		}
		if 2*picks > len(s.sample) && !slices.Contains(group, column) {
			return true
		}
	}
	return false
}

// checkForMorePlayers asks about a row that has players beyond its two sides. One such column may be a referee's.
func (s *survey) checkForMorePlayers() error {
	sides := s.sides()
	switch {
	case sides == nil:
		return nil
	case s.hasSides() && s.has(player3Field):
		return s.askHowTheyPlay(slices.Sorted(slices.Values(slices.Concat(sides, s.columns[player3Field]))))
	case len(sides) > 2 || len(s.sample) < rowsToJudge || s.mapped.hasAny(player1Field, player2Field, winnerField, loserField):
		return nil
	}
	if group := s.groupWith(sides, s.spare(words)); len(group) > len(sides)+1 {
		return s.askHowTheyPlay(group)
	}
	return nil
}

func (s *survey) askHowTheyPlay(group []int) error {
	answers := s.waysToPlay(group)
	if sides := s.sides(); len(sides) == 2 {
		answers = append(answers, s.answer(ignored, without(group, sides)...))
	}
	return ask(apperr.Invalid("sheet_sides_ambiguous").At("map").With("Columns", s.labels(group)), answers...)
}

// waysToPlay lists how columns of names could make a game, the likeliest first.
func (s *survey) waysToPlay(group []int) []Answer {
	first, second := player1Field, player2Field
	if slices.Contains(group, s.of(winnerField)) {
		first, second = winnerField, loserField
	}
	half := len(group) / 2
	halves := append(s.answer(first, group[:half]...), s.answer(second, group[half:]...)...)
	if len(group) == 2 {
		return []Answer{halves}
	}
	alone, likely := s.eachAlone(group)
	if len(group)%2 == 1 {
		return []Answer{alone}
	}
	var odd, even []int
	for pair := range slices.Chunk(group, 2) {
		odd, even = append(odd, pair[0]), append(even, pair[1])
	}
	alternating := append(s.answer(first, odd...), s.answer(second, even...)...)
	if likely {
		return []Answer{alone, halves, alternating}
	}
	if s.hasAny(winnerField, score1Field) {
		return []Answer{halves, alternating, alone}
	}
	winnersFirst := append(s.answer(winnerField, group[:half]...), s.answer(loserField, group[half:]...)...)
	if strings.HasPrefix(fold(s.header.cell(group[0])), "w") && strings.HasPrefix(fold(s.header.cell(group[half])), "l") {
		return []Answer{winnersFirst, halves, alternating, alone}
	}
	return []Answer{halves, winnersFirst, alternating, alone}
}

// eachAlone has everyone play for themselves: by a number of their own, by a winner, or in the order of the columns.
func (s *survey) eachAlone(group []int) (a Answer, likely bool) {
	a = s.answer(playerField, group...)
	for _, offset := range []int{1, len(group), 2, -1} {
		var own []int
		for _, column := range group {
			p, first := s.profileOf(column+offset), s.profileOf(group[0]+offset)
			isAlike := areAlike(s.header.cell(column+offset), s.header.cell(group[0]+offset))
			if p.kind == numbers && (isAlike || offset < len(group) && max(p.size(), first.size()) <= 3*min(p.size(), first.size())) {
				own = append(own, column+offset)
			}
		}
		if len(own) == len(group) && couldBePlaces(s.table, own) {
			return append(a, s.answer(placeField, own...)...), true
		} else if len(own) == len(group) {
			return append(a, s.answer(scoreField, own...)...), true
		}
	}
	if s.has(winnerField) && !slices.Contains(group, s.of(winnerField)) {
		return a, s.isChosenFrom(group)
	}
	isPartial := s.profileOf(group[len(group)-1]).filled != s.profileOf(group[1]).filled
	return append(a, forEveryPlayer(placeField)...), isPartial || s.headed(firstPlaceHeader)(group[0])
}

// checkWhoseScoreIsFirst asks about one club's games at home and away, since some clubs put their own score first and
// others that of the home side. Headers such as "goals against" settle it, and so does a column that says who won.
func (s *survey) checkWhoseScoreIsFirst() error {
	second := s.of(score2Field)
	hasScoreline := !s.has(score1Field, score2Field) && s.holdsScorelines(s.of(resultField))
	byVenue := s.has(score1Field, score2Field) && !s.has(resultField) && s.headed(awayScoreHeader)(second)
	if !s.hasOwnSide() || s.hasAny(homeField, winnerField) || !hasScoreline && !byVenue {
		return nil
	}
	for _, column := range slices.Concat(s.spare(codes), s.spare(words)) {
		isVenue := func(cell string) bool { return isAway(cell) || atHome.MatchString(fold(cell)) || isFlag(cell) }
		isFlags := s.always(column, isFlag)
		if s.varies(column) && s.mostly(column, isVenue) && (!isFlags || s.headed(hasHomeWord)(column)) {
			answers := []Answer{s.answer(homeField, column), s.answer(ignored, column)}
			return ask(apperr.Invalid("sheet_score_order_unsure").At("map").With("Column", s.label(column)), answers...)
		}
	}
	return nil
}

// isAway reads a cell that says where one's own club played, or whether it was at home.
func isAway(cell string) bool {
	yes, ok := parseFlag(cell)
	return away.MatchString(fold(cell)) || ok && !yes && cell != ""
}
