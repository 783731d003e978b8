package tactics

import (
	"testing"

	"github.com/placar/placar/internal/rules/bew"
)

func TestChoosingAndOrderingWinFifteenPointsMore(t *testing.T) {
	const fights = 600
	hasty, careful, err := Compare(bew.NewDice(1), fights)
	if err != nil || (careful-hasty)*100 < 15*fights {
		t.Errorf("of %d, the hasty win %d and the careful %d: %v", fights, hasty, careful, err)
	}
}
