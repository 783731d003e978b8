package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// A reading is one way to understand a table. It starts as a draft, which says only who played.
type reading struct {
	layout layout
	columns
	// unclear are headed as the outcome, and not understood. A row that has nothing else is bad, and no game still to be played.
	unclear []*column
	// answer has the settings that choose it.
	answer Answer
	// doubt is what to ask before it is stored. It is nil only where two things agree: a header and its cells, or two columns.
	doubt *apperr.Error
	// isByHeader says that headers or mappings name its players, so that it stands even if most rows are bad.
	isByHeader bool
	// These add up the signs that it has the right players, and the right outcome.
	playersWeight, outcomeWeight int
}

// choose gives the reading that is sure, and otherwise asks which one is right.
func (s *survey) choose() (reading, error) {
	const widestGap = 14 // between the best answer and one that is still worth offering
	all, err := s.readings()
	switch {
	case err != nil:
		return reading{}, err
	case len(all) == 0:
		cause := s.whatIsMissing()
		return reading{}, ask(cause, s.typesOfEntries(cause)...)
	case all[0].doubt == nil:
		return all[0], nil
	}
	var answers []Answer
	firstGames := map[string]Game{}
	for _, r := range all[:min(len(all), maxAnswers)] {
		if r.weight() >= all[0].weight()-widestGap {
			answers, firstGames[r.answer.Encode()] = append(answers, r.answer), s.try(r).first
		}
	}
	if types := s.typesOfEntries(all[0].doubt); all[0].doubt.Field == "type" && all[0].layout != seatsLayout {
		answers = append(types, answers...)
	} else {
		answers = append(answers, types...)
	}
	q := ask(all[0].doubt, answers...)
	q.firstGames = firstGames
	return reading{}, q
}

// readings gives the one that is sure, or else all that the rows bear out, the heaviest first.
// Only the first draft that can be completed can be sure, and its doubt is that of all.
func (s *survey) readings() (all []reading, err error) {
	if err := s.checkTable(); err != nil {
		return nil, err
	}
	for draft := range s.drafts() {
		for _, r := range s.withOutcomes(draft) {
			all = append(all, s.variantsOf(r)...)
		}
		if len(all) > 0 && all[0].doubt == nil {
			return all, nil
		}
	}
	if len(all) > 0 {
		all = doubted(all[0].doubt, all...)
	}
	return heaviestFirst(all), nil
}

func heaviestFirst(all []reading) []reading {
	slices.SortStableFunc(all, func(a, b reading) int { return b.weight() - a.weight() })
	return all
}

// doubted gives readings that are not to be stored unasked.
func doubted(doubt *apperr.Error, all ...reading) []reading {
	for i := range all {
		all[i].doubt = doubt
	}
	return all
}

func (r reading) weight() int { return r.playersWeight + r.outcomeWeight }

// weighing adds to a reading's weights.
func (r reading) weighing(players, outcome int) reading {
	r.playersWeight, r.outcomeWeight = r.playersWeight+players, r.outcomeWeight+outcome
	return r
}

// answering adds to the settings that choose a reading.
func (r reading) answering(more ...Setting) reading {
	r.answer = slices.Concat(r.answer, more)
	return r
}

// and gives a reading more columns, which follow from its answer as it is.
func (r reading) and(more columns) reading {
	for f, some := range more {
		r.columns[f] = slices.Concat(r.columns[f], some)
	}
	return r
}

// with gives a reading more columns, and has its answer name them.
func (s *survey) with(r reading, more columns) reading {
	for f, some := range more {
		r = r.answering(s.answer(field.Field(f), without(some, s.mapped[f]...)...)...)
	}
	return r.and(more)
}

// checkTable refuses what no reading could mend.
func (s *survey) checkTable() error {
	first, second := s.named[field.SetScore1], s.named[field.SetScore2]
	switch paired := min(len(first), len(second)); {
	case s.badMapping != nil:
		return s.badMapping
	case len(first) != len(second):
		return ask(unsure(apperr.Invalid("sheet_sets_unpaired"), slices.Concat(first, second)...),
			s.answer(field.Ignored, slices.Concat(first[paired:], second[paired:])...))
	case s.headerNamesALayout() && s.isEmpty():
		return errEmpty
	case !s.headerNamesALayout() && s.isOneColumn():
		return apperr.Invalid("sheet_one_column")
	default:
		return nil
	}
}

// whatIsMissing words the refusal of a table that has no reading, or only guesses.
func (s *survey) whatIsMissing() *apperr.Error {
	n := &s.named
	switch hasValue := n.hasAny(field.Score, field.Duration); {
	case s.onlyPlayersDown():
		return apperr.Invalid("sheet_games_missing").At("map")
	case s.hasSides():
		return unsure(apperr.Invalid("sheet_outcome_missing"), n.sides()...)
	case n.has(field.Player2):
		return unsure(apperr.Invalid("sheet_first_side_missing"), n[field.Player2]...).At("own_side")
	case n.has(field.Player1):
		return unsure(apperr.Invalid("sheet_second_side_missing"), n[field.Player1]...)
	case n.has(field.Player, field.Duration) && !n.has(field.Score) && !s.options.Times:
		return apperr.Invalid("sheet_holds_times").At("type").With("Column", n.of(field.Duration).label())
	case s.options.Solo && hasValue && !n.has(field.Player):
		return apperr.Invalid("sheet_player_missing").At("own_side")
	case !s.options.Solo && !n.has(field.Match) && (hasValue || n.has(field.Player, field.Place)):
		return apperr.Invalid("sheet_holds_entries").At("type")
	default:
		return apperr.Invalid("sheet_layout_unknown").At("map").With("Headers", labels(s.allColumns))
	}
}

// typesOfEntries answers a question on the type of board with those that could take the column of scores.
func (s *survey) typesOfEntries(cause *apperr.Error) []Answer {
	mayBeEntries := cause.Field == "type" || cause.Code == "sheet_games_across" && !s.options.Solo
	switch scores := s.named.of(field.Score); {
	case !mayBeEntries || !s.named.hasAny(field.Score, field.Duration):
		return nil
	case scores == noColumn || scores.mostly(func(cell string) bool { return strings.Contains(cell, ":") }):
		return OneOf("type", "time")
	default:
		return OneOf("type", "highscore", "classic")
	}
}
