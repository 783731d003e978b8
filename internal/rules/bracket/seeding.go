package bracket

import (
	"math/bits"
	"slices"
)

// standardSeeds lists the seeds of a bracket's lines from the top, such as 1 8 4 5 2 7 3 6.
func standardSeeds(entrants int) []int {
	seeds := []int{1}
	for len(seeds) < entrants {
		var doubled []int
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)+1-seed)
		}
		seeds = doubled
	}
	return seeds
}

// firstLines puts a field, the best first, on the lines of a knockout. The top seeds get the byes.
func firstLines(field []Qualifier) []line {
	if lines := crossGroups(field); lines != nil {
		return lines
	}
	return spread(field, standardSeeds(len(field)))
}

// crossGroups is for the first two of 2, 4, 8 or more groups: A1–B2, C1–D2, … and then B1–A2, D1–C2, …
// It gives nothing for any other field.
func crossGroups(field []Qualifier) []line {
	groups := len(field) / 2
	if groups < 2 || bits.OnesCount(uint(len(field))) != 1 {
		return nil
	}
	lines := make([]line, len(field))
	for _, q := range field {
		if q.Position < 1 || q.Position > 2 || q.Group > groups {
			return nil
		}
		neighbours, second := (q.Group-1)/2, q.Position-1
		half := (q.Group - 1 + second) % 2
		lines[half*groups+2*neighbours+second].entrant = q.Entrant
	}
	return lines
}

// spread puts qualifiers on the lines of some seeds, whose highest numbers are byes. Those who had the same
// position in their groups may take each other's lines, so that each group is shared evenly between the halves.
func spread(field []Qualifier, seeds []int) []line {
	if len(seeds) == 1 {
		return []line{{entrant: append(field, Qualifier{Entrant: Nobody})[0].Entrant}}
	}
	top, bottom := seeds[:len(seeds)/2], seeds[len(seeds)/2:]
	inTop := make([]bool, len(field))
	for i, seed := range slices.Sorted(slices.Values(seeds))[:len(field)] {
		inTop[i] = slices.Contains(top, seed)
	}
	balanceGroups(field, inTop)

	var upper, lower []Qualifier
	for i, q := range field {
		if inTop[i] {
			upper = append(upper, q)
		} else {
			lower = append(lower, q)
		}
	}
	return append(spread(upper, top), spread(lower, bottom)...)
}

// balanceGroups gives each position's lines in the top half to the groups that have the fewest there so far.
func balanceGroups(field []Qualifier, inTop []bool) {
	moreInTop := map[int]int{}
	for start, end := 0, 0; start < len(field); start = end {
		var tops, bottoms []int
		for ; end < len(field) && field[end].Position == field[start].Position; end++ {
			if inTop[end] {
				tops = append(tops, end)
			} else {
				bottoms = append(bottoms, end)
			}
		}
		peers := slices.Concat(tops, bottoms)
		slices.SortStableFunc(peers, func(a, b int) int { return moreInTop[field[a].Group] - moreInTop[field[b].Group] })
		for n, i := range peers {
			if inTop[i] = n < len(tops); inTop[i] {
				moreInTop[field[i].Group]++
			} else {
				moreInTop[field[i].Group]--
			}
		}
	}
}

// fillGroups lists the indexes in each group. Those whom the organiser has not placed go by snake seeding.
func fillGroups(entries []Entry, count int) [][]int {
	groups := make([][]int, count)
	for i, entry := range entries {
		if entry.Group != 0 {
			groups[entry.Group-1] = append(groups[entry.Group-1], i)
		}
	}
	turn := 0
	for i, entry := range entries {
		for placed := entry.Group != 0; !placed; turn++ {
			lap, group := turn/count, turn%count
			if lap%2 == 1 {
				group = count - 1 - group
			}
			if placed = len(groups[group]) <= lap; placed {
				groups[group] = append(groups[group], i)
			}
		}
	}
	for _, group := range groups {
		slices.Sort(group)
	}
	return groups
}
