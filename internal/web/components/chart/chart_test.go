package chart

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

func TestAnyHistoryStaysInsideItsAxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := board.Board{Type: rapid.SampledFrom([]standing.Type{standing.Elo, standing.Classic}).Draw(t, "type")}
		s := Series{Zone: time.UTC, Language: i18n.English, Show: func(value float64) string { return b.Show(i18n.English, value) }}
		at, base := time.Date(board.FirstYear, 3, 1, 0, 0, 0, 0, time.UTC), rapid.Int64Range(-1e15, 1e15).Draw(t, "base")
		for _, offset := range rapid.SliceOfN(rapid.Int64Range(0, 1e9), 1, 20).Draw(t, "values") {
			at = at.AddDate(0, 0, rapid.IntRange(0, 20_000).Draw(t, "days"))
			s.Points = append(s.Points, board.Point{At: at, Value: float64(base+offset) / 1000})
		}
		p := layOut(s)
		// A thousandth of a trillion is near a float's last bit.
		inside := func(share float64) bool { return share > -10 && share < 110 }
		for i, point := range s.Points {
			if !inside(p.x(i)) || !inside(p.y(point.Value)) {
				t.Fatalf("%v is drawn at %v, %v", point, p.x(i), p.y(point.Value))
			}
		}
		for _, ticks := range [][]tick{p.valueTicks(), p.timeTicks()} {
			if len(ticks) < 1 || len(ticks) > 7 {
				t.Fatalf("an axis has the ticks %v", ticks)
			}
			for i, tick := range ticks {
				if !inside(tick.At) || i > 0 && tick.Label == ticks[i-1].Label {
					t.Fatalf("an axis has the ticks %v", ticks)
				}
			}
		}
	})
}

// TestMain seeds the property test, unless -rapid.seed is given.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid declares it
	m.Run()
}
