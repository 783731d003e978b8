package sheet

import (
	"errors"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// askForWhatIsMissing is nil for a table that has no part of any layout.
func (s *survey) askForWhatIsMissing() error {
	sides, names := s.sides(), s.spare(words, playerField, teamField)
	switch {
	case s.hasSides() && !s.hasOutcome():
		return ask(apperr.Invalid("sheet_outcome_missing").At("map").With("Columns", s.labels(sides)), s.sidesAsWinners()...)
	case s.has(player2Field) && !s.hasSides() && (s.hasOutcome() || s.has(scoreField) || s.firstOutcome() >= 0):
		constant := slices.DeleteFunc(s.spare(words), s.varies)
		answers := slices.Concat(s.answers(player1Field, s.columns[playerField]), []Answer{ownSideAnswer},
			s.answers(player1Field, constant))
		return ask(apperr.Invalid("sheet_first_side_missing").At("own_side").With("Columns", s.labels(sides)), answers...)
	case s.has(player1Field) && !s.has(player2Field) && s.hasOutcome():
		return ask(apperr.Invalid("sheet_second_side_missing").At("map").With("Columns", s.labels(s.columns[player1Field])),
			s.answers(player2Field, names)...)
	case s.has(playerField, durationField) && !s.has(scoreField) && !s.options.Times:
		return ask(apperr.Invalid("sheet_holds_times").At("type").With("Column", s.label(s.of(durationField))), OneOf("type", "time")...)
	case s.has(playerField) && s.hasAny(scoreField, placeField) && !s.has(matchField) && !s.options.Solo:
		return ask(apperr.Invalid("sheet_holds_entries").At("type"), append(s.suggested, s.typesOfEntries()...)...)
	case s.hasAny(playerField, player1Field, player2Field, score1Field, score2Field) && !s.mapped.hasAny(scoreField, placeField) &&
		s.each == ignored:
		return s.unknownLayout()
	default:
		return nil
	}
}

// sidesAsWinners suggests that one of two columns which only their cells made sides always has the winner.
// Codes that were not understood, or a column that was set aside, may say who won, and it then suggests nothing.
func (s *survey) sidesAsWinners() []Answer {
	sides := s.sides()
	if len(sides) != 2 || !slices.Contains(s.judged, sides[0]) || slices.ContainsFunc(s.spare(codes), s.varies) || s.mapped.has(ignored) {
		return nil
	}
	return s.eitherWins(sides[0], sides[1])
}

// typesOfEntries are the types of board that could take the column of scores.
func (s *survey) typesOfEntries() []Answer {
	switch column := max(s.of(scoreField), s.of(durationField)); {
	case column < 0:
		return nil
	case !s.has(scoreField) || s.mostly(s.of(scoreField), func(cell string) bool { return strings.Contains(cell, ":") }):
		return OneOf("type", "time")
	default:
		return OneOf("type", "highscore", "classic")
	}
}

func (s *survey) unknownLayout() error {
	answers := slices.Concat(s.suggested, s.guessSides())
	switch names := where(s.nameColumns(), s.varies); {
	case s.has(playerField) && s.options.Solo:
		answers = append(answers, s.answers(scoreField, slices.Concat(s.spare(numbers), s.spare(other)))...)
	case s.has(playerField, matchField) && s.suggested == nil: // whose rows are not together
		answers = append(s.answers(scoreField, slices.DeleteFunc(s.spare(numbers), s.headed(noScoreHeader))), answers...)
	case s.has(playerField) || !s.hasAny(scoreField, durationField) || answers != nil && !s.options.Solo:
	case s.options.Solo:
		return ask(apperr.Invalid("sheet_player_missing").At("own_side"), append(s.answers(playerField, names), ownSideAnswer)...)
	default:
		return ask(apperr.Invalid("sheet_holds_entries").At("type"), s.typesOfEntries()...)
	}
	if answers == nil {
		answers = s.guessNumberedSides()
	}
	return ask(apperr.Invalid("sheet_layout_unknown").At("map").With("Headers", s.labels(s.allColumns())), answers...)
}

// askWhichColumn settles both sides with one answer, where they have as many columns.
func (s *survey) askWhichColumn(f field) error {
	rivals, others := s.columns[f], s.columns[f.opposite()]
	choose := func(columns ...int) Answer {
		answer := s.answer(f, columns...)
		for _, column := range columns {
			if f.isSide() && len(others) == len(rivals) && !s.mapped.has(f.opposite()) {
				answer = append(answer, s.answer(f.opposite(), others[slices.Index(rivals, column)])...)
			}
		}
		return answer
	}
	var answers []Answer
	teammates := where(rivals, func(column int) bool {
		return f.isSide() && slices.ContainsFunc(rivals, func(other int) bool { return s.profileOf(column).meets(s.profileOf(other)) })
	})
	if teammates == nil && f.isSide() {
		teammates = where(rivals, func(column int) bool { return s.isHeadedAsTeammate(f, column) })
	}
	if len(teammates) > 1 {
		answers = append(answers, choose(teammates...))
	}
	for _, column := range rivals {
		answers = append(answers, choose(column))
	}
	if s.mapped.has(f) {
		answers = nil
	}
	return ask(apperr.Invalid("sheet_columns_ambiguous").At("map").
		With("Field", fieldNames[f]).With("Columns", s.labels(rivals)), answers...)
}

// guessSides suggests who played where no two columns share their names, as in a short table or in one club's games.
// It goes by headers such as "team A" and "team B", or else by the names that are nearest to what could be the outcome.
func (s *survey) guessSides() []Answer {
	const short, nearest = 10, 3
	names, outcome := slices.DeleteFunc(s.nameColumns(), s.isUsualTag), s.firstOutcome()
	for _, column := range s.spare(words, matchField, playerField, teamField) {
		if s.mostly(column, versus.MatchString) {
			return []Answer{s.sidesAnswer(column, column)}
		}
	}
	for i := 1; i < len(names); i++ {
		if differByALetter(s.header.cell(names[i-1]), s.header.cell(names[i])) {
			return s.waysToMeet(names[i-1], names[i])
		}
	}
	if outcome < 0 {
		if len(s.sample) >= rowsToJudge {
			names = where(names, s.varies)
		}
		if len(names) < 2 || len(s.sample) >= short {
			return nil
		}
		return s.waysToMeet(names[0], names[1])
	}
	// Names more often stand before the outcome than after it.
	distance := func(column int) int { return max(outcome-column, 2*(column-outcome)) }
	slices.SortStableFunc(names, func(a, b int) int { return distance(a) - distance(b) })
	names = names[:min(len(names), nearest)]
	var likely, opponents, unlikely []Answer
	for i, column := range names {
		count := len(s.profileOf(column).names)
		for _, other := range names[:i] {
			pair, others := s.sidesAnswer(min(column, other), max(column, other)), len(s.profileOf(other).names)
			if fewer := min(count, others); i == 1 && (fewer == 1 || 2*fewer >= max(count, others)) {
				likely = append(likely, pair)
			} else {
				unlikely = append(unlikely, pair)
			}
		}
		if count > 1 {
			opponents = append(opponents, slices.Concat(ownSideAnswer, s.answer(player2Field, column)))
		}
	}
	return slices.Concat(likely, opponents, unlikely)
}

// firstOutcome is the first column of scorelines, or else of a pair of small numbers, or else of wins and losses, or -1.
func (s *survey) firstOutcome() int {
	const mostFigures = 5 // a table with more is one of statistics
	figures := where(s.allColumns(), func(column int) bool { return s.profileOf(column).holdsSmallNumbers() })
	isScore := func(column int) bool { return len(figures) <= mostFigures && slices.Contains(figures, column) }
	for _, fits := range []func(column int) bool{
		s.holdsScorelines,
		func(column int) bool { return isScore(column) && (isScore(column+1) || isScore(column+2)) },
		func(column int) bool { return s.profileOf(column).kind == codes && s.varies(column) },
	} {
		if column := slices.IndexFunc(s.allColumns()[:len(s.profiles)], fits); column >= 0 {
			return column
		}
	}
	return -1
}

func (t table) holdsScorelines(column int) bool {
	return t.mostly(column, isScoreline) && !t.onlyLooksLikeScores(column)
}

// guessNumberedSides suggests the columns whose numbers meet as names do. Scores can look the same, so it is never sure.
func (s *survey) guessNumberedSides() (answers []Answer) {
	ids := where(s.spare(numbers), func(column int) bool { return s.always(column, isDigits) && len(s.profileOf(column).names) > 2 })
	for i, first := range ids {
		for _, second := range ids[i+1:] {
			if p, q := s.profileOf(first), s.profileOf(second); p.sameRows(q) == 0 && 2*min(p.foundIn(q), q.foundIn(p)) >= p.filled {
				answers = append(answers, s.waysToMeet(first, second)...)
			}
		}
	}
	return answers
}

// waysToMeet has two columns be the sides or, if hardly any other could tell the outcome, the winner and the loser.
func (s *survey) waysToMeet(first, second int) []Answer {
	const narrow = 3
	answers := []Answer{s.sidesAnswer(first, second)}
	if s.width() <= narrow {
		answers = append(answers, s.eitherWins(first, second)...)
	}
	return answers
}

func (t table) sidesAnswer(first, second int) Answer {
	return append(t.answer(player1Field, first), t.answer(player2Field, second)...)
}

func (t table) eitherWins(first, second int) []Answer {
	return []Answer{
		append(t.answer(winnerField, first), t.answer(loserField, second)...),
		append(t.answer(winnerField, second), t.answer(loserField, first)...),
	}
}

// completeAnswers adds the outcome to each answer on who played that would only lead to a question about it.
func (s *survey) completeAnswers(err error) error {
	q, asks := errors.AsType[*Question](err)
	if !asks || q.Cause.Code == "sheet_outcome_unsure" {
		return err
	}
	const mostForOne = 3
	var whole []Answer
	for _, answer := range q.Answers {
		o := s.options
		for _, setting := range answer {
			o = o.With(setting)
		}
		_, err := newSurvey(s.table, o).findLayout()
		next, asks := errors.AsType[*Question](err)
		if !asks || next.Cause.Code != "sheet_outcome_unsure" && next.Cause.Code != "sheet_score_order_unsure" {
			whole = append(whole, answer)
			continue
		}
		for _, outcome := range next.Answers[:min(len(next.Answers), mostForOne)] {
			whole = append(whole, slices.Concat(answer, outcome))
		}
	}
	return ask(q.Cause, whole...)
}
