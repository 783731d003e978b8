package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// guessSides pairs columns that share no names, as in a short table, and tries each as the opponents of one club.
func (s *survey) guessSides(names []*column) (drafts []reading) {
	const mostPaired, narrow = 16, 3
	candidates := inOrder(slices.Concat(names, s.named.allOf(field.Player1, field.Player2), filter(s.spare(numbers), mayHoldIDs))...)
	candidates = candidates[:min(len(candidates), mostPaired)]
	for i, second := range candidates {
		for _, first := range filter(candidates[:i], second.mayFace) {
			ways := s.waysToPlay([]*column{first, second}, byGuess+s.weightOfPair(first, second))
			if len(s.allColumns) > narrow && !first.contrastWith(second).isAlike() {
				ways = ways[:1] // since any two columns would pass for a winner and a loser
			}
			drafts = append(drafts, ways...)
		}
		isOpponent := second.holds(words) || second.isHeaded(field.IDOfSomething)
		if isOpponent && second.varies() && !s.named.hasAny(field.Player1, field.Player2) && !s.isTaken(second) {
			own := s.draft(sidesLayout, given(field.Player2, second), UnnamedOwnSide)
			own.answer = append(own.answer, s.answer(field.Ignored, s.named[field.Player]...)...) // which would become the first side
			drafts = append(drafts, own.weighing(byGuess+weightAsPlayers(second)-when(second.holds(numbers), 1), 0))
		}
	}
	return append(drafts, s.againstNamedOpponents(names)...)
}

// againstNamedOpponents is for a header that names only the second side. Where that is a pair, the first may have a partner.
func (s *survey) againstNamedOpponents(names []*column) []reading {
	const byPartner = 8
	rivals := s.named[field.Player2]
	if opponents := filter(rivals, headed(field.Rival)); s.named.has(field.Player1) && len(rivals) == 2 && len(opponents) == 1 {
		own := s.draft(sidesLayout, given(field.Player2, opponents...), UnnamedOwnSide) // beside the sides at home and away
		own.answer = append(own.answer, s.answer(field.Ignored, s.named[field.Player1]...)...)
		return []reading{own.weighing(byHeaders, 0)}
	}
	if rivals == nil || s.hasSides() {
		return nil
	}
	own := s.draft(sidesLayout, given(field.Player2, rivals...), UnnamedOwnSide).weighing(byRunsOfRows, 0)
	own.isByHeader = len(rivals) == 1
	if partner := without(growGroup(rivals, names), rivals...); len(rivals) == 2 && len(partner) == 1 && !own.has(field.Partner) {
		return []reading{s.with(own, given(field.Partner, partner...)).weighing(byPartner, 0), own}
	}
	return []reading{own.weighing(when(own.has(field.Partner), byPartner), 0)}
}

// mayHoldIDs is true of whole numbers that are headed so, or of which there are several.
func mayHoldIDs(c *column) bool {
	return c.always(notation.IsDigits) && (c.isHeaded(field.IDOfSomething) && !c.counts() || c.variety() > 2)
}

// mayFace reports whether two columns could be a game's sides. Numbers must meet as names do, or be headed as ids.
func (c *column) mayFace(other *column) bool {
	const least = 0.5
	if !c.holds(numbers) || !other.holds(numbers) {
		return c.holds(numbers) == other.holds(numbers) && c.differs(other)
	}
	areIDs := c.isHeaded(field.IDOfSomething) && other.isHeaded(field.IDOfSomething)
	return c.sameRows(other) == 0 && min(c.shareIn(other), other.shareIn(c)) >= least || areIDs && c.differs(other) && c.shareIn(other) > 0
}

// weightOfPair is for two columns that mayFace each other. Two sides have about as many names, unless one is always the same club.
func (s *survey) weightOfPair(first, second *column) int {
	fewer, more := min(first.variety(), second.variety()), max(first.variety(), second.variety())
	weight := weightAsPlayers(first) + weightAsPlayers(second) +
		when(first.contrastWith(second).isAlike(), 3) +
		when(second.index-first.index == 1, 1) +
		when(s.named.fieldOf(first).IsSide() || s.named.fieldOf(second).IsSide(), 4) -
		when(fewer > 1 && 2*fewer < more, 2)
	if first.holds(numbers) {
		areSameIDs := first.isHeaded(field.IDOfSomething) && min(first.shareIn(second), second.shareIn(first)) > 0.5
		weight += when(areSameIDs, 6) - 2 - when(first.header != "", 3)
	}
	return weight
}

// guessEntries tries each column of names as the player of a board of entries, and then one player for all.
func (s *survey) guessEntries(names []*column) (drafts []reading) {
	for _, c := range filter(names, (*column).varies) {
		drafts = append(drafts, s.draft(entriesLayout, given(field.Player, c)).weighing(byGuess+weightAsPlayers(c), 0))
	}
	if !s.named.has(field.Player) {
		drafts = append(drafts, s.draft(entriesLayout, columns{}, UnnamedOwnSide).weighing(byGuess-1, 0))
	}
	return drafts
}
