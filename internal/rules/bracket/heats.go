package bracket

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

func heatPoints() (points []score.Score) {
	for _, whole := range []score.Score{10, 8, 6, 5, 4, 3, 2, 1} {
		points = append(points, whole*score.One)
	}
	return points
}

func playHeats(p *play) {
	p.addDrawnRounds(p.stillSeated)
	t := p.newTable(1, p.entrants())
	rows := t.byEntrant()
	for _, f := range p.Fixtures {
		if f.Status == Bye && !p.withdrawn(f.Winner) {
			rows[f.Winner].Points += p.Points[0]
		}
		seats := make([]match.Finish, len(f.Outcome.Finishes))
		for side, finish := range f.Outcome.Finishes {
			seats[side] = match.Finish{Side: side, Place: finish.Place}
		}
		for side, finish := range f.Outcome.Finishes {
			row := rows[f.Sides[side]]
			if row.Played++; finish.Place == 1 {
				row.Won++
			}
			if !finish.Forfeited {
				row.Points += standing.PlacePoints(p.Points).For(seats, side)
			}
			row.Scored += *cmp.Or(finish.Score, new(score.Score))
		}
	}
	t.order(func(r Row) sortKey { return sortKey{int64(r.Points), int64(r.Won), p.signed(r.Scored)} })
	t.finish(p.record().TieOrder)
	p.Tables = []Table{t}
}

// stillSeated lets a heat go on without those who have withdrawn before it was played.
func (p *play) stillSeated(r Record) []Entrant {
	if len(r.Games) > 0 || r.Pending {
		return r.Sides
	}
	sides := slices.DeleteFunc(slices.Clone(r.Sides), p.withdrawn)
	if len(sides) < 2 || slices.Contains(sides, Nobody) {
		return []Entrant{append(sides, r.Sides[0])[0], Nobody}
	}
	return sides
}

// drawHeats gives tables that differ in size by one at most.
func drawHeats(s StageState, rows []Row) [][]Entrant {
	tables := make([][]Entrant, max(1, min((len(rows)+s.TableSize-1)/s.TableSize, len(rows)/MinTableSize)))
	for i, row := range rows {
		table := i % len(tables)
		if s.ByStanding && s.NextRound > 1 {
			table = i * len(tables) / len(rows)
		}
		tables[table] = append(tables[table], row.Entrant)
	}
	if s.ByStanding {
		return tables
	}
	return fewestRepeats(tables, meetingsOf(s))
}

// swapsPerEntrant bounds the search of fewestRepeats.
const swapsPerEntrant = 2000

// fewestRepeats swaps entrants between tables, by simulated annealing, and gives the best seating that it saw.
// No quick way to the very best is known. It stops at once when nobody meets anyone again.
func fewestRepeats(tables [][]Entrant, met meetings) [][]Entrant {
	repeatsAt := func(table []Entrant, seat int, e Entrant) (repeats int) {
		for i, other := range table {
			if i != seat {
				repeats += met.of(e, other)
			}
		}
		return repeats
	}
	repeats, entrants := 0, 0
	for _, table := range tables {
		for seat, e := range table {
			repeats, entrants = repeats+repeatsAt(table, seat, e), entrants+1
		}
	}
	repeats /= 2 // each was counted from both ends

	best, fewest, dice := cloneTables(tables), repeats, dice(1)
	for try := 0; fewest > 0 && len(tables) > 1 && try < swapsPerEntrant*min(entrants, 256); try++ {
		a := dice.roll(len(tables))
		first, second := tables[a], tables[(a+1+dice.roll(len(tables)-1))%len(tables)]
		i, j := dice.roll(len(first)), dice.roll(len(second))
		change := repeatsAt(first, i, second[j]) + repeatsAt(second, j, first[i]) -
			repeatsAt(first, i, first[i]) - repeatsAt(second, j, second[j])
		if change > 0 && dice.roll(entrants*entrants*change*change/8+2) > 0 {
			continue
		}
		first[i], second[j] = second[j], first[i]
		if repeats += change; repeats < fewest {
			best, fewest = cloneTables(tables), repeats
		}
	}
	return best
}

func cloneTables(tables [][]Entrant) [][]Entrant {
	clones := make([][]Entrant, len(tables))
	for i, table := range tables {
		clones[i] = slices.Sorted(slices.Values(table))
	}
	return clones
}

// dice is Knuth's linear congruential generator, so that the same standings give the same draw.
type dice uint64

func (d *dice) roll(sides int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	return int(uint64(*d) >> 33 % uint64(sides))
}
