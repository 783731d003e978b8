package xp_test

import (
	"testing"

	"github.com/placar/placar/internal/rules/xp"
)

func TestFromMEE6KeepsLevelsAndOrder(t *testing.T) {
	for total, want := range map[xp.XP]int{0: 0, 99: 0, 100: 1, 254: 1, 255: 2, 4674: 9, 4675: 10, 1_899_250: 100} {
		if level, _ := xp.FromMEE6(total); level != want {
			t.Errorf("%d XP is level %d, want %d", total, level, want)
		}
	}
	var last xp.XP
	for total := range xp.XP(100_000) {
		level, same := xp.FromMEE6(total)
		if xp.Level(same) != max(level, 1) || same < last {
			t.Fatalf("%d XP, level %d, became %d after %d", total, level, same, last)
		}
		last = same
	}
}
