package bracket

import "slices"

// A line is one side of a fixture to come, and the fixture from which it comes.
type line struct {
	entrant Entrant
	source  Slot
}

// A knockout notes how far each entrant has come.
type knockout struct {
	*play
	reached map[Entrant]int
}

// round plays neighbouring lines against each other. Those in it have reached a level.
func (k knockout) round(part Part, round, level int, lines []line) (winners, losers []line) {
	for i := 0; i < len(lines); i += 2 {
		first, second := lines[i], lines[i+1]
		f := k.add(Slot{Part: part, Round: round, Number: i/2 + 1}, []Entrant{first.entrant, second.entrant}, first.source, second.source)
		k.reached[first.entrant], k.reached[second.entrant] = 2*level, 2*level
		k.reached[f.Winner]++
		winners, losers = append(winners, line{f.Winner, f.Slot}), append(losers, line{f.loser(), f.Slot})
	}
	return winners, losers
}

func (k knockout) rank() {
	table := k.newTable(1, k.entrants())
	table.order(func(r Row) sortKey { return sortKey{int64(k.reached[r.Entrant])} })
	table.finish(nil)
	k.Tables = []Table{table}
}

func playSingleElimination(p *play) {
	k, lines := knockout{p, map[Entrant]int{}}, firstLines(p.Field)
	var losers []line
	last := log2(len(lines))
	for round := 1; round < last; round++ {
		lines, losers = k.round("", round, round, lines)
	}
	if p.ThirdPlace && losers != nil {
		k.round(ThirdPlace, last, last-1, losers)
	}
	k.round(Final, last, last, lines)
	k.rank()
}

func playDoubleElimination(p *play) {
	k := knockout{p, map[Entrant]int{}}
	upper, lower := k.round(Winners, 1, 1, firstLines(p.Field))
	round := 2
	for ; len(upper) > 1; round++ {
		var dropped []line
		// A level is the losers' round in which one more loss would be the second.
		level := 2 * (round - 1)
		upper, dropped = k.round(Winners, round, level, upper)
		lower, _ = k.round(Losers, level-1, level-1, lower)
		lower, _ = k.round(Losers, level, level, crossed(dropped, lower, round))
	}
	winner, loser := k.round(Final, round, 2*round, slices.Concat(upper, lower))
	if !p.SingleFinal && winner[0].entrant == lower[0].entrant && loser[0].entrant.Known() {
		k.round(Final, round+1, 2*round, slices.Concat(loser, winner))
	}
	k.rank()
}

// crossed sets those who have just lost in a winners' round against the survivors of the losers' bracket.
// Each round drops in another order, so that they land far from those whom they have beaten.
func crossed(dropped, survivors []line, round int) (lines []line) {
	n := len(dropped)
	reversed, halvesReversed, halvesSwapped, straight := n-1, max(n/2-1, 0), n/2, 0
	order := []int{reversed, halvesReversed, halvesSwapped, straight}[(round-2)%4]
	for i, survivor := range survivors {
		lines = append(lines, dropped[i^order], survivor)
	}
	return lines
}

// Width is how many fixtures a knockout's round has room for, byes included.
func (s StageState) Width(round Slot) int {
	lines := 1 << log2(len(s.Field))
	switch round.Part {
	case Losers:
		return lines >> ((round.Round + 3) / 2)
	case ThirdPlace, Final:
		return 1
	default:
		return lines >> round.Round
	}
}
