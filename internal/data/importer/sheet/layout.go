package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// A layout is a way to arrange results in a table, and the columns that it reads.
type layout struct {
	name    i18n.Message
	read    func(*reader)
	fields  []field // beyond the common ones
	columns *columns
	// perPlayer says that each player has columns of their own, which are no rivals.
	perPlayer bool
	assigned  *assignment
}

var commonFields = []field{dateField, timeField, neutralField, noteField, tagField, orderField}

// namedLayouts lists the layouts whose headers are all there, the likeliest first.
func namedLayouts(a *assignment, o Options) (fitting []layout) {
	offer := func(fits bool, name i18n.Message, read func(*reader), fields ...field) {
		if l := (layout{name: name, read: read, fields: fields}); fits && l.readsAllMapped(a) {
			fitting = append(fitting, l)
		}
	}
	twoSided := []field{
		resultField, setField, setScore1Field, setScore2Field, winnerField, loserField, drawField,
		shootOutField, shootOut1Field, shootOut2Field, forfeitedField, statusField,
	}
	if a.mapped.has(matchField) && !a.has(playerField) {
		twoSided = slices.Clip(append(twoSided, matchField))
	}
	offer(a.hasSides() && a.hasOutcome(),
		i18n.M("sheet.layout.sides"), readSides, append(twoSided, player1Field, player2Field, score1Field, score2Field, result2Field)...)
	offer(a.has(winnerField, loserField),
		i18n.M("sheet.layout.winners"), readWinners, append(twoSided, winnerScoreField, loserScoreField)...)
	if players := len(a.mapped[playerField]); a.listed || players > 1 &&
		(len(a.columns[scoreField]) == players || len(a.columns[placeField]) == players || a.has(winnerField) || a.each == placeField) {
		l := layout{name: i18n.M("sheet.layout.listed"), read: readListedPlayers, perPlayer: true, fields: []field{playerField, winnerField}}
		for _, f := range []field{scoreField, placeField} {
			if players > 1 && len(a.columns[f]) == players {
				l.fields = append(l.fields, f)
			}
		}
		fitting = append(fitting, l)
	}
	offer(a.has(matchField, playerField) && a.hasAny(placeField, scoreField, winnerField),
		i18n.M("sheet.layout.seats"), readSeats, matchField, playerField, placeField, scoreField, winnerField,
		teamField, monopoliesField, eliminatedField, seatTagField, setScoresField, shootOutField, forfeitedField)
	offer((a.has(playerField) || a.ownSide) && a.has(scoreField) && o.Solo,
		i18n.M("sheet.layout.entries"), readEntries, playerField, scoreField, seatTagField)
	// Beside a result, a rating or XP is what a player had then, and no start.
	offer(a.hasAny(playerField, discordField) && a.hasAny(ratingField, xpField, balanceField) && !a.hasAny(matchField, resultField),
		i18n.M("sheet.layout.holdings"), readHoldings, playerField, discordField, ratingField, xpField, levelField, balanceField)
	return fitting
}

func (l layout) uses(f field) bool {
	return slices.Contains(l.fields, f) || slices.Contains(commonFields, f)
}

// readsAllMapped reports whether the layout reads every field that was mapped.
func (l layout) readsAllMapped(a *assignment) bool {
	for f := ignored + 1; f < fieldCount; f++ {
		if a.mapped.has(f) && !l.uses(f) {
			return false
		}
	}
	return true
}

// isHeader reports whether a table's header is that of a layout, or at least names two sides.
func (t table) isHeader(o Options) bool {
	a, err := assign(t, o)
	return err == nil && (len(namedLayouts(a, o)) > 0 || a.has(player1Field, player2Field) && !t.headerIsData())
}

// recognise settles a table's layout, or asks what it needs to. A refusal comes with the columns as far as they are known.
func recognise(t table, o Options) (layout, error) {
	a, err := assign(t, o)
	if err != nil {
		return layout{}, err
	}
	s := newSurvey(t, a, o)
	l, err := s.layout()
	l.assigned = a
	return l, err
}

func (s *survey) layout() (layout, error) {
	switch {
	case s.fitsALayout():
	case s.isOneColumn():
		return layout{}, apperr.Invalid("sheet_one_column")
	case s.isCrossTable():
		return layout{}, apperr.Invalid("sheet_cross_table")
	}
	if err := s.complete(); err != nil {
		return layout{}, err
	}
	if fitting := namedLayouts(s.assignment, s.options); len(fitting) > 0 {
		return s.withColumns(fitting[0])
	}
	if err := s.askForWhatIsMissing(); err != nil {
		return layout{}, err
	}
	return s.playerColumnsLayout()
}

// askForWhatIsMissing is nil for a table that has no part of any layout.
func (s *survey) askForWhatIsMissing() error {
	sides, names := s.sides(), s.spare(words, playerField, teamField)
	switch {
	case s.hasSides() && !s.hasOutcome():
		var answers []Answer
		// Codes that were not understood, or a column that was set aside, may say who won, and one side is then not always the winner.
		hasCodes := slices.ContainsFunc(s.spare(codes), func(column int) bool { return len(s.profileOf(column).names) > 1 })
		if len(sides) == 2 && slices.Contains(s.judged, sides[0]) && !hasCodes && !s.mapped.has(ignored) {
			answers = s.eitherWins(sides[0], sides[1])
		}
		return ask(apperr.Invalid("sheet_outcome_missing").At("map").With("Columns", s.labels(sides)), answers...)
	case s.has(player2Field) && !s.hasSides() && (s.hasOutcome() || s.has(scoreField)):
		constant := slices.DeleteFunc(s.spare(words), func(column int) bool { return len(s.profileOf(column).names) > 1 })
		answers := slices.Concat(s.answers(player1Field, s.columns[playerField]), []Answer{ownSideAnswer}, s.answers(player1Field, constant))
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
	switch names := slices.DeleteFunc(s.nameColumns(), func(column int) bool { return len(s.profileOf(column).names) < 2 }); {
	case s.has(playerField) && s.options.Solo:
		answers = append(answers, s.answers(scoreField, slices.Concat(s.spare(numbers), s.spare(other)))...)
	case s.has(playerField) || !s.hasAny(scoreField, durationField) || answers != nil && !s.options.Solo:
	case s.options.Solo:
		return ask(apperr.Invalid("sheet_player_missing").At("own_side"), append(s.answers(playerField, names), ownSideAnswer)...)
	default:
		return ask(apperr.Invalid("sheet_holds_entries").At("type"), s.typesOfEntries()...)
	}
	var all []int
	for column := range s.width() {
		all = append(all, column)
	}
	return ask(apperr.Invalid("sheet_layout_unknown").At("map").With("Headers", s.labels(all)), answers...)
}

// withColumns gives a layout its columns, once those that must be one have no rivals.
func (s *survey) withColumns(l layout) (layout, error) {
	l.columns = &columns{}
	for _, f := range slices.Concat(l.fields, commonFields) {
		rivals := s.columns[f]
		isOwn := l.perPlayer && (f == playerField || f == scoreField || f == placeField || f == ratingField)
		areParts := f == balanceField && s.summed || f == dateField && s.dateInParts
		if len(rivals) > 1 && !f.takesSeveral() && !isOwn && !areParts && !s.areTeammates(s.table, f) {
			answers := s.answers(f, rivals)
			if f.isSide() && s.profileOf(rivals[0]).meets(s.profileOf(rivals[1])) {
				answers = slices.Insert(answers, 0, s.answer(f, rivals...))
			}
			if s.mapped.has(f) {
				answers = nil
			}
			return layout{}, ask(apperr.Invalid("sheet_columns_ambiguous").At("map").
				With("Field", fieldNames[f]).With("Columns", s.labels(rivals)), answers...)
		}
		l.columns[f] = rivals
	}
	if first, second := l.columns[setScore1Field], l.columns[setScore2Field]; len(first) != len(second) {
		odd := slices.Concat(first[min(len(first), len(second)):], second[min(len(first), len(second)):])
		return layout{}, ask(apperr.Invalid("sheet_sets_unpaired").
			With("Columns", s.labels(slices.Sorted(slices.Values(slices.Concat(first, second))))), s.answer(ignored, odd...))
	}
	order := l.columns[orderField]
	l.columns[orderField] = order[:min(len(order), maxOrderColumns)]
	return l, s.checkForRepeats(l.columns)
}

// areTeammates tells "red 1, red 2" from "player 1, team 1", where one is not a player.
func (a *assignment) areTeammates(t table, f field) bool {
	if !f.isSide() || a.mapped.has(f) || slices.Contains(a.judged, a.of(f)) {
		return f.isSide()
	}
	return !slices.ContainsFunc(a.columns[f], func(column int) bool {
		parts := teammateSuffix.FindStringSubmatch(fold(t.header.cell(column)))
		return parts == nil || classify(parts[1]) != f
	})
}

// hasJudgedPlayers reports whether only their cells showed which columns name the players.
func (l layout) hasJudgedPlayers() bool {
	players := slices.Concat(l.columns.sides(), l.columns[playerField], l.columns[matchField])
	return slices.ContainsFunc(players, func(column int) bool { return slices.Contains(l.assigned.judged, column) })
}
