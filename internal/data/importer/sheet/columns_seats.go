package sheet

import "slices"

// findListedPlayers takes a column that lists each game's players, by the winner who is one of them.
func (s *survey) findListedPlayers() bool {
	winners := s.profileOf(s.of(winnerField))
	for _, column := range slices.Concat(s.spare(words, playerField), s.spare(other)) {
		listed := 0
		for i, key := range s.profileOf(column).keys {
			if names := anyJoiner.parts(key); len(names) > 1 && slices.Contains(names, winners.keys[i]) {
				listed++
			}
		}
		if 2*listed > len(s.sample) {
			s.take(playerField, column)
			s.listed = true
			return true
		}
	}
	return false
}

// findSeats looks for a row for each player: runs of rows that share a cell, in which no name comes twice.
func (s *survey) findSeats() {
	players := s.columns[playerField]
	if players == nil {
		players = s.nameColumns()
		if len(players) == 0 && (s.has(placeField) || s.has(matchField, scoreField)) { // a database's table has players by their numbers
			players = where(s.spare(numbers), s.headed(idOf))
		}
		players = slices.DeleteFunc(players, func(column int) bool {
			_, runs := s.findMatch(column)
			return runs == nil || s.isUsualTag(column)
		})
		// There are more players than teams or roles.
		slices.SortStableFunc(players, func(a, b int) int { return len(s.profileOf(b).names) - len(s.profileOf(a).names) })
	}
	for _, player := range players {
		match, runs := s.findMatch(player)
		if runs == nil {
			continue
		}
		seats := append(s.answer(matchField, match), s.answer(playerField, player)...)
		isDate := s.profileOf(match).kind == dates
		places, scores := s.numbersOfSeats(runs)
		switch {
		case len(players) == 1 && (s.has(placeField) && len(places) > 0 || !isDate && s.hasAny(placeField, scoreField, winnerField)):
			s.takeSeats(match, player)
		// Beside other numbers, these may be only the seats at the table.
		case len(players) == 1 && len(places) == 1 && len(scores) == 0 && len(runs) >= rowsToJudge && !s.hasAny(placeField, scoreField):
			s.takeSeats(match, player)
			s.take(placeField, places...)
		case s.hasAny(placeField, scoreField, winnerField):
			s.suggested = append(s.suggested, seats)
		default:
			flags := where(s.spare(codes), s.holdsOwnOutcomes)
			outcomes := slices.Concat(s.answers(placeField, places), s.answers(scoreField, scores), s.answers(winnerField, flags))
			for _, outcome := range outcomes {
				s.suggested = append(s.suggested, slices.Concat(seats, outcome))
			}
		}
	}
}

// takeSeats leaves the column of matches any other field that it has, such as the date.
func (s *survey) takeSeats(match, player int) {
	s.take(playerField, player)
	s.columns[matchField], s.judged = []int{match}, append(s.judged, match)
	s.resolveOutcome()
}

// findMatch gives the column that cuts the sample into the most games, and the rows of each.
func (s *survey) findMatch(player int) (match int, runs [][]int) {
	candidates := s.columns[matchField]
	if candidates == nil {
		candidates = slices.Concat(s.spare(numbers), s.spare(words), s.spare(codes), s.spare(other), s.spare(dates, dateField, timeField))
	}
	for _, column := range candidates {
		if found := s.runsOf(column, player); len(found) > len(runs) {
			match, runs = column, found
		}
	}
	return match, runs
}

// runsOf is nil unless every run is a game, of players who also play in others.
func (s *survey) runsOf(column, player int) (runs [][]int) {
	keys, days, names := s.profileOf(column).keys, s.profileOf(s.of(dateField)).keys, s.profileOf(player)
	games, seated := map[[2]string]bool{}, map[string]bool{}
	for i, key := range keys {
		if i == 0 || key != "" && (key != keys[i-1] || days[i] != days[i-1]) {
			game := [2]string{key, days[i]}
			if key == "" || games[game] || i > 0 && len(runs[len(runs)-1]) < 2 {
				return nil
			}
			games[game], runs = true, append(runs, nil)
			clear(seated)
		}
		if seated[names.keys[i]] {
			return nil
		}
		seated[names.keys[i]], runs[len(runs)-1] = true, append(runs[len(runs)-1], i)
	}
	if len(runs) < 2 || !names.recurs() {
		return nil
	}
	return runs
}

// numbersOfSeats lists the columns that differ within games: those that run from 1 in each, and the others.
func (s *survey) numbersOfSeats(runs [][]int) (places, scores []int) {
	for _, column := range slices.Concat(s.spare(numbers, placeField), s.spare(words, placeField)) {
		keys, ranks, varies := s.profileOf(column).keys, true, false
		for n, run := range runs {
			var all []int
			for _, i := range run {
				place := parsePlace(keys[i])
				if isUnplaced(keys[i]) {
					place = len(run)
				}
				all, varies = append(all, place), varies || keys[i] != keys[run[0]]
			}
			mayBeCut := n == len(runs)-1 && len(s.sample) >= headRecords/2
			ranks = ranks && (mayBeCut || slices.Min(all) == 1 && slices.Max(all) <= len(run))
		}
		switch {
		case !varies:
		case ranks:
			places = append(places, column)
		case s.profileOf(column).kind == numbers:
			scores = append(scores, column)
		}
	}
	return places, scores
}

// holdsOwnOutcomes is true of a column that says whether each row's player won.
func (t table) holdsOwnOutcomes(column int) bool {
	return t.always(column, func(cell string) bool { return ownOutcome(cell) != unknown })
}
