package bewart

import "github.com/placar/placar/internal/rules/bew"

// A hat sits on its origin, and is at most 26 tall.
var hats = map[bew.Cosmetic]func(pen){
	"party": func(p pen) {
		p.Part("M-12 1L0 -21L12 1Q0 6 -12 1Z", teal)
		p.Line("M-6 -6L6 -2M-2 -13L3 -11", 3, pink)
		p.Part(disc(0, -21, 3.5), gold)
	},
	"bow": func(p pen) {
		for _, s := range p.At(0, -4, 1).Sides() {
			s.Part("M0 0L15 -11Q21 0 15 9Z", pink)
		}
		p.Part(disc(0, -4, 4.5), red)
	},
	"cap": func(p pen) {
		p.Part("M-17 3C-18 -20 17 -20 17 3Z", red)
		p.Part("M2 -1Q22 -6 30 4Q16 3 2 4Z", white)
		p.Fill(star(-4, -6, 5, 2.3, 5), white)
	},
	"straw": func(p pen) {
		p.Part(oval(0, 0, 28, 6), sand)
		p.Part("M-14 0C-15 -21 15 -21 14 0Q0 4 -14 0Z", sand)
		p.Line("M-12 -3Q0 0 12 -3", 3.5, red)
	},
	"tophat": func(p pen) {
		p = p.Inked(0xB9B4D6, 1.5)
		p.Part(oval(0, 1, 21, 4.5), ink)
		p.Part("M-12 0L-14 -22Q0 -25 14 -22L12 0Q0 3 -12 0Z", ink)
		p.Fill("M-11.5 -7Q0 -5 11.5 -7L11 -1Q0 2 -11 -1Z", red)
	},
	"wizard": func(p pen) {
		p.Part(oval(0, 1, 25, 5), violet)
		p.Part("M-14 0Q-8 -26 6 -24L20 -17L8 -15L14 0Q0 4 -14 0Z", violet)
		p.Fill(star(0, -8, 5.5, 2.4, 5), gold)
	},
	"halo": func(p pen) {
		p.Faint(0.3).Line(oval(0, -13, 17, 5), 10, gold)
		p.Line(oval(0, -13, 17, 5), 4, 0xFFE98A)
	},
	"crown": func(p pen) {
		p.Part("M-15 2L-19 -17L-8 -9L0 -22L8 -9L19 -17L15 2Q0 6 -15 2Z", gold)
		p.Fill(disc(0, -4, 3.4), red)
		p.Fill(disc(-10, -3, 2)+disc(10, -3, 2), blue)
	},
}

var border = box(4, 4, bewSize-8, bewSize-8, 6)

// corners calls draw at each corner of a frame, with x and y growing inwards.
func corners(p pen, draw func(pen)) {
	for turn := range 4 {
		draw(p.At(bewSize/2, bewSize/2, 1).Turned(90*float64(turn)).At(5-bewSize/2, 5-bewSize/2, 1))
	}
}

var frames = map[bew.Cosmetic]func(pen){
	"wood": func(p pen) {
		p.Line(border, 8, wood)
		corners(p, func(p pen) {
			p.Line("M14 -2H44M56 0H92", 1, 0x6B3D1F)
			p.Fill(disc(1, 1, 1.8), steel)
		})
	},
	"vines": func(p pen) {
		p.Line(border, 4, 0x2B8048)
		corners(p, func(p pen) {
			for i := range 4 {
				p.At(18+22*float64(i), 0, 1).Turned(float64(i%2*50-20)).Fill("M0 0Q6 -7 14 0Q6 7 0 0Z", [2]color{leaf, lime}[i%2])
			}
			p.Fill(star(2, 2, 7, 4.5, 6), pink)
			p.Fill(disc(2, 2, 2.3), gold)
		})
	},
	"neon": func(p pen) {
		p.Faint(0.4).Line(border, 8, 0xFF3DCB)
		p.Line(border, 2.5, 0xFFB8EE)
		corners(p, func(p pen) { p.Line("M5 22V8Q5 5 8 5H22", 2, 0x4DFFF0) })
	},
	"gold": func(p pen) {
		p.Line(border, 8, 0xC78A14)
		p.Line(border, 4, gold)
		corners(p, func(p pen) {
			p.Fill(star(3, 3, 9, 5.5, 8), 0xFFE98A)
			p.Fill(disc(3, 3, 3.2), red)
			p.Fill("M49 -1L55 -5L61 -1L55 4Z", teal)
		})
	},
}

// bands paints stripes of equal height, from one colour down to another.
func bands(p pen, width, height float64, top, bottom color) {
	const count = 5
	for i := 0.0; i < count; i++ {
		p.Fill(box(0, height*i/count, width, height/count+1, 0), top.Mix(bottom, i/(count-1)))
	}
}

var backgrounds = map[bew.Cosmetic]func(pen){
	"meadow": func(p pen) {
		bands(p, bewSize, 100, 0x62B8F5, 0xCDEBFF)
		p.At(22, 22, 1.4).Fill(cloud, white)
		p.At(100, 36, 1.1).Fill(cloud, white)
		p.Fill("M0 84Q40 66 120 92V120H0Z", leaf)
		p.Fill("M0 100Q70 84 120 88V120H0Z", lime)
	},
	"beach": func(p pen) {
		bands(p, bewSize, 70, 0x58C4F5, 0xDFF6FF)
		p.Fill(disc(98, 22, 11), 0xFFE98A)
		p.Fill(box(0, 66, bewSize, 34, 0), 0x1FA9C9)
		p.Line("M6 75H22M96 80H112", 2, white)
		p.Fill("M0 92Q60 84 120 95V120H0Z", sand)
	},
	"sunset": func(p pen) {
		bands(p, bewSize, 95, 0x6B2C91, 0xFF9A4D)
		p.Fill(disc(60, 76, 46), 0xFFD36B)
		p.Fill("M0 78L22 92L60 88L98 92L120 74V120H0Z", 0x4A1F55)
	},
	"space": func(p pen) {
		bands(p, bewSize, bewSize, 0x120E38, 0x35206E)
		p.Fill(star(18, 18, 5, 1.4, 4)+star(106, 62, 4, 1.2, 4)+star(12, 70,
			3, 1, 4)+disc(48, 10, 1)+disc(72, 16, 1.2)+disc(10, 44, 1), white)
		p.Fill(disc(99, 22, 9), orange)
		p.Line("M84 27L114 17", 2, sand)
		p.Fill("M0 104Q60 88 120 104V120H0Z", 0x9B97B8)
	},
}
