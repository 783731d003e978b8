package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// variantsOf gives a reading of two sides twice, with and without a spare column that could change its games.
func (s *survey) variantsOf(r reading) []reading {
	if !r.layout.hasTwoSides() {
		return []reading{r}
	}
	for _, check := range []struct {
		find  func(reading) columns
		doubt *apperr.Error
	}{
		{s.repeatedMatch, apperr.Invalid("sheet_rows_repeated")},
		{s.venueColumn, apperr.Invalid("sheet_score_order_unsure")},
		{s.tieBreakers, apperr.Invalid("sheet_ties_unsure")},
	} {
		if found := check.find(r); len(found.all()) > 0 {
			unread := r
			unread.answer = slices.Concat(r.answer, s.answer(ignored, found.all()...))
			return doubted(cmp.Or(r.doubt, s.about(check.doubt, found.all()...)), r.rank, s.with(r, source{columns: found}, true), unread)
		}
	}
	return s.withSidesAsTheyStand(r)
}

// hasOnlyAScoreline is true if nothing else in a reading says whose score is first.
func (s *survey) hasOnlyAScoreline(r reading) bool {
	outcome := r.only(fieldsOf[sidesLayout].outcome...).all()
	return r.layout == sidesLayout && len(outcome) == 1 && s.holdsScorelines(outcome[0])
}

// withSidesAsTheyStand doubts a scoreline after "away, home", which may have either's score first. In chess it is always White's.
func (s *survey) withSidesAsTheyStand(r reading) []reading {
	first, second := r.columns[player1Field], r.columns[player2Field]
	if !s.hasOnlyAScoreline(r) || !s.hasSides() || r.of(player1Field) < r.of(player2Field) || s.mapped.hasAny(player1Field, player2Field) ||
		r.doubt != nil || s.headed(whiteHeader)(first[0]) {
		return []reading{r}
	}
	swapped := r
	swapped.columns[player1Field], swapped.columns[player2Field] = second, first
	return doubted(s.about(apperr.Invalid("sheet_side_order_unsure"), r.sides()...), r.rank, s.spelledOut(swapped), s.spelledOut(r))
}

// venueColumn finds one that says where a club met its opponent. Some clubs put their own score first and others that of the
// home side, unless a header such as "goals against" settles it, or a column says who won.
func (s *survey) venueColumn(r reading) columns {
	isOwnView := !r.has(player1Field) || s.headed(namesARival)(r.of(player2Field))
	byVenue := s.headed(awayScoreHeader)(r.of(score2Field)) && !r.hasAny(verdictFields...)
	isVenue := func(cell string) bool { return isAway(cell) || atHome.MatchString(fold(cell)) || isFlag(cell) }
	venues := filter(s.freeColumns(r), func(column int) bool {
		return isOwnView && s.varies(column) && s.mostly(column, isVenue) && (!s.always(column, isFlag) || s.headed(hasHomeWord)(column))
	})
	if venues == nil || r.has(homeField) || !byVenue && !s.hasOnlyAScoreline(r) {
		return columns{}
	}
	return given(homeField, venues[0])
}

// tieBreakers finds the columns that have something only where a game was level: a winner, or the goals of extra time or a shoot-out.
func (s *survey) tieBreakers(r reading) columns {
	if r.layout != sidesLayout || r.hasAny(winnerField, shootOutField, shootOut1Field) {
		return columns{}
	}
	tried := s.try(r)
	found := filter(s.freeColumns(r), func(column int) bool {
		return tried.hasScores() && tried.hasWinners() && !slices.ContainsFunc(s.sample, func(row record) bool {
			winners, played := tried.winners[row.line]
			return !isAbsent(row.cell(column)) && (winners != 0 || !played)
		})
	})
	names := filter(found, func(column int) bool { return s.picksFrom(column, r.sides()) })
	goals := filter(found, func(column int) bool { return s.profileOf(column).kind == numbers })
	switch scorelines := filter(found, s.holdsScorelines); {
	case names != nil:
		return given(winnerField, names[0])
	case scorelines != nil:
		return given(shootOutField, scorelines[len(scorelines)-1])
	case len(goals) > 1:
		return columns{shootOut1Field: goals[len(goals)-2 : len(goals)-1], shootOut2Field: goals[len(goals)-1:]}
	default:
		return columns{}
	}
}

// repeatedMatch finds a column of matches under which most games are there several times, as when each of a team's players
// has a row. A series whose games all end alike looks the same.
func (s *survey) repeatedMatch(r reading) columns {
	match := s.named.of(matchField)
	if match < 0 || r.has(matchField) || s.profileOf(match).kind == dates {
		return columns{}
	}
	repeats, met := 0, map[string]bool{}
	for i, row := range s.sample {
		switch id := row.cell(match); {
		case id == "" || !met[id]:
			met[id] = true
		case row.hasSameCells(s.sample[i-1], slices.Concat(r.all(), s.named[dateField])):
			repeats++
		default:
			return columns{}
		}
	}
	if repeats < rowsToJudge || 2*repeats < len(s.sample)-1 {
		return columns{}
	}
	return given(matchField, match)
}
