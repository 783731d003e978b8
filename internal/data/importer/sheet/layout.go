package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// A layout is a way to arrange results in a table, and the columns that it reads.
type layout struct {
	name    i18n.Message
	read    func(*reader)
	fields  []field // beyond the common ones
	columns *columns
}

var commonFields = []field{dateField, timeField, neutralField, noteField, tagField}

// namedLayouts lists the layouts whose headers are all there, the likeliest first.
func namedLayouts(a *assignment, o Options) (fitting []layout) {
	offer := func(fits bool, name i18n.Message, read func(*reader), fields ...field) {
		if l := (layout{name: name, read: read, fields: fields}); fits && l.readsAllMapped(a) {
			fitting = append(fitting, l)
		}
	}
	offer(a.hasSides() && a.hasOutcome(),
		i18n.M("sheet.layout.sides"), readSides, player1Field, player2Field, score1Field, score2Field,
		resultField, setField, setScore1Field, setScore2Field, winnerField, drawField)
	offer(a.has(winnerField, loserField),
		i18n.M("sheet.layout.winners"), readWinners, winnerField, loserField,
		winnerScoreField, loserScoreField, resultField, drawField)
	offer(a.has(matchField, playerField) && a.hasAny(placeField, scoreField),
		i18n.M("sheet.layout.seats"), readSeats, matchField, playerField,
		placeField, scoreField, teamField, monopoliesField, eliminatedField, seatTagField, setScoresField, shootOutField, forfeitedField)
	offer(a.has(playerField, scoreField) && o.Solo,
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

func (t table) hasNamedLayout(o Options) bool {
	a, err := assign(t, o)
	return err == nil && len(namedLayouts(a, o)) > 0
}

// recognise settles a table's layout, or asks what it needs to.
func recognise(t table, o Options) (layout, error) {
	a, err := assign(t, o)
	if err != nil {
		return layout{}, err
	}
	if fitting := namedLayouts(a, o); len(fitting) > 0 {
		return fitting[0].withColumns(t, a, fitting[0].fields)
	}
	switch {
	case t.isOneColumn():
		return layout{}, apperr.Invalid("sheet_one_column")
	case t.isCrossTable():
		return layout{}, apperr.Invalid("sheet_cross_table")
	case a.hasSides() && !a.hasOutcome():
		return layout{}, apperr.Invalid("sheet_outcome_missing").At("map").
			With("Columns", t.labels(slices.Concat(a.columns[player1Field], a.columns[player2Field])))
	case a.has(player2Field) && !a.hasSides() && a.hasOutcome():
		return layout{}, apperr.Invalid("sheet_first_side_missing").At("own_side").
			With("Columns", t.labels(a.columns[player2Field]))
	case a.has(player1Field) && !a.has(player2Field) && a.hasOutcome():
		return layout{}, apperr.Invalid("sheet_second_side_missing").At("map").
			With("Columns", t.labels(a.columns[player1Field]))
	case a.has(playerField, durationField) && !a.has(scoreField) && !o.Times:
		return layout{}, apperr.Invalid("sheet_holds_times").At("type").With("Column", t.label(a.of(durationField)))
	case a.has(playerField) && a.hasAny(scoreField, placeField) && !a.has(matchField) && !o.Solo:
		return layout{}, apperr.Invalid("sheet_holds_entries").At("type")
	case a.hasAny(playerField, player1Field, player2Field, score1Field, score2Field) && !a.mapped.hasAny(scoreField, placeField):
		return layout{}, unknownLayout(t)
	}
	return recognisePlayerColumns(t, a, o)
}

func unknownLayout(t table) error {
	return apperr.Invalid("sheet_layout_unknown").At("map").With("Headers", t.labels(t.named()))
}

// withColumns gives the layout its columns, once the common fields and the single ones have no rivals.
func (l layout) withColumns(t table, a *assignment, single []field) (layout, error) {
	for _, f := range slices.Concat(single, commonFields) {
		if rivals := a.columns[f]; len(rivals) > 1 && !f.takesSeveral() &&
			(f != balanceField || !a.summed) && !a.areTeammates(t, f) {
			return layout{}, apperr.Invalid("sheet_columns_ambiguous").At("map").
				With("Field", fieldNames[f]).With("Columns", t.labels(rivals))
		}
	}
	if l.uses(player1Field) && a.has(player3Field) {
		return layout{}, apperr.Invalid("sheet_sides_ambiguous").At("map").
			With("Columns", t.labels(a.columns[player3Field]))
	}
	if first, second := a.columns[setScore1Field], a.columns[setScore2Field]; l.uses(setScore1Field) && len(first) != len(second) {
		return layout{}, apperr.Invalid("sheet_sets_unpaired").
			With("Columns", t.labels(slices.Sorted(slices.Values(slices.Concat(first, second)))))
	}
	l.columns = &columns{}
	for _, f := range slices.Concat(l.fields, commonFields) {
		l.columns[f] = a.columns[f]
	}
	return l, nil
}

// areTeammates tells "red 1, red 2" from "player 1, team 1", where one is not a player.
func (a *assignment) areTeammates(t table, f field) bool {
	if !f.isSide() || a.mapped.has(f) {
		return f.isSide()
	}
	return !slices.ContainsFunc(a.columns[f], func(column int) bool {
		parts := teammateSuffix.FindStringSubmatch(fold(t.header.cell(column)))
		return parts == nil || classify(parts[1]) != f
	})
}
