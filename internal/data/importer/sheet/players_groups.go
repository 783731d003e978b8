package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// groupsOf lists the sets of two or more columns that go together.
func groupsOf(all []*column) (groups [][]*column) {
	for len(all) > 0 {
		group := growGroup(all[:1], all[1:])
		if all = without(all, group...); len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}

// growGroup adds to some columns those that are numbered along with them, or share their people and never repeat one in a row.
func growGroup(known, others []*column) []*column {
	group := slices.Clone(known)
	for range 2 { // a column may go only with a later one
		for _, c := range others {
			if group[0].isNumberedWith(c) && !slices.Contains(group, c) || slices.ContainsFunc(group, c.meets) && every(group, c.differs) {
				group = append(group, c)
			}
		}
	}
	return inOrder(group...)
}

// groupsOfNames is sure of the only group, or the only one that a column of winners picks from, if that has two sides who meet.
func (s *survey) groupsOfNames(names []*column) (drafts []reading) {
	const mostGroups = 5 // which leaves room for other drafts
	winner := s.named.of(field.Winner)
	hasNamedPlayers := s.named.has(field.Player) && !s.named.of(field.Player).mostlyStays() || s.named.of(field.Player2).holds(words)
	if !s.hasSides() && s.named.of(field.Player1).holdsPlayersIDs() {
		names = filter(s.allColumns, (*column).holdsPlayersIDs)
	}
	groups := groupsOf(slices.Concat(names, s.named.allOf(field.Winner, field.Loser)))
	isPickedFrom := func(group []*column) bool { return !slices.Contains(group, winner) && winner.picksFrom(group) }
	if picked := filter(groups, isPickedFrom); picked != nil {
		groups = picked
	}
	for _, group := range groups[:min(len(groups), mostGroups)] {
		meet := slices.ContainsFunc(group, func(c *column) bool { return slices.ContainsFunc(group, c.meets) })
		ways := s.waysToPlay(group)
		switch {
		case len(groups) > 1:
			doubted(unsure(apperr.Invalid("sheet_players_unsure"), slices.Concat(groups...)...), ways...)
		case !meet || !s.agreesWithHeader(ways[0]):
			doubted(s.whatIsMissing(), ways...)
		}
		if !meet || hasNamedPlayers && !slices.ContainsFunc(group, s.named.holds) {
			guessed(cmp.Or(ways[0].doubt, s.whatIsMissing()), ways...)
		}
		drafts = append(drafts, ways...)
	}
	return drafts
}

// agreesWithHeader reports whether a draft reads each column that is headed as a side as that side.
func (s *survey) agreesWithHeader(draft reading) bool {
	return every([]field.Field{field.Player1, field.Player2, field.Partner}, func(f field.Field) bool {
		return without(s.named[f], draft.columns[f]...) == nil || draft.layout == winnersLayout && f == field.Player2
	})
}

// waysToPlay lists how some columns of names could make a game. It is sure of two sides if they are two columns,
// or if the header names half of them as one side.
func (s *survey) waysToPlay(group []*column) (ways []reading) {
	if named, found := s.sideAndTheRest(group); found {
		return []reading{named}
	}
	if len(group) == 2 {
		return s.asTwoSides(group[:1], group[1:])
	}
	startsWith := func(side field.Field) []*column {
		return filter(group, func(c *column) bool { return field.OfStart(c.header) == side })
	}
	if first, second := startsWith(field.Player1), startsWith(field.Player2); 2*len(first) == len(group) && len(second) == len(first) {
		ways = s.asTwoSides(first, second)
	} else if half := len(group) / 2; len(group)%2 == 0 {
		var turns [2][]*column
		for i, c := range group {
			turns[i%2] = append(turns[i%2], c)
		}
		ways = append(s.asTwoSides(group[:half], group[half:]), s.asTwoSides(turns[0], turns[1])...)
	}
	return doubted(unsure(apperr.Invalid("sheet_sides_ambiguous"), group...), append(ways, s.eachForThemselves(group))...)
}

// asTwoSides drafts them with an outcome still to be found, and then with either as the winner of every game.
// Codes in another column more likely say who won.
func (s *survey) asTwoSides(first, second []*column) []reading {
	sides := []reading{s.twoSides(sidesLayout, first, second)}
	if slices.ContainsFunc(s.spare(codes), (*column).varies) && !areWAndL(first[0], second[0]) {
		return sides
	}
	return append(sides, doubted(unsure(apperr.Invalid("sheet_outcome_missing"), slices.Concat(first, second)...),
		s.twoSides(winnersLayout, first, second), s.twoSides(winnersLayout, second, first))...)
}

// areWAndL is true of headers that start as "winner" and "loser" do.
func areWAndL(first, second *column) bool {
	return strings.HasPrefix(first.folded, "w") && strings.HasPrefix(second.folded, "l")
}

// sideAndTheRest is for a header that names one side of a group, such as its winners, and has other words for their opponents.
func (s *survey) sideAndTheRest(group []*column) (reading, bool) {
	for _, l := range []layout{winnersLayout, sidesLayout} {
		for i, side := range fieldsOf[l].who {
			var halves [2][]*column
			halves[1-i] = without(group, s.named[side]...)
			halves[i] = without(group, halves[1-i]...)
			isWhole := s.named.has(side.Opposite()) && !slices.Equal(halves[1-i], s.named[side.Opposite()])
			if len(halves[0]) != len(halves[1]) || !s.areTeammates(side) || isWhole || l == sidesLayout && s.hasSides() {
				continue
			}
			draft := s.twoSides(l, halves[0], halves[1])
			if draft.has(field.WinnerScore) && !draft.has(field.LoserScore) { // winner, opponent
				draft.columns[field.LoserScore] = s.named[field.Score2]
			}
			return draft, true
		}
	}
	return reading{}, false
}
