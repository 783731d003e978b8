package sheet

import "slices"

// eachForThemselves drafts a game of everyone against everyone: by a number of their own, by a winner, or in the order of the columns.
func (s *survey) eachForThemselves(group []int) reading {
	who := given(playerField, group...)
	if who[scoreField] = s.numbersBeside(group); who.has(scoreField) {
		if s.try(reading{layout: listedLayout, columns: who}).couldBePlaces() {
			who.fallBack(placeField, scoreField)
		}
		return s.draft(listedLayout, who)
	}
	if winner := s.named.of(winnerField); winner >= 0 && !slices.Contains(group, winner) {
		who[winnerField] = []int{winner}
		draft := s.draft(listedLayout, who)
		if len(s.profileOf(winner).names) > 0 && !s.isOneOf(winner, group) {
			draft.rank = possible
		}
		return draft
	}
	draft := s.draft(listedLayout, who, forEveryPlayer(placeField))
	if s.profileOf(group[len(group)-1]).filled == s.profileOf(group[1]).filled && !s.headed(firstPlaceHeader)(group[0]) {
		draft.rank = unlikely
	}
	return draft
}

// numbersBeside finds a column of numbers for each of a group's, all at one distance and alike in their headers or their size.
func (s *survey) numbersBeside(group []int) []int {
	for _, offset := range []int{1, len(group), 2, -1} {
		var own []int
		for _, column := range group {
			p, first := s.profileOf(column+offset), s.profileOf(group[0]+offset)
			isAsLarge := offset < len(group) && max(p.size(), first.size()) <= 3*min(p.size(), first.size())
			if p.kind == numbers && (isAsLarge || s.areAlike(column+offset, group[0]+offset)) {
				own = append(own, column+offset)
			}
		}
		if len(own) == len(group) {
			return own
		}
	}
	return nil
}

// perPlayerOnly leaves scores and places only where there is one for each column of players.
func (s *survey) perPlayerOnly(who columns) columns {
	for _, f := range []field{scoreField, placeField} {
		if len(who[f]) != len(who[playerField]) {
			who[f] = nil
		}
	}
	return who
}

// namesInOneCell takes a column that lists each game's players, by the winner who is one of them.
func (s *survey) namesInOneCell() []reading {
	winner := s.named.of(winnerField)
	for _, column := range slices.Concat(s.named[playerField], s.spare(words), s.spare(other)) {
		listed := 0
		for i, key := range s.profileOf(column).keys {
			if names := anyJoiner.parts(key); len(names) > 1 && slices.Contains(names, s.profileOf(winner).keys[i]) {
				listed++
			}
		}
		if 2*listed > len(s.sample) {
			return []reading{s.draft(listedLayout, columns{playerField: {column}, winnerField: {winner}})}
		}
	}
	return nil
}

// seatsByCells looks for a row for each player: runs of rows that share a cell, in which no name comes twice.
func (s *survey) seatsByCells() (drafts []reading) {
	n := &s.named
	if n.has(matchField, playerField) || n.has(player2Field) || len(s.mapped[scoreField])+len(s.mapped[placeField]) > 2 {
		return nil
	}
	players := n[playerField]
	if players == nil {
		players = filter(s.nameColumns(), func(column int) bool { return !s.isUsualTag(column) && s.profileOf(column).recurs() })
	}
	if players == nil { // a database's table has players by their numbers
		players = filter(s.spare(numbers), s.headed(idOf))
	}
	// There are more players than teams or roles.
	byNames := func(a, b int) int { return len(s.profileOf(b).names) - len(s.profileOf(a).names) }
	for _, player := range slices.SortedStableFunc(slices.Values(players), byNames) {
		if match := s.findMatch(player); match >= 0 {
			drafts = append(drafts, s.draft(seatsLayout, columns{matchField: {match}, playerField: {player}}))
		}
	}
	// A day or a round may hold one game, or a part of one, or unrelated entries.
	if len(drafts) == 1 && n.hasAny(placeField, scoreField, winnerField, result1Field, resultField) {
		if match := drafts[0].of(matchField); s.profileOf(match).kind != dates && !s.headed(roundHeader)(match) {
			return drafts
		}
	}
	return doubted(s.whatIsMissing(), likely, drafts...)
}

// findMatch gives the column that cuts the sample into the most games, or -1.
func (s *survey) findMatch(player int) int {
	candidates := s.named[matchField]
	if candidates == nil {
		candidates = slices.Concat(s.spare(numbers), s.spare(words), s.spare(codes), s.spare(other), s.spare(dates, dateField, timeField))
	}
	match, most := -1, 1
	for _, column := range candidates {
		if games := s.countGames(column, player); games > most {
			match, most = column, games
		}
	}
	return match
}

// countGames is 0 unless every run of a column's cells is a game, of players who also play in others.
func (s *survey) countGames(column, player int) int {
	keys, days, names := s.profileOf(column).keys, s.profileOf(s.named.of(dateField)).keys, s.profileOf(player)
	games, seated := map[[2]string]bool{}, map[string]bool{}
	for i, key := range keys {
		if game := [2]string{key, days[i]}; i == 0 || key != "" && game != [2]string{keys[i-1], days[i-1]} {
			if key == "" || games[game] || len(seated) == 1 {
				return 0
			}
			games[game] = true
			clear(seated)
		}
		if seated[names.keys[i]] || !names.recurs() {
			return 0
		}
		seated[names.keys[i]] = true
	}
	return len(games)
}
