package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// A layout is a way to arrange results in a table.
type layout struct {
	name   i18n.Message
	read   func(*reader)
	fields []field // beyond the common ones
	// perPlayer says that each player has columns of their own, which are no rivals.
	perPlayer bool
}

var (
	commonFields   = []field{dateField, timeField, neutralField, noteField, tagField, orderField}
	twoSidedFields = []field{
		resultField, setField, setScore1Field, setScore2Field, winnerField, loserField, drawField,
		shootOutField, shootOut1Field, shootOut2Field, forfeitedField, statusField,
	}
)

func (l layout) uses(f field) bool {
	return slices.Contains(l.fields, f) || slices.Contains(commonFields, f)
}

// findLayout settles the table's layout and leaves only the columns that it reads, or asks what it needs to.
func (s *survey) findLayout() (layout, error) {
	switch {
	case s.badMapping != nil:
		return layout{}, s.badMapping
	case s.headerNamesALayout() && s.isEmpty():
		return layout{}, errEmpty
	case s.fitsALayout():
	case s.isOneColumn():
		return layout{}, apperr.Invalid("sheet_one_column")
	case s.isCrossTable():
		return layout{}, apperr.Invalid("sheet_cross_table")
	}
	if err := s.judgeByCells(); err != nil {
		return layout{}, err
	}
	if l, fits := s.fittingLayout(); fits {
		return l, s.settle(l)
	}
	if err := s.askForWhatIsMissing(); err != nil {
		return layout{}, err
	}
	return s.playerColumnsLayout()
}

// headerNamesALayout is also true of one that only names two sides.
func (s *survey) headerNamesALayout() bool {
	return s.badMapping == nil && (s.fitsALayout() || s.has(player1Field, player2Field) && !s.headerIsData())
}

func (s *survey) fitsALayout() bool {
	_, fits := s.fittingLayout()
	return fits
}

// fittingLayout is the first whose fields all have a column, and which reads all that is mapped.
func (s *survey) fittingLayout() (found layout, fits bool) {
	offer := func(hasFields bool, name i18n.Message, read func(*reader), fields ...field) {
		if l := (layout{name: name, read: read, fields: fields}); !fits && hasFields && s.readsAllMapped(l) {
			found, fits = l, true
		}
	}
	twoSided := slices.Clip(twoSidedFields)
	if s.mapped.has(matchField) && !s.has(playerField) {
		twoSided = slices.Clip(append(twoSided, matchField))
	}
	offer(s.hasSides() && s.hasOutcome(),
		i18n.M("sheet.layout.sides"), readSides,
		append(twoSided, player1Field, player2Field, score1Field, score2Field, result2Field, homeField)...)
	offer(s.has(winnerField, loserField),
		i18n.M("sheet.layout.winners"), readWinners, append(twoSided, winnerScoreField, loserScoreField)...)
	if !fits {
		found, fits = s.listedLayout()
	}
	offer(s.has(matchField, playerField) && s.hasAny(placeField, scoreField, winnerField),
		i18n.M("sheet.layout.seats"), readSeats, matchField, playerField, surnameField, placeField, scoreField, winnerField,
		teamField, monopoliesField, eliminatedField, seatTagField, setScoresField, shootOutField, forfeitedField)
	offer((s.has(playerField) || s.hasOwnSide()) && s.has(scoreField) && s.options.Solo,
		i18n.M("sheet.layout.entries"), readEntries, playerField, surnameField, scoreField, seatTagField)
	// Beside a result, a rating or XP is what a player had then, and no start.
	offer(s.hasAny(playerField, discordField) && s.hasAny(ratingField, xpField, balanceField) && !s.hasAny(matchField, resultField),
		i18n.M("sheet.layout.holdings"), readHoldings,
		playerField, surnameField, discordField, ratingField, xpField, levelField, balanceField)
	return found, fits
}

// listedLayout is for a row that names all of a game's players, in one cell or in columns that are mapped.
func (s *survey) listedLayout() (l layout, fits bool) {
	l = layout{name: i18n.M("sheet.layout.listed"), read: readPlayersInRow, perPlayer: true, fields: []field{playerField, winnerField}}
	players := len(s.mapped[playerField])
	for _, f := range []field{scoreField, placeField} {
		if players > 1 && len(s.columns[f]) == players {
			l.fields, fits = append(l.fields, f), true
		}
	}
	return l, fits || s.listed || players > 1 && (s.has(winnerField) || s.each == placeField)
}

func (s *survey) readsAllMapped(l layout) bool {
	for f := ignored + 1; f < fieldCount; f++ {
		if s.mapped.has(f) && !l.uses(f) {
			return false
		}
	}
	return true
}

// settle leaves only the columns that a layout reads, once the fields that take one have no rivals.
func (s *survey) settle(l layout) error {
	var read columns
	for _, f := range slices.Concat(l.fields, commonFields) {
		if read[f] = s.columns[f]; len(read[f]) > 1 && !s.belongTogether(l, f) {
			return s.askWhichColumn(f)
		}
	}
	if first, second := read[setScore1Field], read[setScore2Field]; len(first) != len(second) {
		odd := slices.Concat(first[min(len(first), len(second)):], second[min(len(first), len(second)):])
		return ask(apperr.Invalid("sheet_sets_unpaired").
			With("Columns", s.labels(slices.Sorted(slices.Values(slices.Concat(first, second))))),
			s.answer(ignored, odd...))
	}
	read[orderField] = read[orderField][:min(len(read[orderField]), maxOrderColumns)]
	if err := s.checkForRepeats(&read); err != nil {
		return err
	}
	s.columns = read
	return nil
}

// belongTogether reports whether a field's several columns are all to be read.
func (s *survey) belongTogether(l layout, f field) bool {
	switch all := s.columns[f]; f {
	case playerField, scoreField, placeField, ratingField:
		return l.perPlayer
	case balanceField:
		return len(where(all, s.headed(cashHeader))) == len(all)
	case dateField:
		return len(all) == 3 && s.always(all[2], isDayOfMonth)
	default:
		return f.takesSeveral() || f.isSide() && s.areTeammates(f)
	}
}

// areTeammates tells "red 1, red 2" from "player 1, team 1", where one is not a player.
func (s *survey) areTeammates(side field) bool {
	return s.mapped.has(side) || slices.Contains(s.judged, s.of(side)) ||
		!slices.ContainsFunc(s.columns[side], func(column int) bool { return !s.isHeadedAsTeammate(side, column) })
}

func (t table) isHeadedAsTeammate(side field, column int) bool {
	parts := teammateSuffix.FindStringSubmatch(fold(t.header.cell(column)))
	return parts != nil && classify(parts[1]) == side
}
