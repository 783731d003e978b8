package simulation

import (
	"slices"
	"time"
)

// A derivedModel is an ordinary board that is given some games of others.
type derivedModel struct {
	slug, kind string
	sources    []*boardModel
	// tag and sideSize are the filter, unless they are zero.
	tag      string
	sideSize int
}

// ordinary is a board of its own, with some settings and seasons, and copies of the games that count.
func (d derivedModel) ordinary(settings modelSettings, ends []time.Time) *boardModel {
	b := &boardModel{kind: d.kind, modelSettings: settings, ends: ends}
	for _, source := range d.sources {
		for _, g := range source.games {
			fits := !slices.ContainsFunc(g.sides, func(s side) bool { return d.sideSize != 0 && len(s.players) != d.sideSize })
			if g.set == nil && fits && (d.tag == "" || g.tag == d.tag) {
				copied := *g
				copied.sides = slices.Clone(g.sides)
				b.games = append(b.games, &copied)
			}
		}
	}
	return b
}
