// Package model checks the whole program against a model that shares none of its
// code, keeps every game in a list, and works everything out from the start.
package model

import (
	"cmp"
	"math"
	"slices"
	"time"
)

type game struct {
	at      time.Time
	arrival int
	status  string
	neutral bool
	sides   []side
	// set makes the game a rating set for the only player of its only side.
	set *float64
}

type side struct {
	players []string
	score   int
}

func (g *game) seats(name string) bool {
	return slices.ContainsFunc(g.sides, func(s side) bool { return slices.Contains(s.players, name) })
}

type settings struct {
	k, advantage float64
	// pull is the share of the way to 1500 at a new season; one is a reset.
	pull       float64
	win        int
	lowest     bool
	minResults int
}

type ladder struct {
	kind string
	settings
	games []*game
	ends  []time.Time
}

type row struct {
	Name                             string
	Position                         int
	Value                            float64
	Played, Won, Drawn, Lost, Streak int
}

type career struct {
	row
	season, scored, conceded int
	everPlayed               bool
	// reached is the index of the game that gave the standing its value.
	reached int
}

func (c career) key(l *ladder) []float64 {
	if l.lowest {
		return []float64{-c.Value}
	}
	return []float64{math.Round(c.Value * 1e6), float64(c.scored - c.conceded), float64(c.scored)}
}

// standings gives the rows of a season, and the index of the game at which each got its value.
func (l *ladder) standings(season int) (rows []row, reached map[string]int) {
	games := slices.Clone(l.games)
	slices.SortFunc(games, func(a, b *game) int { return cmp.Or(a.at.Compare(b.at), a.arrival-b.arrival) })
	careers := map[string]*career{}
	for i, g := range games {
		in := 1
		for _, end := range l.ends {
			if !g.at.Before(end) {
				in++
			}
		}
		if g.status == "approved" && in <= season {
			l.play(careers, g, in, i)
		}
	}
	var listed []*career
	for _, c := range careers {
		if c.season == season && c.Played >= l.minResults {
			listed = append(listed, c)
		}
	}
	reached = map[string]int{}
	for _, c := range listed {
		c.Position, reached[c.Name] = 1, c.reached
		for _, other := range listed {
			if slices.Compare(other.key(l), c.key(l)) > 0 {
				c.Position++
			}
		}
		rows = append(rows, c.row)
	}
	return rows, reached
}

func (l *ladder) play(careers map[string]*career, g *game, season, index int) {
	means := make([]float64, len(g.sides))
	for i, s := range g.sides {
		for _, name := range s.players {
			careers[name] = l.enter(careers[name], name, season)
			means[i] += careers[name].Value / float64(len(s.players))
		}
	}
	if !g.neutral {
		means[0] += l.advantage
	}
	for i, s := range g.sides {
		for _, name := range s.players {
			c := careers[name]
			before := c.key(l)
			if g.set != nil {
				c.Value, c.reached = *g.set, index
				continue
			}
			l.score(c, g, i, means)
			c.Played, c.everPlayed = c.Played+1, true
			if c.reached < 0 || !slices.Equal(before, c.key(l)) {
				c.reached = index
			}
		}
	}
}

func (l *ladder) enter(c *career, name string, season int) *career {
	if c != nil && c.season == season {
		return c
	}
	next := &career{row: row{Name: name}, season: season, reached: -1}
	switch {
	case l.kind != "elo":
	case c == nil:
		next.Value = 1500
	case c.everPlayed:
		next.Value, next.everPlayed = c.Value+(1500-c.Value)*l.pull, true
	default:
		next.Value = c.Value
	}
	return next
}

func (l *ladder) score(c *career, g *game, own int, means []float64) {
	mine := g.sides[own].score
	switch l.kind {
	case "classic":
		c.Value += float64(mine)
		return
	case "highscore":
		if c.Played == 0 || l.lowest && float64(mine) < c.Value || !l.lowest && float64(mine) > c.Value {
			c.Value = float64(mine)
		}
		return
	case "league":
		theirs := g.sides[1-own].score
		c.scored, c.conceded = c.scored+mine, c.conceded+theirs
		c.Value += float64([]int{0, 1, l.win}[1+cmp.Compare(mine, theirs)])
	default:
		for other, s := range g.sides {
			if other != own {
				actual, expected := 0.5+float64(cmp.Compare(mine, s.score))/2, 1/(1+math.Pow(10, (means[other]-means[own])/400))
				c.Value += l.k / float64(len(g.sides)-1) * (actual - expected)
			}
		}
	}
	switch above, below := g.around(own); {
	case above+below == 0:
		c.Drawn, c.Streak = c.Drawn+1, 0
	case above == 0:
		c.Won, c.Streak = c.Won+1, max(0, c.Streak)+1
	default:
		c.Lost, c.Streak = c.Lost+1, min(0, c.Streak)-1
	}
}

// around counts the sides that did better and worse than one.
func (g *game) around(own int) (above, below int) {
	for _, s := range g.sides {
		if s.score > g.sides[own].score {
			above++
		}
		if s.score < g.sides[own].score {
			below++
		}
	}
	return above, below
}
