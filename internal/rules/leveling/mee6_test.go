package leveling_test

import (
	"testing"

	"github.com/placar/placar/internal/rules/leveling"
)

func TestFromMEE6KeepsLevelsAndOrder(t *testing.T) {
	for total, want := range map[leveling.XP]int{0: 0, 99: 0, 100: 1, 254: 1, 255: 2, 4674: 9, 4675: 10, 1_899_250: 100} {
		if level, _ := leveling.FromMEE6(total); level != want {
			t.Errorf("%d XP is level %d, want %d", total, level, want)
		}
	}
	var last leveling.XP
	for total := range leveling.XP(100_000) {
		level, same := leveling.FromMEE6(total)
		if leveling.Level(same) != max(level, 1) || same < last {
			t.Fatalf("%d XP, level %d, became %d after %d", total, level, same, last)
		}
		last = same
	}
}
