package board

import (
	"testing"

	"github.com/placar/placar/internal/core/id"
)

func TestIndexesUsedLongestAgoAreDroppedPastTheBudget(t *testing.T) {
	const standings = 1000
	c := newIndexes(3.5 * standings)
	use := func(board id.Board) (wasKept bool) {
		s, x := c.nearest(seasonView{Board: Board{ID: board, Version: 1}})
		if x.version == 1 {
			return true
		}
		for e := range entrant(standings) {
			x.order.Set(&indexEntry{entrant: e})
		}
		x.version = 1
		c.cacheIndex(s, x)
		return false
	}
	for i, want := range []struct {
		board id.Board
		kept  bool
	}{{1, false}, {2, false}, {3, false}, {1, true}, {4, false}, {1, true}, {3, true}, {2, false}} {
		if got := use(want.board); got != want.kept {
			t.Errorf("use %d: board %d kept = %v", i, want.board, got)
		}
	}
}
