package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// A source is a column, or a few that go together, that could tell how each game went.
type source struct {
	columns
	trial
	// named says that a header or a mapping gives it its fields.
	named bool
	// plain says that its cells could hardly mean anything else. A 1 or a "yes" could, and so could who went first.
	plain bool
	// fewest is how many games must agree with another source before that is no chance.
	fewest int
}

// with adds a source to a reading, and to its answer unless that follows from the header.
func (s *survey) with(r reading, from source, isAsked bool) reading {
	for f, columns := range from.columns {
		r.columns[f] = slices.Concat(r.columns[f], columns)
		if isAsked {
			r.answer = slices.Concat(r.answer, s.answer(field(f), without(columns, s.mapped[f])...))
		}
	}
	return r
}

func (s *survey) trySource(draft reading, c columns) source {
	return source{columns: c, trial: s.try(s.with(draft, source{columns: c}, false)), fewest: rowsToJudge}
}

func (s *survey) isMapped(from source) bool {
	return slices.ContainsFunc(from.all(), s.mapped.holds)
}

// withOutcomes completes a draft in each way that the first rows allow.
func (s *survey) withOutcomes(draft reading) []reading {
	switch {
	case !s.fitsMappings(draft):
		return nil
	case fieldsOf[draft.layout].outcome == nil && (draft.doubt == nil || draft.has(ratingField) || s.try(draft).isSound()):
		return []reading{draft}
	case fieldsOf[draft.layout].outcome == nil:
		return nil
	}
	named, unclear := s.namedSources(draft)
	spare := s.spareSources(draft, named)
	for _, from := range unclear {
		draft.unclear = slices.Concat(draft.unclear, from.all())
	}
	var whole reading
	var doubt *apperr.Error
	switch {
	case named != nil:
		whole, doubt = s.joinNamed(draft, named, spare)
	case spare != nil:
		whole, doubt = s.pickSpare(draft, spare, unclear != nil || s.mapped.has(ignored))
	case unclear != nil && draft.doubt == nil: // so that each cell is refused for what it is
		whole = s.with(draft, unclear[0], false)
	default:
		return nil
	}
	if doubt == nil {
		return []reading{whole}
	}
	return doubted(cmp.Or(draft.doubt, doubt), draft.rank, s.eachAlone(draft, slices.Concat(named, spare))...)
}

// namedSources sorts those that have a header by whether their cells bear it out, as an "outcome" of "mate" and "resigned" does not.
func (s *survey) namedSources(draft reading) (understood, unclear []source) {
	for _, c := range s.namedOutcomes(draft) {
		from := s.trySource(draft, c)
		from.named = true
		// A side's goals are often 0 or 1, as a result is.
		mayBeGoals := draft.layout == sidesLayout && s.profileOf(c.all()[0]).kind == numbers && 9*from.bad > from.games()
		switch {
		case s.isMapped(from):
			understood = slices.Insert(understood, len(filter(understood, s.isMapped)), from)
		case len(c.all()) == 1 && (from.bad > from.games() || mayBeGoals), draft.doubt != nil && 2*from.impossible > from.games():
			unclear = append(unclear, from)
		default:
			understood = append(understood, from)
		}
	}
	return understood, unclear
}

// joinNamed reads all the sources that have a header, so that they must agree in every row. A mapped one has the last word.
func (s *survey) joinNamed(draft reading, named, spare []source) (reading, *apperr.Error) {
	named = dropUnconfirmedRivals(named)
	first := named[0]
	whole, before := s.with(draft, first, false), first.trial
	for _, next := range named[1:] {
		joined := s.with(whole, next, false)
		after, doubt := s.try(joined), (*apperr.Error)(nil)
		switch f, spoiled := joined.fieldWithRivals(), after.bad-before.bad; {
		case s.isMapped(next):
		case f != ignored && slices.Contains(fieldsOf[draft.layout].outcome, f):
			doubt = s.ambiguous(f, joined.columns[f])
		case spoiled >= rowsToJudge && 4*spoiled > before.games(), after.isAllDrawn() && !before.isAllDrawn():
			doubt = s.about(apperr.Invalid("sheet_outcomes_differ"), slices.Concat(first.all(), next.all())...)
		}
		if doubt == nil {
			whole, before = joined, after
		} else if !s.isMapped(first) {
			return reading{}, doubt
		}
	}
	switch {
	case s.isMapped(first):
	case before.isAllDrawn():
		return reading{}, apperr.Invalid("sheet_all_drawn").At("map")
	// The winner's score may be first, whichever column has the winner.
	case draft.layout == sidesLayout && !s.hasSides() && len(named) == 1 && first.hasScores() && first.isOneSided():
		return reading{}, s.about(apperr.Invalid("sheet_outcome_missing"), draft.sides()...)
	}
	if more, found := first.supportAmong(spare); found && before.hasScores() != more.hasScores() {
		whole = s.with(whole, more, false)
	}
	return whole, nil
}

// dropUnconfirmedRivals keeps, of several pairs of scores, the first that a winner confirms.
func dropUnconfirmedRivals(named []source) []source {
	for _, pair := range named {
		if pair.has(score1Field) && slices.ContainsFunc(named, pair.isConfirmedBy) {
			return filter(named, func(other source) bool {
				return !other.has(score1Field) || other.of(score1Field) == pair.of(score1Field)
			})
		}
	}
	return named
}

// pickSpare is for a table whose headers name no outcome. It takes scores that a winner confirms, or a source that has no rival.
// Where a column was passed over, the next may be who won the toss.
func (s *survey) pickSpare(draft reading, spare []source, passedOver bool) (reading, *apperr.Error) {
	backed := filter(spare, func(from source) bool { return from.hasScores() && from.rankAmong(spare) == confirmed })
	first := spare[0]
	rivals := filter(spare[1:], func(other source) bool { return without(other.all(), first.all()) != nil })
	switch {
	case len(backed) == 1:
		winner, _ := backed[0].supportAmong(spare)
		return s.with(s.with(draft, backed[0], true), winner, true), nil
	case draft.layout == sidesLayout && rivals == nil && !passedOver && s.standsAlone(first):
		return s.with(draft, first, true), nil
	}
	var columns []int
	for _, from := range spare {
		columns = append(columns, from.all()...)
	}
	return reading{}, s.about(apperr.Invalid("sheet_outcome_unsure"), columns...)
}

// standsAlone reports whether the only source is sure with no other to confirm it. Its header must bear it out, unless it is
// a scoreline, or the only numbers of a table that has no known headers. Under known ones, an unknown word may be "fouls".
func (s *survey) standsAlone(from source) bool {
	switch columns := from.all(); {
	case !from.plain || from.hasScores() && from.isOneSided():
		return false
	case !from.hasScores():
		return s.headed(hasWinnerWord)(columns[0])
	case len(columns) == 1:
		return true
	case len(filter(columns, s.headed(hasScoreWord))) == 2: // a third would be a third player's
		return !slices.ContainsFunc(without(s.spare(numbers), columns), s.headed(hasScoreWord))
	default:
		isFigure := func(column int) bool { return !s.profileOf(column).countsRounds() }
		return !s.hasSides() && !slices.ContainsFunc(without(s.spare(numbers), columns), isFigure)
	}
}

// eachAlone gives a reading for each source, the likeliest first. A column that picks a side may be meant the other way round.
func (s *survey) eachAlone(draft reading, sources []source) (all []reading) {
	const mostOfOneDraft = 4
	var reversed []reading
	for _, from := range sources {
		r := s.with(draft, from, true)
		r.rank = from.rankAmong(sources)
		all = append(all, r)
		if f := slices.IndexFunc(verdictFields, func(f field) bool { return from.has(f) }); f >= 0 && !from.named && !from.hasScores() &&
			draft.layout == sidesLayout {
			r = s.with(draft, source{columns: given(verdictFields[f].opposite(), from.all()...)}, true)
			r.rank = unlikely
			reversed = append(reversed, r)
		}
	}
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(a.rank, b.rank) })
	if all = append(all, reversed...); draft.doubt != nil {
		return all[:min(len(all), mostOfOneDraft)]
	}
	return all
}

func (from source) rankAmong(all []source) rank {
	_, isBacked := from.supportAmong(all)
	switch {
	case from.isAllDrawn():
		return unlikely
	case from.named && !from.hasScores(), from.plain && isBacked:
		return confirmed
	case from.named, from.plain && from.varies():
		return likely
	case from.plain, !from.hasScores():
		return possible
	default:
		return unlikely
	}
}

// supportAmong finds the winner that goes with scores, or the only scores that go with a winner.
func (from source) supportAmong(all []source) (support source, found bool) {
	agreeing := filter(all, func(other source) bool { return other.plain && from.isConfirmedBy(other) })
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
	slips := 0
	if from.named && !other.named && from.hasScores() && same >= rowsForASlip {
		slips = max(1, same/20)
	}
	return from.hasScores() != other.hasScores() && !slices.ContainsFunc(from.all(), other.holds) && from.varies() && other.varies() &&
		opposed <= slips && same >= max(from.fewest, other.fewest) && 2*same > from.games()
}

// fieldWithRivals is the first that has several columns and takes one, or else ignored.
func (r *reading) fieldWithRivals() field {
	for f := range fieldCount {
		if len(r.columns[f]) > 1 && !r.layout.takesSeveral(f) && f != dateField && f != balanceField {
			return f
		}
	}
	return ignored
}
