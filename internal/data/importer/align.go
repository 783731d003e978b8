package importer

import "slices"

// maxDifferences bounds the work of align, which grows with its square.
const maxDifferences = 2 * MaxCorrections

// A path lines up the start of two lists. It ends in a run of equal items, which follows one difference.
type path struct {
	before *path
	// row and result are the first that it has not reached.
	row, result, run int
}

// align pairs equal rows and results in order, with the fewest changed, added or missing between them. Rows after
// the last result are free. It is Ukkonen's method, which keeps the furthest path for each offset between the lists.
func align(rows, results int, equal func(row, result int) bool) [][2]int {
	extend := func(before *path, row, result int) *path {
		p := &path{before: before, row: row, result: result}
		for p.row < rows && p.result < results && equal(p.row, p.result) {
			p.row, p.result, p.run = p.row+1, p.result+1, p.run+1
		}
		return p
	}
	best := extend(nil, 0, 0)
	furthest := map[int]*path{0: best}
	for differences := 1; differences <= maxDifferences && best.result < results; differences++ {
		next := make(map[int]*path, len(furthest)+2)
		for n := range 2*differences + 1 {
			offset := (n + 1) / 2 * (1 - n%2*2) // 0, -1, 1, -2, 2…
			if before, result := furthestStep(furthest, offset, rows, results); before != nil {
				if next[offset] = extend(before, result+offset, result); next[offset].result > best.result {
					best = next[offset]
				}
			}
		}
		furthest = next
	}
	return best.pairs()
}

// furthestStep finds the path that gets furthest onto an offset by one more difference: a change, a missing row or an added one.
func furthestStep(paths map[int]*path, offset, rows, results int) (before *path, result int) {
	for _, step := range [...]struct{ from, results int }{{offset, 1}, {offset + 1, 1}, {offset - 1, 0}} {
		p := paths[step.from]
		if p == nil {
			continue
		}
		if reached := p.result + step.results; reached <= results && reached+offset <= rows && (before == nil || reached > result) {
			before, result = p, reached
		}
	}
	return before, result
}

func (p *path) pairs() (pairs [][2]int) {
	for ; p != nil; p = p.before {
		for n := 1; n <= p.run; n++ {
			pairs = append(pairs, [2]int{p.row - n, p.result - n})
		}
	}
	slices.Reverse(pairs)
	return pairs
}
