package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// A source is a column, or a few that go together, that could tell how each game went.
type source struct {
	columns
	finding
	// isNamed says that a header or a mapping gives it its fields.
	isNamed bool
	// fewest is how many games must agree with another source before that is no chance.
	fewest int
}

// A finding is what the first rows show of a source, or of a whole reading.
type finding struct {
	trial
	// isPlain says that its cells could hardly mean anything else. A 1 or a "yes" could, and so could who went first.
	isPlain bool
	// isConfirmed says that another source has the same winners.
	isConfirmed bool
}

func (s *survey) trySource(draft reading, c columns) source {
	return source{columns: c, finding: finding{trial: s.try(draft.and(c))}, fewest: rowsToJudge}
}

func (s *survey) isMapped(from source) bool { return slices.ContainsFunc(from.all(), s.mapped.holds) }

// withOutcomes completes a draft in each way that the first rows allow.
func (s *survey) withOutcomes(draft reading) []reading {
	all := []reading{draft}
	if fieldsOf[draft.layout].outcome == nil {
		all[0].trial = s.try(draft)
	} else {
		all = s.addOutcomes(draft)
	}
	return filter(all, func(r reading) bool {
		return draft.isByHeader || draft.has(field.Rating) || r.isSound() && (!r.isGuess || !r.isAllDrawn())
	})
}

func (s *survey) addOutcomes(draft reading) []reading {
	named, unclear := s.namedSources(draft)
	for _, from := range unclear {
		draft.unclear = slices.Concat(draft.unclear, from.all())
	}
	spare := s.spareSources(draft, named)
	var whole reading
	var doubt *apperr.Error
	switch {
	case named != nil:
		whole, doubt = s.joinNamed(draft, named, spare)
	case spare != nil:
		whole, doubt = s.pickSpare(draft, spare)
	case unclear != nil && draft.isByHeader: // so that each cell is refused for what it is
		whole = draft.and(unclear[0].columns)
	default:
		return nil
	}
	if doubt == nil {
		whole.trial, whole.isPlain = s.try(whole), true
		return []reading{whole}
	}
	return doubted(cmp.Or(draft.doubt, doubt), s.eachAlone(draft, slices.Concat(named, spare))...)
}

// joinNamed reads all the sources that have a header, so that they must agree in every row. A mapped one has the last word.
func (s *survey) joinNamed(draft reading, named, spare []source) (reading, *apperr.Error) {
	named = dropUnconfirmedRivals(named)
	first := named[0]
	whole, before := draft.and(first.columns), first.trial
	for _, next := range named[1:] {
		joined := whole.and(next.columns)
		after, doubt := s.try(joined), (*apperr.Error)(nil)
		switch f, spoiled := s.fieldWithRivals(&joined), after.bad-before.bad; {
		case s.isMapped(next):
		case slices.Contains(fieldsOf[draft.layout].outcome, f):
			doubt = ambiguous(f, joined.columns[f])
		case spoiled >= rowsToJudge && 4*spoiled > before.games, after.isAllDrawn() && !before.isAllDrawn(), after.placesDefyScores():
			doubt = unsure(apperr.Invalid("sheet_outcomes_differ"), slices.Concat(first.all(), next.all())...)
		}
		if doubt == nil {
			whole, before = joined, after
			whole.isConfirmed = true
		} else if !s.isMapped(first) {
			return reading{}, doubt
		}
	}
	// Scores that one side always leads may have the winner's first, if no header names the sides or another column may name the winner.
	saysOtherwise := func(other source) bool {
		return !other.hasScores() && other.varies() && (other.isPlain || other.games >= other.fewest)
	}
	mayBeWinnerFirst := draft.layout == sidesLayout && len(named) == 1 && first.hasScores() && first.isOneSided() &&
		(!s.hasSides() || s.named.of(field.Winner).varies() || slices.ContainsFunc(spare, saysOtherwise))
	switch {
	case s.isMapped(first):
	case before.isAllDrawn():
		return reading{}, apperr.Invalid("sheet_all_drawn").At("map")
	case mayBeWinnerFirst:
		return reading{}, unsure(apperr.Invalid("sheet_outcome_missing"), draft.sides()...)
	}
	if more, found := first.supportAmong(spare); found && before.hasScores() != more.hasScores() {
		whole.isConfirmed = true
		whole = whole.and(more.columns)
	}
	return whole, nil
}

// dropUnconfirmedRivals keeps, of several pairs of scores, the first that a winner confirms.
func dropUnconfirmedRivals(named []source) []source {
	for _, pair := range named {
		if pair.has(field.Score1) && slices.ContainsFunc(named, pair.isConfirmedBy) {
			return filter(named, func(other source) bool { return !other.has(field.Score1) || other.equal(&pair.columns) })
		}
	}
	return named
}

// pickSpare is for a table whose headers name no outcome. It takes scores that a winner confirms, or a source that has no rival.
func (s *survey) pickSpare(draft reading, spare []source) (reading, *apperr.Error) {
	var all []*column
	for _, from := range spare {
		all = append(all, from.all()...)
	}
	backed := filter(spare, func(from source) bool {
		_, found := from.supportAmong(spare)
		return found && from.isPlain && from.hasScores()
	})
	// Where a column was passed over, the next may be who won the toss.
	isOnlyOne := without(all, spare[0].all()...) == nil && draft.unclear == nil && !s.mapped.has(field.Ignored)
	switch {
	case len(backed) == 1:
		winner, _ := backed[0].supportAmong(spare)
		draft.isConfirmed = true
		return s.with(s.with(draft, backed[0].columns), winner.columns), nil
	case draft.layout == sidesLayout && isOnlyOne && s.standsAlone(spare[0]):
		return s.with(draft, spare[0].columns), nil
	default:
		return reading{}, unsure(apperr.Invalid("sheet_outcome_unsure"), all...)
	}
}

// standsAlone reports whether the only source is sure with no other to confirm it. Its header must bear it out, unless it is
// a scoreline, or the only whole numbers of a table that has no known headers. Under known ones, an unknown word may be "fouls".
func (s *survey) standsAlone(from source) bool {
	own := from.all()
	otherNumbers := without(s.spare(numbers), own...)
	switch {
	case !from.isPlain || from.hasScores() && from.isOneSided():
		return false
	case !from.hasScores():
		return own[0].isHeaded(field.HasOutcome)
	case len(own) == 1:
		return true
	case every(own, headed(field.HasScore)): // a third would be a third player's
		return !slices.ContainsFunc(otherNumbers, headed(field.HasScore))
	default:
		return !s.hasSides() && every(otherNumbers, (*column).counts) && !own[0].hasDecimals()
	}
}

// eachAlone gives a reading for each source. After those come the columns that pick a side, meant the other way round.
func (s *survey) eachAlone(draft reading, sources []source) (all []reading) {
	var reversed []reading
	for _, from := range sources {
		draft.finding = from.finding
		if draft.layout == sidesLayout && !from.isNamed && !from.hasScores() {
			c := from.all()[0]
			reversed = append(reversed, s.with(draft, given(from.fieldOf(c).Opposite(), c)))
		}
		draft.isConfirmed = slices.ContainsFunc(sources, from.isConfirmedBy)
		all = append(all, s.with(draft, from.columns))
	}
	return append(all, reversed...)
}

// supportAmong finds the winner that goes with scores, or the only scores that go with a winner.
func (from source) supportAmong(all []source) (support source, found bool) {
	agreeing := filter(all, func(other source) bool { return other.isPlain && from.isConfirmedBy(other) })
	if agreeing == nil || len(agreeing) > 1 && !from.hasScores() {
		return source{}, false
	}
	return agreeing[0], true
}

// isConfirmedBy wants wins of both sides, since any two columns that never change agree. A winner beside scores that have
// a header may be mistyped in a rare row, which is then refused.
func (from source) isConfirmedBy(other source) bool {
	const rowsForASlip = 5
	same, opposed := from.compare(other.trial)
	slips := when(from.isNamed && !other.isNamed && from.hasScores() && same >= rowsForASlip, max(1, same/20))
	areIndependent := from.hasScores() != other.hasScores() && !slices.ContainsFunc(from.all(), other.holds)
	agreeEnough := opposed <= slips && same >= max(from.fewest, other.fewest) && 2*same > from.games
	return areIndependent && agreeEnough && from.varies() && other.varies()
}

// fieldWithRivals is the first that has several columns and takes one, or else field.Ignored.
func (s *survey) fieldWithRivals(r *reading) field.Field {
	for f := range field.Count {
		areParts := f == field.Match && r.layout == seatsLayout && s.mapped.has(f) // such as a round and a table
		if len(r.columns[f]) < 2 || r.layout.takesSeveral(f) || areParts || f == field.Date || f == field.Balance {
			continue
		}
		arePairs := (f == field.Score1 || f == field.Score2) && len(r.columns[field.Score1]) == len(r.columns[field.Score2])
		if !arePairs || !takeTurns(r.columns[f]) {
			return f
		}
	}
	return field.Ignored
}
