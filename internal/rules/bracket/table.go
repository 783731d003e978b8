package bracket

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/rules/score"
)

// A Table ranks a group, or a whole stage.
type Table struct {
	Group int
	Rows  []Row
}

// A Row is one entrant's line of a table.
type Row struct {
	Entrant Entrant
	// Position is never shared. LevelFrom is the best position of those from whom only a ruling or the seed separates them.
	Position, LevelFrom       int
	Points, Scored, Conceded  score.Score
	Played, Won, Drawn, Lost  int
	Buchholz, SonnebornBerger score.Score
	// Ruled says that the organiser has ruled on their tie.
	Ruled bool
}

// A sortKey puts the greater first.
type sortKey [3]int64

func (k sortKey) compare(other sortKey) int { return slices.Compare(k[:], other[:]) }

// newTable starts with everyone level, in the order given.
func (p *play) newTable(group int, entrants []Entrant) Table {
	t := Table{Group: group}
	for _, e := range entrants {
		if e.Known() {
			t.Rows = append(t.Rows, Row{Entrant: e, LevelFrom: 1})
		}
	}
	return t
}

// eachTie visits each run of rows that are level so far.
func (t Table) eachTie(visit func(tied []Row)) {
	for start, end := 0, 0; start < len(t.Rows); start = end {
		for end < len(t.Rows) && t.Rows[end].LevelFrom == start+1 {
			end++
		}
		visit(t.Rows[start:end])
	}
}

// order separates those who are level so far by one more criterion.
func (t Table) order(key func(Row) sortKey) { t.eachTie(func(tied []Row) { separate(tied, key) }) }

func separate(tied []Row, key func(Row) sortKey) {
	slices.SortStableFunc(tied, func(a, b Row) int { return key(b).compare(key(a)) })
	for i := 1; i < len(tied); i++ {
		if tied[i].LevelFrom += i; key(tied[i]) == key(tied[i-1]) {
			tied[i].LevelFrom = tied[i-1].LevelFrom
		}
	}
}

// finish orders what is still level by the organiser's ruling, and numbers the rows.
func (t Table) finish(ruling []Entrant) {
	rank := func(r Row) int { return cmp.Or(slices.Index(ruling, r.Entrant)+1, len(ruling)+1) }
	t.eachTie(func(tied []Row) {
		slices.SortStableFunc(tied, func(a, b Row) int { return rank(a) - rank(b) })
		for i := range tied {
			tied[i].Position, tied[i].Ruled = tied[i].LevelFrom+i, len(tied) > 1 && rank(tied[i]) <= len(ruling)
		}
	})
}

func (t Table) byEntrant() map[Entrant]*Row {
	rows := make(map[Entrant]*Row, len(t.Rows))
	for i := range t.Rows {
		rows[t.Rows[i].Entrant] = &t.Rows[i]
	}
	return rows
}

// tally counts the played fixtures of which both sides are in a table.
func (p *play) tally(t Table, fixtures []Fixture) {
	rows := t.byEntrant()
	for _, f := range fixtures {
		if f.Status != Played || rows[f.Sides[0]] == nil || rows[f.Sides[1]] == nil {
			continue
		}
		for side, e := range f.Sides {
			row := rows[e]
			row.Played++
			row.Points += p.earned(f, e)
			row.Scored += p.scored(f.Outcome, side)
			row.Conceded += p.scored(f.Outcome, 1-side)
			switch {
			case f.Winner == e:
				row.Won++
			case f.Outcome.Drawn():
				row.Drawn++
			default:
				row.Lost++
			}
		}
	}
}

// earned gives an entrant's points for a played fixture of two sides.
func (p *play) earned(f Fixture, e Entrant) score.Score {
	switch {
	case f.Winner == e:
		return p.Points[0]
	case f.Outcome.Drawn():
		return p.Points[1]
	default:
		return p.Points[2]
	}
}

func (p *play) scored(g Game, side int) score.Score {
	if g.Forfeit() && !g.Finishes[side].Forfeited {
		return p.ForfeitScore
	}
	return *cmp.Or(g.Finishes[side].Score, new(score.Score))
}

// signed makes the better of two scores the greater.
func (p *play) signed(s score.Score) int64 {
	if p.LowestWins {
		return -int64(s)
	}
	return int64(s)
}

func byPoints(r Row) sortKey { return sortKey{int64(r.Points)} }

func byWins(r Row) sortKey { return sortKey{int64(r.Won)} }

// Level reports whether some entrants, each named once, are in one table with only a ruling or the seed between them.
func (s StageState) Level(entrants []Entrant) bool {
	for _, table := range s.Tables {
		var from []int
		for _, row := range table.Rows {
			if slices.Contains(entrants, row.Entrant) {
				from = append(from, row.LevelFrom)
			}
		}
		if len(from) == len(entrants) {
			return !s.Format.Knockout() && len(slices.Compact(from)) == 1
		}
	}
	return false
}
