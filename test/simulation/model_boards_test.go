package simulation

import (
	"cmp"
	"math"
	"slices"
	"time"
)

type modelSettings struct {
	k, advantage float64
	// pull is the share of the way to 1500 at a new season; one is a reset.
	pull       float64
	win        int
	lowest     bool
	minResults int
}

// A boardModel is the model of a board.
type boardModel struct {
	kind string
	modelSettings
	games []*game
	ends  []time.Time
	split bool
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

func (c career) key(l *boardModel) []float64 {
	if l.lowest {
		return []float64{-c.Value}
	}
	return []float64{math.Round(c.Value * 1e6), float64(c.scored - c.conceded), float64(c.scored)}
}

func (l *boardModel) versus() bool { return l.kind != "classic" && l.kind != "highscore" }

func (l *boardModel) seasonAt(t time.Time) int {
	season := 1
	for _, end := range l.ends {
		if !t.Before(end) {
			season++
		}
	}
	return season
}

// careers plays every game up to the end of a season.
func (l *boardModel) careers(season int) map[*person]*career {
	slices.SortFunc(l.games, func(a, b *game) int { return cmp.Or(a.at.Compare(b.at), a.arrival-b.arrival) })
	careers := map[*person]*career{}
	for i, g := range l.games {
		if in := l.seasonAt(g.at); g.status == approved && in <= season {
			l.play(careers, g, in, i)
		}
	}
	return careers
}

func (l *boardModel) lists(c *career, season int) bool {
	return c.season == season && c.Played >= l.minResults
}

// position is a career's among those that its season lists, and how many they are with it.
func (l *boardModel) position(c *career, careers map[*person]*career) (position, players int) {
	position, players = 1, 1
	for _, other := range careers {
		if other != c && l.lists(other, c.season) {
			if players++; slices.Compare(other.key(l), c.key(l)) > 0 {
				position++
			}
		}
	}
	return position, players
}

// standings gives the rows of a season, and the index of the game at which each got its value.
func (l *boardModel) standings(season int) (rows []row, reached map[string]int) {
	careers, reached := l.careers(season), map[string]int{}
	for _, c := range careers {
		if l.lists(c, season) {
			c.Position, _ = l.position(c, careers)
			rows, reached[c.Name] = append(rows, c.row), c.reached
		}
	}
	return rows, reached
}

func (l *boardModel) play(careers map[*person]*career, g *game, season, index int) {
	means := make([]float64, len(g.sides))
	for i, s := range g.sides {
		for _, p := range s.players {
			careers[p] = l.enter(careers[p], p.name, season)
			means[i] += careers[p].Value / float64(len(s.players))
		}
	}
	if !g.neutral {
		means[0] += l.advantage
	}
	for i, s := range g.sides {
		for _, p := range s.players {
			c := careers[p]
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

func (l *boardModel) enter(c *career, name string, season int) *career {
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

func (l *boardModel) score(c *career, g *game, own int, means []float64) {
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
		g.sides[own].expected = 0
		for other, s := range g.sides {
			if other != own {
				actual, expected := 0.5+float64(cmp.Compare(mine, s.score))/2, 1/(1+math.Pow(10, (means[other]-means[own])/400))
				c.Value += l.k / float64(len(g.sides)-1) * (actual - expected)
				g.sides[own].expected += expected / float64(len(g.sides)-1)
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
