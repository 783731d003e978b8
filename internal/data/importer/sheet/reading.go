package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// A reading is one way to understand a table. It starts as a draft, which says only who played.
type reading struct {
	layout layout
	columns
	// unclear are headed as the outcome, and not understood. A row that has nothing else is bad, and no game still to be played.
	unclear []int
	// answer has the settings that choose it.
	answer Answer
	// doubt is what to ask before it is stored. It is nil only where two things agree: a header and its cells, or two columns.
	doubt *apperr.Error
	rank  rank
}

// A rank puts the answers to a question in order.
type rank int

const (
	confirmed rank = iota
	likely
	possible
	unlikely
)

// choose gives the first reading if it is sure, and otherwise asks which one is right.
func (s *survey) choose() (reading, error) {
	all, err := s.readings()
	switch {
	case err != nil:
		return reading{}, err
	case len(all) > 0 && all[0].doubt == nil:
		return all[0], nil
	}
	cause := s.whatIsMissing()
	if len(all) > 0 {
		cause = all[0].doubt
	}
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(a.rank, b.rank) })
	var answers []Answer
	for _, r := range all {
		answers = append(answers, r.answer)
	}
	return reading{}, ask(cause, append(answers, s.typesOfEntries(cause)...)...)
}

// readings goes from the strongest evidence of who played to the weakest, and keeps the drafts that the rows bear out.
func (s *survey) readings() (all []reading, err error) {
	if err := s.checkTable(); err != nil {
		return nil, err
	}
	s.profileColumns()
	sources := []func() []reading{s.namedDrafts, s.sharedNames, s.namesInOneCell, s.seatsByCells, s.playerColumns, s.guesses}
	if s.hasSides() && !s.sidesMayBeNoNames() {
		sources = sources[:1]
	}
	for _, drafts := range sources {
		for _, draft := range drafts() {
			for _, r := range s.withOutcomes(draft) {
				all = append(all, s.variantsOf(r)...)
			}
			if len(all) >= 2*maxAnswers || len(all) > 0 && all[0].doubt == nil {
				return all, nil
			}
		}
		if len(all) > 0 && all[0].rank == confirmed && s.headerNamesALayout() && !s.hasSides() {
			break // weaker drafts would only lengthen the question
		}
	}
	return all, nil
}

// checkTable refuses what no reading could mend.
func (s *survey) checkTable() error {
	first, second := s.named[setScore1Field], s.named[setScore2Field]
	switch paired := min(len(first), len(second)); {
	case s.badMapping != nil:
		return s.badMapping
	case len(first) != len(second):
		labels := s.labels(slices.Sorted(slices.Values(slices.Concat(first, second))))
		return ask(apperr.Invalid("sheet_sets_unpaired").With("Columns", labels),
			s.answer(ignored, slices.Concat(first[paired:], second[paired:])...))
	case s.headerNamesALayout() && s.isEmpty():
		return errEmpty
	case s.headerNamesALayout():
		return nil
	case s.isOneColumn():
		return apperr.Invalid("sheet_one_column")
	case s.isCrossTable():
		return apperr.Invalid("sheet_cross_table")
	default:
		return nil
	}
}

// draft starts a reading from who played. It has the details that the header names, and its answer has what the header does not.
func (s *survey) draft(l layout, who columns, settings ...Setting) reading {
	r := reading{layout: l, columns: who, answer: settings}
	for _, f := range fieldsOf[l].who {
		if !slices.Equal(who[f], s.named[f]) {
			r.answer = append(r.answer, s.answer(f, who[f]...)...)
		}
	}
	for _, f := range fieldsOf[l].details {
		r.columns[f] = filter(s.named[f], func(column int) bool { return !who.holds(column) })
	}
	if l.hasTwoSides() && !s.named.has(playerField) {
		r.columns[matchField] = s.mapped[matchField]
	}
	return r
}

// doubted gives readings that are not to be stored unasked, and rank no higher than best.
func doubted(doubt *apperr.Error, best rank, all ...reading) []reading {
	for i, r := range all {
		all[i].doubt, all[i].rank = doubt, max(r.rank, best)
	}
	return all
}

// fitsMappings reports whether a draft can read every mapped column as it is mapped.
func (s *survey) fitsMappings(draft reading) bool {
	for f := ignored + 1; f < fieldCount; f++ {
		isOpen := draft.layout.uses(f) && !slices.Contains(fieldsOf[draft.layout].who, f)
		if !isOpen && without(s.mapped[f], draft.columns[f]) != nil {
			return false
		}
	}
	return s.options.eachField() == ignored || draft.layout == playersLayout || draft.layout == listedLayout
}

// namedLayouts lists those for which the header says who played.
func (s *survey) namedLayouts() (all []layout) {
	n := &s.named
	addIf := func(isNamed bool, l layout) {
		if isNamed {
			all = append(all, l)
		}
	}
	addIf(s.hasSides(), sidesLayout)
	addIf(n.has(winnerField, loserField), winnersLayout)
	addIf(len(s.mapped[playerField]) > 1, listedLayout)
	addIf(n.has(matchField, playerField), seatsLayout)
	addIf(s.options.Solo && (n.has(playerField) || s.options.OwnSide != ""), entriesLayout)
	// Beside a result, a rating or XP is what a player had then, and no start.
	addIf(n.hasAny(playerField, discordField) && n.hasAny(ratingField, xpField, balanceField) && !n.hasAny(matchField, resultField),
		holdingsLayout)
	return all
}

// headerNamesALayout is also true of a header that only names two sides.
func (s *survey) headerNamesALayout() bool {
	isWhole := func(l layout) bool { return fieldsOf[l].outcome == nil || s.named.hasAny(fieldsOf[l].outcome...) }
	return s.badMapping == nil &&
		(slices.ContainsFunc(s.namedLayouts(), isWhole) || s.named.has(player1Field, player2Field) && !s.headerIsData())
}

func (s *survey) namedDrafts() (drafts []reading) {
	for _, l := range s.namedLayouts() {
		if who := *s.named.only(fieldsOf[l].who...); l.hasTwoSides() {
			drafts = append(drafts, s.namedSides(l)...)
		} else if l != listedLayout {
			drafts = append(drafts, s.draft(l, who))
		} else if who = s.perPlayerOnly(who); who.hasAny(scoreField, placeField, winnerField) || s.options.eachField() == placeField {
			drafts = append(drafts, s.draft(l, who))
		}
	}
	return drafts
}

// whatIsMissing words the refusal of a table that has no reading, or only guesses.
func (s *survey) whatIsMissing() *apperr.Error {
	n := &s.named
	hasValue := n.hasAny(scoreField, durationField)
	switch {
	case n.hasAny(player1Field, player2Field):
		return s.missingFromSides()
	case n.has(playerField, durationField) && !n.has(scoreField) && !s.options.Times:
		return apperr.Invalid("sheet_holds_times").At("type").With("Column", s.label(n.of(durationField)))
	case s.options.Solo && hasValue && !n.has(playerField):
		return apperr.Invalid("sheet_player_missing").At("own_side")
	case !s.options.Solo && !n.has(matchField) && (hasValue || n.has(playerField, placeField)):
		return apperr.Invalid("sheet_holds_entries").At("type")
	default:
		return s.unknownLayout()
	}
}

func (s *survey) unknownLayout() *apperr.Error {
	return apperr.Invalid("sheet_layout_unknown").At("map").With("Headers", s.labels(s.allColumns()))
}

// typesOfEntries answers a question on the type of board with those that could take the column of scores.
func (s *survey) typesOfEntries(cause *apperr.Error) []Answer {
	switch column := s.named.of(scoreField); {
	case cause.Field != "type" || !s.named.hasAny(scoreField, durationField):
		return nil
	case column < 0 || s.mostly(column, hasColon):
		return OneOf("type", "time")
	default:
		return OneOf("type", "highscore", "classic")
	}
}

func (t table) ambiguous(f field, columns []int) *apperr.Error {
	return apperr.Invalid("sheet_columns_ambiguous").At("map").With("Field", fieldNames[f]).With("Columns", t.labels(columns))
}

// about gives a question the columns that it concerns.
func (t table) about(question *apperr.Error, columns ...int) *apperr.Error {
	return question.At("map").With("Columns", t.labels(slices.Compact(slices.Sorted(slices.Values(columns)))))
}
