package sheet

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// choose gives the first reading if it is sure. Otherwise its doubt is the question. If that is only about one of its details,
// its own variants are the answers, and else the likeliest of all readings are.
func (s *survey) choose() (reading, error) {
	first, err := s.firstReading()
	if err != nil {
		return reading{}, err
	}
	offered := s.variantsOf(first)
	doubt := offered[0].doubt
	switch {
	case doubt == nil:
		return first, s.askAboutScoredNames(first)
	case first.doubt != nil:
		offered = nil
		for _, r := range s.likeliest(slices.Collect(s.readings())) {
			offered = append(offered, s.variantsOf(r)...)
		}
	}
	return reading{}, s.askAbout(doubt, offered)
}

func (s *survey) askAbout(doubt *apperr.Error, offered []reading) *Question {
	var answers []Answer
	offered = offered[:min(len(offered), maxAnswers)]
	for _, r := range offered {
		answers = append(answers, r.answer)
	}
	if types := s.typesOfEntries(doubt); doubt.Field == "type" && (offered == nil || offered[0].layout != seatsLayout) {
		answers = append(types, answers...)
	} else {
		answers = append(answers, types...)
	}
	q := ask(doubt, answers...)
	q.firstGames, q.suggestedName = s.firstGames(offered), s.options.suggestedName()
	return q
}

// firstReading is the one with the strongest evidence of its players, and the only one that can be sure.
func (s *survey) firstReading() (reading, error) {
	if err := s.checkTable(); err != nil {
		return reading{}, err
	}
	for r := range s.readings() {
		return r, nil
	}
	cause := s.whatIsMissing()
	return reading{}, ask(cause, s.typesOfEntries(cause)...)
}

// readings yields all that the first rows bear out, in the order of their drafts.
func (s *survey) readings() iter.Seq[reading] {
	return func(yield func(reading) bool) {
		for draft := range s.drafts() {
			if !every(s.withOutcomes(draft), yield) {
				return
			}
		}
	}
}

// checkTable refuses what no reading could mend.
func (s *survey) checkTable() error {
	first, second := s.named[field.SetScore1], s.named[field.SetScore2]
	tally := firstOf(filter(s.spare(numbers), headed(field.Tally)))
	switch paired := min(len(first), len(second)); {
	case s.badMapping != nil:
		return s.badMapping
	case len(first) != len(second):
		return ask(unsure(apperr.Invalid("sheet_sets_unpaired"), slices.Concat(first, second)...),
			s.answer(field.Ignored, slices.Concat(first[paired:], second[paired:])...))
	case s.named.has(field.Winner, field.Loser) && !s.hasSides() && tally.isFilled():
		return apperr.Invalid("sheet_games_counted").At("map").With("Column", tally.label())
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
		return cmp.Or(s.namedSides(sidesLayout).doubt, unsure(apperr.Invalid("sheet_outcome_missing"), n.sides()...))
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
