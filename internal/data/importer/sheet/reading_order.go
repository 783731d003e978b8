package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
)

// These put a question's answers in order. No weight decides whether a reading is sure, or which sheet of a workbook is read.

// A sign makes a reading likelier, or less likely, by its weight.
type sign struct {
	weight int
	holds  bool
}

func weightOf(signs []sign) (weight int) {
	for _, s := range signs {
		weight += when(s.holds, s.weight)
	}
	return weight
}

// likeliest gives the readings that are worth offering, in order.
func (s *survey) likeliest(all []reading) []reading {
	const widestGap = 14 // between the best answer and the last
	heaviestFirst(all, func(r reading) int { return s.weightOfPlayers(r) + s.weightOfOutcome(r) })
	all = s.plausible(all)
	return filter(all[:min(len(all), maxAnswers)], func(r reading) bool { return r.weight >= all[0].weight-widestGap })
}

func heaviestFirst(all []reading, weigh func(reading) int) {
	for i, r := range all {
		all[i].weight = weigh(r)
	}
	slices.SortStableFunc(all, func(a, b reading) int { return b.weight - a.weight })
}

// weightOfLayout makes up for the signs that a layout cannot have, such as columns that meet where the header has the players.
var weightOfLayout = map[layout]int{winnersLayout: -3, listedLayout: -3, seatsLayout: 5, playersLayout: 6, gamesLayout: 4, crossLayout: 15}

// weightOfPlayers adds up the signs that a draft has the right ones: those in its cells, and then those in its headers.
func (s *survey) weightOfPlayers(r reading) int {
	players := r.players()
	first, opponent, last := firstOf(players), firstOf(players[(len(players)+1)/2:]), firstOf(players[max(len(players)-1, 0):])
	some := func(holds func(*column) bool) bool { return slices.ContainsFunc(players, holds) }
	unread := s.unreadWords(r)
	playsToo := func(c *column) bool { return some(c.meets) && every(players, c.differs) }
	isHeadedAsRead := func(c *column) bool { return s.named.fieldOf(c) == r.fieldOf(c) }
	staysForSomeRows := func(c *column) bool { return c.varies() && c.mostlyStays() }
	mayBeFinishers := last.profile().filled < first.profile().filled || first.isHeaded(field.FirstPlace)
	return weightOfLayout[r.layout] + weightOf([]sign{
		{-6, r.isGuess},
		{6, some(first.meets) || r.layout == playersLayout && r.has(field.Team)},
		{-8, slices.ContainsFunc(unread, playsToo)},
		{-5, first.holds(numbers) && !first.isHeaded(field.IDOfSomething)},
		{-3, r.layout == sidesLayout && len(players) == 2 && some(staysForSomeRows)},  // as the teams of those who play do
		{-3, r.layout == sidesLayout && some(staysForSomeRows) && !some(first.meets)}, // as an event or a round does
		{1, opponent.index-first.index == len(players)/2},                             // the sides are neighbours
		{2, !first.varies() && opponent.varies()},                                     // one club, and then its opponents
		{5, r.layout == listedLayout && mayBeFinishers},

		{4, opponent != noColumn && first.contrastWith(opponent).isAlike()},
		{-12, first.holds(words) && slices.ContainsFunc(unread, first.isNumberedWith)},
		{3, some(isHeadedAsRead)},
		{4, len(players) > 2 && every(players, isHeadedAsRead)},
		{1, some(headed(field.HasPlayer))},
		{-4, some(namesAGameOrVenue)},
		{8, !r.has(field.Player1) && first.isHeaded(field.Rival)},
		{12, !r.has(field.Player1) && r.has(field.Partner)},
		{10, r.layout == winnersLayout && isHeadedAsRead(first)},
		{15, r.layout == winnersLayout && !isHeadedAsRead(first) && areWAndL(first, opponent)},
	})
}

// weightOfOutcome adds up the signs that a reading has the right one: what its trial showed, and then what its columns are.
func (s *survey) weightOfOutcome(r reading) int {
	const far = 6 // columns from the players
	outcome := r.outcome()
	first, sides := firstOf(outcome), pair{r.of(field.Player1), r.of(field.Player2)}
	isUnnamed, hasSides, hasSeats := !s.named.holds(first), r.layout == sidesLayout, r.layout == seatsLayout
	return weightOf([]sign{
		{4, r.isPlain},
		{5, r.isConfirmed},
		{-4, r.bad+r.impossible > 0},
		{-20, r.isAllDrawn()},
		{-2, hasSides && r.isOneSided()},
		{-4, r.unplayed > r.games},
		{3, !isUnnamed},
		{-6, r.has(field.Score1) && isUnnamed && !r.isPlain && r.meanScore > 1}, // such as ratings

		{4, outcome != nil && isHeadedAsOutcome(first) && (!r.has(field.ScorePart) || every(outcome, isHeadedAsOutcome))},
		{3, r.has(field.ScorePart)},
		{-4, outcome != nil && distance(outcome, r.sides()) >= far},
		{1, hasSides && !r.has(field.Player1) && outcome != nil && distance(outcome, r.sides()) == 0},
		{3, outcome != nil && r.hasAny(verdictFields...)},
		{2, first.picksFrom(r.players())},
		{2, hasSides && !r.has(field.Player1) && first.holdsOwnView()}, // since a scoreline may have the home side first
		{-4, hasSides && isUnnamed && r.hasAny(field.Loser, field.Result2)},
		{2, r.has(field.Score1) && belonging(pair{first, r.of(field.Score2)}, sides) > 1},
		{12, r.hasAny(setFields...) || r.layout == listedLayout && outcome != nil}, // any other reading leaves some unread
		{4, hasSeats && r.has(field.Place)},
		{12, hasSeats && r.has(field.Winner) && first.holds(words)},
		{6, hasSeats && s.isTotalOfAPad(r, first)},
	})
}
