package images

import (
	"image"

	"github.com/placar/placar/internal/platform/draw"
)

type metal struct{ shine, face, shade draw.Color }

var (
	gold   = metal{0xFFE58A, 0xF5BE2E, 0xB97E0C}
	silver = metal{0xF4F7FB, 0xC5CDD8, 0x848FA0}
	bronze = metal{0xF7C394, 0xDB8B4A, 0x99541F}

	metals = [...]metal{1: gold, 2: silver, 3: bronze}
)

// medal hangs a numbered disc from the top of its row.
func (s drawing) medal(m metal, number draw.Line, centre image.Point) {
	const top = -48
	for _, side := range []int{1, -1} {
		strap := func(from, to int, fill draw.Color) {
			s.Polygon(centre, fill, image.Pt(side*from, top), image.Pt(side*to, top),
				image.Pt(side*(to-16), -16), image.Pt(side*(from-16), -16))
		}
		strap(7, 25, white.Mix(muted, float64(side+1)/2))
		strap(13, 19, 0xD6142B)
	}
	s.Disc(centre.Add(image.Pt(0, 2)), 26, m.shade)
	s.Disc(centre, 26, m.shine)
	s.Disc(centre, 22, m.shade)
	s.Gradient(image.Rect(-21, -20, 21, 22).Add(centre), 21, m.shine.Mix(m.face, 0.4), m.face)
	s.centred(number, centre.Add(image.Pt(0, 10)), surface)
}

// trophy stands a cup below the middle of its rim.
func (s drawing) trophy(rim image.Point) {
	box := func(left, top, right, bottom int) image.Rectangle {
		return image.Rect(left, top, right, bottom).Add(rim)
	}
	s.Box(box(-44, 8, 44, 42), 17, gold.shade)
	s.Box(box(-38, 14, 38, 36), 11, raised.Mix(surface, 0.7))
	s.Box(box(-5, 50, 5, 72), 0, gold.shade)
	s.Gradient(box(-27, 2, 27, 58), 27, gold.shine, gold.face)
	s.Gradient(box(-27, 2, 27, 30), 0, gold.shine, gold.face)
	s.Box(box(-31, 0, 31, 7), 3, gold.shine)
	s.Gradient(box(-15, 68, 15, 78), 4, gold.shine, gold.face)
	s.Gradient(box(-24, 75, 24, 85), 3, gold.face, gold.shade)
	s.Polygon(rim.Add(image.Pt(0, 29)), accent,
		image.Pt(0, -14), image.Pt(4, -5), image.Pt(14, -4), image.Pt(6, 2), image.Pt(9, 12),
		image.Pt(0, 7), image.Pt(-9, 12), image.Pt(-6, 2), image.Pt(-14, -4), image.Pt(-4, -5))
}

const starWidth = 24

// star is the mark of prestige.
func (s drawing) star(middle image.Point) {
	s.Polygon(middle, gold.shine,
		image.Pt(0, -11), image.Pt(3, -4), image.Pt(10, -3), image.Pt(5, 2), image.Pt(6, 9),
		image.Pt(0, 5), image.Pt(-6, 9), image.Pt(-5, 2), image.Pt(-10, -3), image.Pt(-3, -4))
}
