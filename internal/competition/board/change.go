package board

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/standing"
)

// A change is what an operation does to a board's history.
type change struct {
	// from is the earliest moment that it concerns.
	from standing.Moment
	// only lists the entrants whom it concerns, on a board where nobody's standing depends on another's.
	only []entrant
	// rules says that the board's rules or seasons have changed.
	rules bool

	// added is in order.
	added  []Entry
	erased []Arrivals
	// erasedPlayers lose all their results, but not the ratings that were set for them.
	erasedPlayers []id.Player
	// merged says whose each merged player's lines become.
	merged map[id.Player]id.Player
	// rederived, unless nil, has the history read from the board's sources.
	rederived *rederivation
}

func (c change) erases(entry []line) bool {
	return slices.ContainsFunc(c.erased, func(a Arrivals) bool { return a.Contains(entry[0].Arrival) }) ||
		slices.ContainsFunc(entry, func(l line) bool { return l.result != 0 && slices.Contains(c.erasedPlayers, l.player) })
}

// combine gives the one change that does what several do in turn.
func (b Board) combine(changes []change) change {
	all := change{from: end, merged: map[id.Player]id.Player{}}
	for _, c := range changes {
		all.from, all.rules = earlier(all.from, c.from), all.rules || c.rules
		all.added = append(slices.DeleteFunc(all.added, func(e Entry) bool { return c.erases(b.lines(e)) }), c.added...)
		all.erased, all.erasedPlayers = append(all.erased, c.erased...), append(all.erasedPlayers, c.erasedPlayers...)
		for from, into := range all.merged {
			all.merged[from] = cmp.Or(c.merged[into], into)
		}
		maps.Copy(all.merged, c.merged)
		all.rederived = cmp.Or(c.rederived, all.rederived)
	}
	slices.SortFunc(all.added, func(a, b Entry) int { return a.Compare(b.Moment) })
	return all
}
