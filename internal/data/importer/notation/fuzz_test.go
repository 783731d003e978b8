package notation

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// FuzzDates requires that any time is read back from each way to write it, and that any text gives a real time or none.
func FuzzDates(f *testing.F) {
	for _, cell := range []string{
		"13/1/26 7pm", "sáb., 3 de janeiro de 2026 19h10", "2026.??.??", "46023,5",
		"1767225600", "Jan 2nd, 2026 at 10:00:05.5 UTC-03", "2026-01-02 10:00+99:99",
	} {
		f.Add(cell, uint32(1_767_225_600), int8(-12))
	}
	f.Fuzz(func(t *testing.T, cell string, seconds uint32, quarters int8) {
		for _, m := range []Moment{ParseMoment(cell), ParseSerial(cell).Under(MonthFirst)} {
			if !m.Exists() {
				continue
			}
			at := m.In(cmp.Or(m.zone, time.UTC))
			if _, offset := at.Zone(); momentOf(at, m.zone).Clock != m.Clock ||
				at.Day() != m.Day || offset < -24*3600 || offset > 24*3600 {
				t.Errorf("%q is read as %+v, which is %s", cell, m, at)
			}
		}
		at := time.Unix(int64(seconds), 0).In(time.FixedZone("", int(quarters%56)*15*60))
		for _, layout := range []string{
			time.RFC3339, time.DateTime, time.RFC1123Z, "02/01/2006 15:04:05", "2.1.2006, 15:04:05", "January 2, 2006 3:04:05 PM",
		} {
			if m := ParseMoment(at.Format(layout)); !m.Exists() || !m.In(at.Location()).Equal(at) {
				t.Errorf("%q is read as %+v", at.Format(layout), m)
			}
		}
	})
}

// FuzzNumbers requires that any score is read back from each way to write it, alone or in a scoreline.
func FuzzNumbers(f *testing.F) {
	for _, cell := range []string{"1.234,5", "−1 000", "3 x 1 (1:0)", "11-7, 9-11, 11-5", "½-½", "2º"} {
		f.Add(cell, int64(1_234_500), uint16(3))
	}
	f.Fuzz(func(t *testing.T, cell string, thousandths int64, goals uint16) {
		if scores, ok := ParseScoreline(cell, Point); ok && min(scores[0], scores[1]) < 0 || ParsePlace(cell) < DidNotStart {
			t.Errorf("%q gives the scores %v, or the place %d", cell, scores, ParsePlace(cell))
		}
		if point, comma := Marks(cell); point != comma && plainNumber(cell, Point) != plainNumber(cell, Comma) {
			t.Errorf("%q has one reading, and gives %q and %q", cell, plainNumber(cell, Point), plainNumber(cell, Comma))
		}
		want := score.Score(thousandths) % (score.Max + 1)
		for mark, l := range map[DecimalMark]i18n.Language{Point: i18n.English, Comma: i18n.Portuguese} {
			written := l.Number(want.Float(), want.Decimals())
			if got, err := ParseScore(written, mark); err != nil || got != want {
				t.Errorf("%q is read as %s, %v", written, got, err)
			}
		}
		pair := [2]score.Score{max(want, -want), score.Score(goals) * score.One}
		if got, ok := ParseScoreline(fmt.Sprint(pair[0], " x ", pair[1]), Point); !ok || got != pair {
			t.Errorf("%v is read as %v", pair, got)
		}
	})
}
