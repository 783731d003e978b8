package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// eachForThemselves drafts a game of everyone against everyone: by a number of their own, by a winner, or in the order of the columns.
func (s *survey) eachForThemselves(group []*column) reading {
	who := given(field.Player, group...)
	if who[field.Score] = s.numbersBeside(group); who.has(field.Score) {
		if s.try(reading{layout: listedLayout, columns: who}).couldBePlaces() {
			who.fallBack(field.Place, field.Score)
		}
		return s.draft(listedLayout, who)
	}
	picks := func(c *column) bool { return c.picksFrom(group) && !c.isHeaded(field.NoWinner) }
	if winners := filter(without(slices.Concat(s.named[field.Winner], s.spare(words)), group...), picks); winners != nil {
		who[field.Winner] = winners[:1]
		return s.draft(listedLayout, who)
	}
	return s.draft(listedLayout, who, forEveryPlayer(field.Place))
}

// numbersBeside finds a column of numbers for each of a group's, all at one distance and alike in their headers or their size.
func (s *survey) numbersBeside(group []*column) []*column {
	const widest = 3
	for _, offset := range []int{1, len(group), 2, 3, -1} {
		var own []*column
		first := s.column(group[0].index + offset)
		for _, member := range group {
			c := s.column(member.index + offset)
			isAsLarge := offset < len(group) && max(c.size(), first.size()) <= widest*min(c.size(), first.size())
			if c.holds(numbers) && (isAsLarge || c.contrastWith(first).isAlike()) {
				own = append(own, c)
			}
		}
		if len(own) == len(group) {
			return own
		}
	}
	return nil
}

// namesInOneCell drafts a column that lists each game's players, or all but its winner, beside one that has the winner.
// It is sure if a header names the winner, and they are in the list or that is mapped.
func (s *survey) namesInOneCell() (drafts []reading) {
	winners := s.named[field.Winner]
	if winners == nil {
		winners = filter(s.spare(words), func(c *column) bool {
			return !slices.ContainsFunc(c.cells(), isList) && !c.isHeaded(field.NoWinner)
		})
	}
	for _, list := range filter(slices.Concat(s.named.allOf(field.Player, field.Loser), s.spare(words, other)), (*column).holdsLists) {
		for _, winner := range winners {
			inRow, inOthers := list.lists(winner)
			draft := s.draft(listedLayout, columns{field.Player: {list}, field.Winner: {winner}})
			if !s.named.holds(winner) || !inRow && !s.mapped.holds(list) {
				draft.doubt = unsure(apperr.Invalid("sheet_sides_ambiguous"), winner, list)
			}
			if inRow || inOthers {
				drafts = append(drafts, draft)
			}
		}
	}
	return drafts
}
