package sketch

import (
	"math"
	"strings"
	"testing"
)

func TestShapesCoverTheirAreas(t *testing.T) {
	for name, c := range map[string]struct {
		artist func(Pen)
		area   float64
	}{
		"an oval":           {func(p Pen) { p.Fill(Oval(50, 50, 40, 20), 0) }, math.Pi * 40 * 20},
		"a line":            {func(p Pen) { p.Line("M20 30H80", 10, 0) }, 60*10 + math.Pi*5*5},
		"a mirrored half":   {func(p Pen) { p.At(50, 0, 1).Fill(Mirrored("M0 10L30 10Q30 40 30 70L0 70"), 0) }, 60 * 60},
		"a turned box":      {func(p Pen) { p.At(50, 50, 2).Turned(30).Flipped().Fill(Box(-10, -10, 20, 20, 0), 0) }, 40 * 40},
		"a faint box":       {func(p Pen) { p.Faint(0.5).Fill(Box(0, 0, 40, 40, 0), 0) }, 40 * 40 / 2},
		"a box half off it": {func(p Pen) { p.Fill(Box(-30, 80, 60, 40, 0), 0) }, 30 * 20},
	} {
		pixels, covered := New(100, 100, c.artist).Image(200).Pix, 0.0
		for alpha := 3; alpha < len(pixels); alpha += 4 {
			covered += float64(pixels[alpha]) / 0xFF / 4
		}
		if math.Abs(covered-c.area) > c.area/50 {
			t.Errorf("%s covers %.0f, want %.0f", name, covered, c.area)
		}
	}
}

func TestSVGHasTheSameShapes(t *testing.T) {
	d := New(10, 20, func(p Pen) { p.At(1, 2, 3).Inked(0x0000FF, 2).Part("M0 0H4V4Z", 0xFF0000) })
	const want = `<g transform="matrix(3 0 0 3 1 2)"><path d="M0 0H4V4Z" fill="#ff0000" stroke="#0000ff" stroke-width="2"/>`
	if !strings.Contains(d.Elements(), want) || d.ViewBox() != "0 0 10 20" {
		t.Error(d.ViewBox(), d.Elements())
	}
}
