package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// twoSides is a draft of the layout of sides, or of winners. Its answer maps both, whatever the header says.
// It weighs more for a side whose headers name it, and less for one whose headers name the other.
func (s *survey) twoSides(l layout, first, second []*column) reading {
	fields := fieldsOf[l].who
	who := given(fields[0], first...)
	who[fields[1]] = second
	r := s.draft(l, who)
	r.answer = slices.Concat(s.answer(fields[0], first...), s.answer(fields[1], second...))
	for _, f := range fields {
		r.playersWeight += when(every(who[f], func(c *column) bool { return s.named.fieldOf(c) == f }), 2)
		r.playersWeight -= when(every(who[f], func(c *column) bool { return s.named.fieldOf(c) == f.Opposite() }), 2)
	}
	return r
}

// namedSides is sure of the sides that the header names, unless they have rivals, are numbers, or leave players out.
func (s *survey) namedSides(l layout) []reading {
	fields := fieldsOf[l].who
	for _, f := range fields {
		if !s.areTeammates(f) {
			return doubted(ambiguous(f, s.named[f]), s.rivalSides(l)...)
		}
	}
	draft := s.draft(l, s.named.only(fields...)).weighing(byHeaders, 0)
	if s.mapped.hasAny(fields...) {
		return []reading{draft}
	}
	sides, confirming := draft.sides(), s.twoSides(l, s.named[fields[0]], s.named[fields[1]])
	if s.sidesMayBeNoNames(sides) {
		return doubted(unsure(apperr.Invalid("sheet_players_are_numbers"), sides...), confirming.weighing(byGuess, 0))
	}
	if better := s.sidesThatMeet(l, sides); better != nil {
		return doubted(unsure(apperr.Invalid("sheet_players_unsure"), slices.Concat(sides, better[0].sides())...),
			append(better, confirming.weighing(bySharedNames, 0))...)
	}
	if more := s.morePlayers(draft); more != nil {
		group := inOrder(slices.Concat(sides, more)...)
		ways := append(s.waysToPlay(group, byHeaders), confirming.weighing(bySharedNames, 0))
		return doubted(unsure(apperr.Invalid("sheet_sides_ambiguous"), group...), ways...)
	}
	if l == winnersLayout && len(sides) == 2 && !slices.ContainsFunc(sides[0].cells(), isList) && sides[1].holdsLists() {
		alone := s.draft(listedLayout, columns{field.Winner: sides[:1], field.Player: sides[1:]}).weighing(byHeaders, 0)
		return doubted(unsure(apperr.Invalid("sheet_sides_ambiguous"), sides...), alone, confirming.weighing(bySharedNames, 0))
	}
	return []reading{draft}
}

// sidesThatMeet is for two sides that share no names, as teams and the owners of their opponents do, while a spare column
// has those of one of them.
func (s *survey) sidesThatMeet(l layout, sides []*column) (drafts []reading) {
	if len(sides) != 2 || !sides[0].recurs() || !sides[1].recurs() || sides[0].meets(sides[1]) {
		return nil
	}
	for _, c := range s.spare(words) {
		for i, side := range sides {
			if pair := slices.Clone(sides); c.meets(side) && min(c.shareIn(side), side.shareIn(c)) > 0.5 {
				pair[1-i] = c
				drafts = append(drafts, s.twoSides(l, pair[:1], pair[1:]).weighing(byHeaders, 0))
			}
		}
	}
	return drafts
}

// morePlayers finds the columns that go with a draft's sides. One alone may be a referee's, unless it is numbered or sometimes wins.
func (s *survey) morePlayers(draft reading) []*column {
	const doubles = 4
	sides := draft.sides()
	more := without(growGroup(sides, s.spare(words, codes)), sides...)
	plays := func(c *column) bool {
		return c.contrastWith(sides[0]).isNumbering() || draft.layout == sidesLayout && c.sameRows(s.named.of(field.Winner)) > 1
	}
	if slices.ContainsFunc(more, plays) || len(sides) < doubles && len(sides)+len(more) >= doubles {
		return more
	}
	return nil
}

// sidesMayBeNoNames is true of players who go by numbers, if one is called "0" or two other columns could have their names.
func (s *survey) sidesMayBeNoNames(sides []*column) bool {
	first := sides[0]
	areIDs := first.isHeaded(field.IDOfSomething)
	hasZero := func(c *column) bool { return c.profile().names["0"] > 0 }
	areNames := func(group []*column) bool { // of which there is one for each id, as there is not of factions
		return !areIDs || slices.ContainsFunc(group, func(c *column) bool { return c.variety() == first.variety() })
	}
	return first.always(notation.IsValue) &&
		(!areIDs && slices.ContainsFunc(sides, hasZero) || slices.ContainsFunc(groupsOf(s.spare(words)), areNames))
}

// areTeammates tells "red 1, red 2" from "player 1, team 1", where one is not a player.
func (s *survey) areTeammates(side field.Field) bool {
	isTeammate := func(c *column) bool { return field.OfTeammate(c.header) == side }
	return s.mapped.has(side) || len(s.named[side]) < 2 || every(s.named[side], isTeammate)
}

// rivalSides takes the teammates among each side's columns, and then one column of each in turn.
func (s *survey) rivalSides(l layout) (drafts []reading) {
	var choices [2][][]*column
	for i, side := range fieldsOf[l].who {
		if choices[i] = [][]*column{s.named[side]}; !s.areTeammates(side) {
			choices[i] = slices.AppendSeq(groupsOf(s.named[side]), slices.Chunk(s.named[side], 1))
		}
	}
	for n := range max(len(choices[0]), len(choices[1])) {
		first, second := choices[0][min(n, len(choices[0])-1)], choices[1][min(n, len(choices[1])-1)]
		if met := filter(choices[1], func(side []*column) bool { return len(side) == len(first) && first[0].meets(side[0]) }); met != nil {
			second = met[0]
		}
		drafts = append(drafts, s.twoSides(l, first, second).weighing(byHeaders-n, 0))
	}
	return drafts
}
