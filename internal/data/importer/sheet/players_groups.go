package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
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
			isNumbered := c.contrastWith(group[0]).isNumbering() && 2*c.sameRows(group[0]) < c.profile().filled
			if isNumbered && !slices.Contains(group, c) || slices.ContainsFunc(group, c.meets) && every(group, c.differs) {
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
	groups := groupsOf(slices.Concat(names, s.named.allOf(field.Winner, field.Loser)))
	isPickedFrom := func(group []*column) bool { return !slices.Contains(group, winner) && winner.picksFrom(group) }
	if picked := filter(groups, isPickedFrom); picked != nil {
		groups = picked
	}
	for _, group := range groups[:min(len(groups), mostGroups)] {
		meet := slices.ContainsFunc(group, func(c *column) bool { return slices.ContainsFunc(group, c.meets) })
		weight := byNumberedHeaders + when(meet, bySharedNames-byNumberedHeaders) + weightAsPlayers(group[0])
		weight -= when(hasNamedPlayers && !slices.ContainsFunc(group, s.named.holds), bySharedNames)
		switch ways := s.waysToPlay(group, weight); {
		case len(groups) > 1:
			drafts = append(drafts, doubted(unsure(apperr.Invalid("sheet_players_unsure"), slices.Concat(groups...)...), ways...)...)
		case !meet || !s.agreesWithHeader(ways[0]):
			drafts = doubted(s.whatIsMissing(), ways...)
		default:
			drafts = ways
		}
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
func (s *survey) waysToPlay(group []*column, weight int) (ways []reading) {
	if named, found := s.sideAndTheRest(group); found {
		return []reading{named.weighing(weight, when(named.layout == winnersLayout, byNamedOutcome))}
	}
	if half := len(group) / 2; len(group)%2 == 0 {
		ways = s.asTwoSides(group[:half], group[half:], weight)
	}
	if len(group) == 2 {
		return ways
	}
	if len(group)%2 == 0 {
		var turns [2][]*column
		for i, c := range group {
			turns[i%2] = append(turns[i%2], c)
		}
		ways = append(ways, s.asTwoSides(turns[0], turns[1], weight-2)...)
	}
	ways = append(ways, s.eachForThemselves(group).weighing(weight, 0))
	return doubted(unsure(apperr.Invalid("sheet_sides_ambiguous"), group...), ways...)
}

// asTwoSides drafts them with an outcome still to be found, and then with one side as the winner of every game.
// Codes in another column more likely say who won, unless the headers start with "w" and "l".
func (s *survey) asTwoSides(first, second []*column, weight int) []reading {
	starts := func(c *column, letter string) bool { return strings.HasPrefix(notation.Fold(c.header), letter) }
	sides, areInitials := s.twoSides(sidesLayout, first, second).weighing(weight, 0), starts(first[0], "w") && starts(second[0], "l")
	if slices.ContainsFunc(s.spare(codes), (*column).varies) && !areInitials {
		return []reading{sides}
	}
	return append([]reading{sides}, doubted(unsure(apperr.Invalid("sheet_outcome_missing"), sides.sides()...),
		s.twoSides(winnersLayout, first, second).weighing(weight, 2+when(areInitials, byNamedOutcome)),
		s.twoSides(winnersLayout, second, first).weighing(weight, -1))...)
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
