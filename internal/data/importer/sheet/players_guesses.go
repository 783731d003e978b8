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
			ways := s.waysToPlay([]*column{first, second})
			if len(s.allColumns) > narrow && !first.contrastWith(second).isAlike() {
				ways = ways[:1] // since any two columns would pass for a winner and a loser
			}
			drafts = append(drafts, ways...)
		}
		isFree := !s.named.hasAny(field.Player1, field.Player2) && !s.isTaken(second)
		if isFree && second.varies() && (second.holds(words) || second.isHeaded(field.IDOfSomething)) || second.isHeaded(field.Rival) {
			drafts = append(drafts, s.against(second))
		}
	}
	return drafts
}

// against drafts one club's games. Its answer leaves out any column that would become the first side.
func (s *survey) against(opponents ...*column) reading {
	own := s.draft(sidesLayout, given(field.Player2, opponents...), s.options.suggestedName())
	return own.answering(s.answer(field.Ignored, s.named.allOf(field.Player, field.Player1)...)...)
}

// againstNamedOpponents is for a header that names only the second side. Where that is a pair, the first may have a partner.
func (s *survey) againstNamedOpponents(names []*column) []reading {
	rivals := s.named[field.Player2]
	if rivals == nil || s.hasSides() {
		return nil
	}
	own := s.against(rivals...)
	own.isByHeader, own.doubt = len(rivals) == 1, s.whatIsMissing()
	if partner := without(growGroup(rivals, names), rivals...); len(rivals) == 2 && len(partner) == 1 && !own.has(field.Partner) {
		return []reading{s.with(own, given(field.Partner, partner...)), own}
	}
	return []reading{own}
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

// guessEntries tries each column of names as the player of a board of entries, and then one player for all.
func (s *survey) guessEntries(names []*column) (drafts []reading) {
	for _, c := range filter(names, (*column).varies) {
		drafts = append(drafts, s.draft(entriesLayout, given(field.Player, c)))
	}
	if !s.named.has(field.Player) {
		drafts = append(drafts, s.draft(entriesLayout, columns{}, s.options.suggestedName()))
	}
	return drafts
}
