package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// twoSides is a draft of the layout of sides, or of winners.
func (s *survey) twoSides(l layout, first, second []int, settings ...Setting) reading {
	who := given(fieldsOf[l].who[0], first...)
	who[fieldsOf[l].who[1]] = second
	return s.draft(l, who, settings...)
}

// spelledOut has a reading's answer map its sides, even those that the header names.
func (s *survey) spelledOut(r reading) reading {
	first, second := fieldsOf[r.layout].who[0], fieldsOf[r.layout].who[1]
	r.answer = slices.Concat(s.answer(first, r.columns[first]...), s.answer(second, r.columns[second]...))
	return r
}

// namedSides is sure of the sides that the header names, unless they have rivals or the row has more players.
func (s *survey) namedSides(l layout) []reading {
	fields := fieldsOf[l].who
	draft := s.twoSides(l, s.named[fields[0]], s.named[fields[1]])
	for _, f := range fields {
		if !s.areTeammates(f) {
			return doubted(s.ambiguous(f, s.named[f]), confirmed, s.rivalSides(l)...)
		}
	}
	sides, confirming := draft.sides(), s.spelledOut(draft)
	more := slices.Concat(s.named[player3Field], without(s.groupWith(sides, s.spare(words)), sides))
	sometimesWins := func(column int) bool { return s.profileOf(column).sameRows(s.profileOf(s.named.of(winnerField))) > 1 }
	switch {
	case s.mapped.hasAny(fields...):
	case l == sidesLayout && s.sidesMayBeNoNames():
		return doubted(s.about(apperr.Invalid("sheet_players_are_numbers"), sides...), unlikely, confirming)
	// One more column of players may be a referee's, unless they sometimes win.
	case l == sidesLayout && (s.named.has(player3Field) || slices.ContainsFunc(more, sometimesWins)),
		len(s.sample) >= rowsToJudge && len(sides) < 4 && len(sides)+len(more) >= 4:
		group := slices.Compact(slices.Sorted(slices.Values(slices.Concat(sides, more))))
		return doubted(s.about(apperr.Invalid("sheet_sides_ambiguous"), group...), confirmed, append(s.waysToPlay(group), confirming)...)
	}
	return []reading{draft}
}

// sidesMayBeNoNames is true of players who go by numbers, if one is called "0" or other columns share their names.
func (s *survey) sidesMayBeNoNames() bool {
	first, isZero := s.named.of(player1Field), func(column int) bool { return s.profileOf(column).names["0"] > 0 }
	areIDs := s.headed(idOf)(first)
	hasNames := func(column int) bool { // of which there is one for each id, as there is not of factions
		isAsMany := len(s.profileOf(column).names) == len(s.profileOf(first).names)
		return (isAsMany || !areIDs) && len(s.groupWith([]int{column}, s.spare(words))) > 1
	}
	if s.mapped.has(player1Field) || !s.always(first, isValue) {
		return false
	}
	return !areIDs && slices.ContainsFunc(s.named.sides(), isZero) ||
		len(s.sample) >= rowsToJudge && slices.ContainsFunc(s.spare(words), hasNames)
}

// areTeammates tells "red 1, red 2" from "player 1, team 1", where one is not a player.
func (s *survey) areTeammates(side field) bool {
	return s.mapped.has(side) || len(s.named[side]) < 2 || len(s.teammatesOf(side)) == len(s.named[side])
}

func (s *survey) teammatesOf(side field) []int {
	return filter(s.named[side], func(column int) bool {
		parts := teammateSuffix.FindStringSubmatch(fold(s.header.cell(column)))
		return parts != nil && classify(parts[1]) == side
	})
}

// rivalSides takes the teammates among each side's columns, and then one column of each in turn.
func (s *survey) rivalSides(l layout) (drafts []reading) {
	var choices [2][][]int
	for i, side := range fieldsOf[l].who {
		if s.areTeammates(side) {
			choices[i] = [][]int{s.named[side]}
			continue
		}
		teammates := s.teammatesOf(side)
		if len(teammates) < 2 {
			teammates = s.groupWith(s.named[side][:1], s.named[side])
		}
		if len(teammates) > 1 {
			choices[i] = [][]int{teammates}
		}
		choices[i] = slices.AppendSeq(choices[i], slices.Chunk(s.named[side], 1))
	}
	for n := range max(len(choices[0]), len(choices[1])) {
		drafts = append(drafts, s.spelledOut(s.twoSides(l, choices[0][min(n, len(choices[0])-1)], choices[1][min(n, len(choices[1])-1)])))
	}
	return drafts
}

// sharedNames drafts from columns that name the same people, and never the same one in a row.
func (s *survey) sharedNames() (drafts []reading) {
	const mostGroups = 3 // with more, a row is likely to hold several games
	groups := s.groupsOfNames()
	if len(groups) == 1 {
		return s.draftsOf(groups[0])
	}
	// In doubles, each may keep a position, so that "g1" only meets "g3".
	if all := slices.Concat(groups...); len(groups) == 2 && len(all) == 4 && s.differByALetter(groups[0][0], groups[1][0]) {
		drafts = append(drafts, s.twoSides(sidesLayout, []int{all[0], all[2]}, []int{all[1], all[3]}))
	}
	for i := 0; i < len(groups) && len(groups) <= mostGroups; i++ {
		drafts = append(drafts, s.draftsOf(groups[i])...)
	}
	return doubted(s.about(apperr.Invalid("sheet_players_unsure"), slices.Concat(groups...)...), confirmed, drafts...)
}

// draftsOf is sure of a pair, and of as many columns as the header names for one side.
func (s *survey) draftsOf(group []int) []reading {
	for _, side := range []field{winnerField, loserField, player1Field, player2Field} {
		rest := without(group, s.named[side])
		if 2*len(rest) != len(group) || !s.areTeammates(side) {
			continue
		}
		who := given(side, without(group, rest)...)
		if who[side.opposite()] = rest; who.has(player1Field) {
			return []reading{s.draft(sidesLayout, who)}
		}
		draft := s.draft(winnersLayout, who)
		if draft.has(winnerScoreField) && !draft.has(loserScoreField) { // winner, opponent
			draft.columns[loserScoreField] = s.named[score2Field]
		}
		return []reading{draft}
	}
	if len(group) == 2 {
		return append([]reading{s.twoSides(sidesLayout, group[:1], group[1:])}, s.eitherWins(group[0], group[1])...)
	}
	return doubted(s.about(apperr.Invalid("sheet_sides_ambiguous"), group...), confirmed, s.waysToPlay(group)...)
}

// eitherWins has one of two columns always name the winner. Codes, or a column that was set aside, may say who won instead.
func (s *survey) eitherWins(first, second int) []reading {
	if slices.ContainsFunc(s.spare(codes), s.varies) || s.mapped.has(ignored) {
		return nil
	}
	missing, a, b := s.about(apperr.Invalid("sheet_outcome_missing"), first, second), []int{first}, []int{second}
	return doubted(missing, possible, s.twoSides(winnersLayout, a, b), s.twoSides(winnersLayout, b, a))
}

// waysToPlay lists how three or more columns of names could make a game, the likeliest first.
func (s *survey) waysToPlay(group []int) []reading {
	alone, half := s.eachForThemselves(group), len(group)/2
	if len(group)%2 == 1 {
		return []reading{alone}
	}
	var alternate [2][]int
	for i, column := range group {
		alternate[i%2] = append(alternate[i%2], column)
	}
	winners := s.twoSides(winnersLayout, group[:half], group[half:])
	if slices.Contains(group[:half], s.named.of(loserField)) {
		return []reading{s.twoSides(winnersLayout, alternate[0], alternate[1]), alone}
	}
	starts := func(column int, letter string) bool { return strings.HasPrefix(fold(s.header.cell(column)), letter) }
	if !slices.Contains(group, s.named.of(winnerField)) && (!starts(group[0], "w") || !starts(group[half], "l")) {
		winners.rank = possible
	}
	halves := s.twoSides(sidesLayout, group[:half], group[half:])
	return []reading{alone, winners, halves, s.twoSides(sidesLayout, alternate[0], alternate[1])}
}

// nameColumns leaves out those that name a column, as "dealer" does, or belong to one, as "Ana's deck" does.
func (s *survey) nameColumns() []int {
	owners := s.ownedColumns(scoreHeader)
	isHeader := func(cell string) bool {
		return slices.ContainsFunc(s.header.cells, func(header string) bool { return strings.EqualFold(header, cell) })
	}
	return filter(s.spare(words, playerField, teamField, player1Field, player2Field, player3Field), func(column int) bool {
		isOwned := func(owned int) bool {
			name := fold(owner(s.header.cell(owned), scoreHeader))
			before, after, has := strings.Cut(fold(s.header.cell(column)), name)
			return has && len(name) > 1 && !playerHeader.MatchString(before+after)
		}
		return classify(s.header.cell(column)) != dateField && !s.mostly(column, isHeader) && !slices.ContainsFunc(owners, isOwned)
	})
}

// groupsOfNames lists the sets of columns that could be a game's players. Where a column of winners picks from one, it gives only that.
func (s *survey) groupsOfNames() (groups [][]int) {
	if len(s.sample) < rowsToJudge {
		return nil
	}
	names, known := s.nameColumns(), s.named.only(player1Field, player2Field).all()
	if len(known) == 0 || s.sidesMayBeNoNames() {
		known = nil
	}
	for rest := names; len(rest) > 0; {
		group := s.groupWith(rest[:1], rest[1:])
		if rest = without(rest, group); len(group) > 1 && (known == nil || slices.Contains(group, known[0]) && len(group) >= 2*len(known)) {
			groups = append(groups, group)
		}
	}
	winner := s.named.of(winnerField)
	if picked := filter(groups, func(group []int) bool { return s.picksFrom(winner, group) }); picked != nil {
		return picked
	}
	// A lone column of winners or losers may itself be a side.
	if lone := slices.Concat(s.named[winnerField], s.named[loserField]); len(lone) == 1 && !s.named.has(player1Field) {
		if group := s.groupWith(lone, names); len(group) > 1 {
			return [][]int{group}
		}
	}
	return preferring(groups, func(group []int) bool { return s.headed(hasPlayerWord)(group[0]) || s.named.holds(group[0]) })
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

// missingFromSides is for a header that names at least one side.
func (s *survey) missingFromSides() *apperr.Error {
	switch n := &s.named; {
	case s.hasSides():
		return s.about(apperr.Invalid("sheet_outcome_missing"), n.sides()...)
	case n.has(player2Field):
		return s.about(apperr.Invalid("sheet_first_side_missing"), n[player2Field]...).At("own_side")
	case n.has(player1Field):
		return s.about(apperr.Invalid("sheet_second_side_missing"), n[player1Field]...)
	default:
		return s.unknownLayout()
	}
}
