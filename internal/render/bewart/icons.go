package bewart

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// An icon is drawn around its origin, within 27 units of it.
const iconSize = 60

func icon(draw func(pen)) *sketch.Drawing {
	return sketch.New(iconSize, iconSize, func(p pen) {
		if draw != nil {
			draw(p.At(iconSize/2, iconSize/2, 1).Inked(ink, 2))
		}
	})
}

// Food is a square picture of one, on nothing.
func Food(f bew.Food) *sketch.Drawing { return icon(foods[f.Code]) }

// Marker is a square picture of one of battle.Markers, on nothing.
func Marker(marker battle.Source) *sketch.Drawing { return icon(markers[marker]) }

var markers = map[battle.Source]func(pen){
	battle.Love: func(p pen) { p.At(0, 0, 2.4).Inked(white, 1.2).Part(heart, 0xFF4F8B) },
	battle.Poison: func(p pen) {
		p.Inked(white, 3).Part("M0 -25C28 6 18 25 0 25C-18 25 -28 6 0 -25Z", violet)
		p.Line("M-11 1L-4 8M-4 1L-11 8M11 1L4 8M4 1L11 8M-5 16H5", 2.6, lime)
	},
	battle.Fear: func(p pen) {
		p.Inked(white, 3).Part("M-20 24V-2C-20 -32 20 -32 20 -2V24L10 17L0 24L-10 17Z", blue)
		p.Fill(oval(-8, -6, 4, 6)+oval(8, -6, 4, 6)+oval(0, 8, 4, 5), white)
	},
}

var foods = map[string]func(pen){
	"lettuce": func(p pen) {
		p.Part(star(0, 0, 24, 20, 11), leaf)
		p.Part(disc(0, 3, 16), lime)
		p.Line("M0 17V-6M0 9L-8 1M0 5L8 -3", 2, cream)
	},
	"salad": func(p pen) {
		p.Part(star(-11, -5, 14, 11, 7), leaf)
		p.Part(star(9, -7, 16, 13, 8), lime)
		p.Part(disc(-4, -4, 6)+disc(15, -2, 5), red)
		p.Part("M-26 0H26C24 30 -24 30 -26 0Z", cream)
		p.Line("M-17 9H17", 3, blue)
	},
	"banana": func(p pen) {
		p.Part("M14 -24H20L20 -16C30 14 -2 32 -25 12C0 14 14 2 14 -16Z", gold)
		p.Line("M17 -6Q14 16 -10 17", 1.6, orange)
	},
	"watermelon": func(p pen) {
		p.Part("M-27 -10A27 29 0 0 0 27 -10Z", leaf)
		p.Fill("M-23 -9A23 23 0 0 0 23 -9Z", cream)
		p.Fill("M-20 -9A20 20 0 0 0 20 -9Z", red)
		p.Fill(oval(-10, -3, 1.5, 2.4)+oval(0, 3, 1.5, 2.4)+oval(10, -3, 1.5, 2.4), ink)
	},
	"sardine": func(p pen) {
		p.Part("M-12 0L-26 -11Q-22 0 -26 11Z", blue)
		p.Part("M-16 0Q8 -24 27 0Q8 22 -16 0Z", sky)
		p.Trace("M10 -7Q6 0 10 7")
		p.Fill(disc(17, -2, 2), ink)
	},
	"sushi": func(p pen) {
		p.Part(box(-22, -3, 44, 21, 9), white)
		p.Part("M-26 2C-26 -20 26 -20 26 2Q0 -3 -26 2Z", 0xFF8A65)
		p.Line("M-17 -3L-12 -9M12 -3L16 -8", 2, cream)
		p.Part(box(-5, -15, 10, 33, 1), 0x1D5E3F)
	},
	"sparkle": func(p pen) {
		p.Part(star(-5, 4, 20, 9, 5), gold)
		p.Fill(star(17, -15, 10, 3, 4)+star(19, 18, 6, 2, 4)+star(-19, -18, 5, 1.6, 4), sky)
	},
	"mooncake": func(p pen) {
		p.Part(star(0, 0, 26, 23, 14), 0xE0A04E)
		p.Part(disc(0, 0, 17), 0x4A3596)
		p.Fill("M3 -12C-16 -12 -16 12 3 12Q8 11 10 7C-4 9 -7 -6 3 -12Z", 0xFFE98A)
		p.Fill(star(7, -3, 4.5, 1.5, 4), white)
	},
}
