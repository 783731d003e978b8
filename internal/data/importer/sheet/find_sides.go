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
	groups := s.groupsOfNames()
	if known := slices.Concat(s.columns[player1Field], s.columns[player2Field]); len(known) > 0 {
		groups = slices.DeleteFunc(groups, func(group []int) bool { return !slices.Contains(group, known[0]) })
	}
	if chosen := slices.DeleteFunc(slices.Clone(groups), func(group []int) bool { return !s.isChosenFrom(group) }); len(chosen) > 0 {
		groups = chosen
	}
	switch {
	case len(groups) == 0:
		return s.findOtherEnd()
	case len(groups) > 1:
		var answers []Answer
		for _, group := range groups {
			answers = append(answers, s.waysToPlay(group)[0])
		}
		return ask(apperr.Invalid("sheet_players_unsure").At("map").With("Columns", s.labels(slices.Concat(groups...))), answers...)
	case s.takeOtherTeam(groups[0]):
		return nil
	case len(groups[0]) > 2:
		return s.askHowTheyPlay(groups[0])
	}
	first, second := groups[0][0], groups[0][1]
	if s.of(player2Field) == first || s.of(player1Field) == second {
		first, second = second, first
	}
	s.take(player1Field, first)
	s.take(player2Field, second)
	s.resolveOutcome(s.table)
	return nil
}

// takeOtherTeam is for a side whose teammates are known by their headers, beside as many columns that are not.
func (s *survey) takeOtherTeam(group []int) bool {
	known, other := player1Field, player2Field
	if s.has(player2Field) {
		known, other = other, known
	}
	rest := slices.DeleteFunc(slices.Clone(group), func(column int) bool { return slices.Contains(s.columns[known], column) })
	if len(rest) < 2 || len(rest) != len(s.columns[known]) || !s.areTeammates(s.table, known) {
		return false
	}
	s.take(other, rest...)

	s.resolveOutcome(s.table)
	return true
}

// nameColumns leaves out those that name a column, as "dealer" does, or belong to one, as "Ana's deck" does.
func (s *survey) nameColumns() []int {
	owners := ownedColumns(s.table, s.assignment, scoreHeader)
	isHeader := func(cell string) bool {
		return slices.ContainsFunc(s.header.cells, func(header string) bool { return strings.EqualFold(header, cell) })
	}
	found := s.spare(words, playerField, teamField, player3Field)
	found = slices.DeleteFunc(found, func(column int) bool {
		return s.mostly(column, isHeader) || slices.ContainsFunc(owners, func(owned int) bool {
			name := fold(owner(s.header.cell(owned), scoreHeader))
			before, after, has := strings.Cut(fold(s.header.cell(column)), name)
			return has && len(name) > 1 && !playerHeader.MatchString(before+after)
		})
	})
	return slices.Sorted(slices.Values(slices.Concat(found, s.columns[player1Field], s.columns[player2Field])))
}

func (s *survey) groupsOfNames() (groups [][]int) {
	if len(s.sample) < rowsToJudge {
		return nil
	}
	for rest := s.nameColumns(); len(rest) > 0; {
		group := s.groupWith(rest[:1], rest[1:])
		rest = slices.DeleteFunc(rest, func(column int) bool { return slices.Contains(group, column) })
		if len(group) > 1 {
			groups = append(groups, group)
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

// findOtherEnd looks for whom a column of winners meets, or one of losers.
func (s *survey) findOtherEnd() error {
	known, other := winnerField, loserField
	if s.has(loserField) {
		known, other = other, known
	}
	if len(s.columns[known]) != 1 || s.hasAny(other, player1Field) || s.mapped.has(player2Field) {
		return nil
	}
	switch group := s.groupWith(s.columns[known], s.nameColumns()); {
	case len(s.sample) < rowsToJudge || len(group) < 2 || s.ownSide:
	case len(group) > 2:
		return s.askHowTheyPlay(group)
	default:
		s.take(other, slices.DeleteFunc(group, func(column int) bool { return column == s.of(known) })...)
		s.fallBack(loserScoreField, score2Field)
		s.resolveOutcome(s.table)
	}
	return nil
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
		others := slices.DeleteFunc(slices.Clone(group), func(column int) bool { return slices.Contains(sides, column) })
		answers = append(answers, s.answer(ignored, others...))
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

// guessSides suggests two columns of words whose names do not meet: those headed like "team A" and "team B", those beside
// a scoreline, as in one club's games, or else the first two of a table that is too short for its names to recur.
func (s *survey) guessSides() (answers []Answer) {
	const short, narrow = 10, 3
	sides := func(first, second int) Answer {
		return append(s.answer(player1Field, first), s.answer(player2Field, second)...)
	}
	names := s.nameColumns()
	for i := 1; i < len(names); i++ {
		if differByALetter(s.header.cell(names[i-1]), s.header.cell(names[i])) {
			return []Answer{sides(names[i-1], names[i])}
		}
	}
	for column := range s.profiles {
		if !s.mostly(column, isScoreline) || s.holdsTimes(column) || !slices.Contains(names, column-1) {
			continue
		}
		for _, other := range []int{column - 2, column + 1} {
			if slices.Contains(names, other) {
				answers = append(answers, sides(min(other, column-1), max(other, column-1)))
			}
		}
		return append(answers, slices.Concat(ownSideAnswer, s.answer(player2Field, column-1)))
	}
	if len(s.sample) >= rowsToJudge {
		names = slices.DeleteFunc(names, func(column int) bool { return len(s.profileOf(column).names) < 2 })
	}
	if len(names) < 2 || len(s.sample) >= short {
		return nil
	}
	if answers = []Answer{sides(names[0], names[1])}; s.width() <= narrow {
		answers = append(answers, s.eitherWins(names[0], names[1])...)
	}
	return answers
}

func (t table) eitherWins(first, second int) []Answer {
	return []Answer{
		append(t.answer(winnerField, first), t.answer(loserField, second)...),
		append(t.answer(winnerField, second), t.answer(loserField, first)...),
	}
}
