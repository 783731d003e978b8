package bracket

import (
	"slices"

	"github.com/placar/placar/internal/rules/standing"
)

func playRoundRobin(p *play) {
	entries := p.Entries
	if p.Number > 1 {
		entries = make([]Entry, len(p.Field))
	}
	for i, members := range fillGroups(entries, p.Groups) {
		entrants := make([]Entrant, len(members))
		for j, member := range members {
			entrants[j] = p.Field[member].Entrant
		}
		first := len(p.Fixtures)
		p.addGroup(i+1, entrants)
		p.Tables = append(p.Tables, p.groupTable(i+1, entrants, p.Fixtures[first:]))
	}
	slices.SortStableFunc(p.Fixtures, func(a, b Fixture) int { return a.Round - b.Round })
}

func (p *play) addGroup(group int, entrants []Entrant) {
	rounds := circle(len(entrants))
	for leg := range p.Legs {
		for r, pairs := range rounds {
			for n, pair := range pairs {
				slot := Slot{Group: group, Round: leg*len(rounds) + r + 1, Number: n + 1}
				sides := []Entrant{entrants[pair[0]], entrants[pair[1]]}
				if leg == 1 {
					slices.Reverse(sides)
				}
				p.add(slot, sides)
			}
		}
	}
}

// circle gives the rounds in which each of n meets each other once. An odd number of them stand in a circle, and
// in each round those at equal distances from one of them meet. That one rests, or meets the one who is left over.
func circle(n int) [][][2]int {
	rounds := make([][][2]int, n-1+n%2)
	m := len(rounds)
	for r := range rounds {
		// Swapping every other pair gives everyone as many games at home as away, or one more or fewer.
		meet := func(home, away, turn int) {
			if turn%2 == 1 {
				home, away = away, home
			}
			rounds[r] = append(rounds[r], [2]int{home, away})
		}
		if m < n {
			meet(r, m, r)
		}
		for distance := 1; distance <= m/2; distance++ {
			meet((r+distance)%m, (r-distance+m)%m, distance)
		}
	}
	return rounds
}

func (p *play) groupTable(group int, entrants []Entrant, fixtures []Fixture) Table {
	t := p.newTable(group, entrants)
	p.tally(t, fixtures)
	t.order(byPoints)
	for _, tieBreak := range p.TieBreaks {
		switch tieBreak {
		case standing.ByDifference:
			t.order(func(r Row) sortKey { return sortKey{p.signed(r.Scored - r.Conceded)} })
		case standing.ByScored:
			t.order(func(r Row) sortKey { return sortKey{p.signed(r.Scored)} })
		case standing.ByMoreWins:
			t.order(byWins)
		case standing.ByHeadToHead:
			t.eachTie(func(tied []Row) { p.separateByMeetings(tied, fixtures) })
		}
	}
	t.finish(p.record().TieOrder)
	return t
}

// separateByMeetings orders rows by a table of only their games against each other.
func (p *play) separateByMeetings(tied []Row, fixtures []Fixture) {
	if len(tied) == 1 {
		return
	}
	var among Table
	for _, row := range tied {
		among.Rows = append(among.Rows, Row{Entrant: row.Entrant})
	}
	p.tally(among, fixtures)
	rows := among.byEntrant()
	separate(tied, func(r Row) sortKey {
		own := rows[r.Entrant]
		return sortKey{int64(own.Points), p.signed(own.Scored - own.Conceded), p.signed(own.Scored)}
	})
}
