package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// eachForThemselves drafts a game of everyone against everyone: by a number of their own, by a winner, or in the order of the columns.
func (s *survey) eachForThemselves(group []*column) reading {
	picks := func(c *column) bool { return c.picksFrom(group) && !c.isHeaded(field.NoWinner) }
	winner := firstOf(filter(without(slices.Concat(s.named[field.Winner], s.spare(words)), group...), picks))
	if scores := s.numbersBeside(group); scores != nil {
		who := columns{field.Player: group, field.Score: scores}
		if s.try(reading{layout: listedLayout, columns: who}).couldBePlaces() {
			who.fallBack(field.Place, field.Score)
		}
		if byNumbers := s.draft(listedLayout, who); !s.named.holds(winner) || s.haveSameWinners(byNumbers, s.listedWith(winner, group)) {
			return byNumbers
		}
	}
	if winner != noColumn {
		return s.listedWith(winner, group)
	}
	return s.draft(listedLayout, given(field.Player, group...), forEveryPlayer(field.Place))
}

// listedWith drafts some columns of players, and one that names the winner among them.
func (s *survey) listedWith(winner *column, players []*column) reading {
	return s.draft(listedLayout, columns{field.Player: players, field.Winner: {winner}})
}

// haveSameWinners reports whether the highest of the players' numbers, or else the lowest, is mostly that of the named winner.
func (s *survey) haveSameWinners(byNumbers, byWinner reading) bool {
	named := s.try(byWinner)
	return slices.ContainsFunc([]Best{Highest, Lowest}, func(best Best) bool {
		same, _ := named.compare(s.try(byNumbers.wonBy(best)))
		return 2*same > named.games
	})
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
			draft := s.listedWith(winner, []*column{list})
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
