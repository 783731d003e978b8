package bracket_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/placar/placar/internal/rules/matching"
)

// cheapestBySearch tries every way to pair the vertices that are left.
func cheapestBySearch(left []int, cost func(a, b int) int64) (least int64, possible bool) {
	if len(left) == 0 {
		return 0, true
	}
	for i, other := range left[1:] {
		own := cost(left[0], other)
		if own == matching.Forbidden {
			continue
		}
		rest, ok := cheapestBySearch(slices.Delete(slices.Clone(left[1:]), i, i+1), cost)
		if ok && (!possible || own+rest < least) {
			least, possible = own+rest, true
		}
	}
	return least, possible
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func TestAMatchingIsTheCheapestThatASearchFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for try := range 3000 {
		n, spread, forbidden := 2+2*random.IntN(5), 1+random.Int64N(1<<random.IntN(10)), random.Float64()*0.7
		if try%50 == 0 {
			n = 12
		}
		var costs [12][12]int64
		for b := range n {
			for a := range b {
				if costs[a][b] = random.Int64N(spread); random.Float64() < forbidden {
					costs[a][b] = matching.Forbidden
				}
			}
		}
		cost := func(a, b int) int64 { return costs[a][b] }
		want, wantPossible := cheapestBySearch(upTo(n), cost)
		partners, possible := matching.Cheapest(n, cost)
		var got int64
		for a, b := range partners {
			if partners[b] != a || a == b || costs[a][b] == matching.Forbidden {
				t.Fatalf("try %d: %v is no matching", try, partners)
			}
			got += costs[a][b]
		}
		if got != want || possible != wantPossible {
			t.Fatalf("try %d: got %d, %t, want %d, %t", try, got, possible, want, wantPossible)
		}
	}
}
