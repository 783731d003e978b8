package bewart

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// Card is a square picture of a card, without words.
func Card(card battle.Card) *sketch.Drawing {
	return sketch.New(iconSize, iconSize, func(p pen) {
		if scene, ok := scenes[card]; ok {
			scene(p.At((iconSize-sceneWidth*0.4)/2, 0, 0.4))
			return
		}
		backdrop := color(0xF0B9A6)
		if card.Kind() == battle.Item {
			backdrop = 0xA9CBF0
		}
		p.Fill(box(0, 0, iconSize, iconSize, 0), backdrop)
		p.Fill(star(iconSize/2, iconSize/2, 30, 21, 12), backdrop.Mix(white, 0.45))
		if draw, ok := cards[card]; ok {
			draw(p.At(iconSize/2, iconSize/2, 0.92).Inked(ink, 2))
		}
	})
}

var cards = map[battle.Card]func(pen){
	"training": func(p pen) {
		p.Part("M-25 -10H8C30 -10 28 21 8 21Q-7 20 -7 2H-25Z", gold)
		p.Part(disc(9, 6, 5), ink)
		p.Trace("M-12 -16L-16 -23M-4 -17V-25M4 -16L8 -23")
	},
	"taming": func(p pen) {
		p.Limb(oval(0, -9, 21, 11), 5, red)
		badge(p.At(0, 12, 0.95), bew.Beast)
	},
	"coronation": func(p pen) {
		p.Part(box(-25, 8, 50, 14, 7), violet)
		hats["crown"](p.At(0, 7, 1.25).Inked(ink, 1.6))
	},
	"pesticide": func(p pen) {
		p.Part(box(-19, -21, 10, 10, 2), white)
		p.Part(box(-25, -13, 22, 38, 5), leaf)
		markers[battle.Poison](p.At(-14, 6, 0.35))
		p.At(13, -16, 1.2).Inked(ink, 1.6).Part(cloud, lime)
		p.Fill(disc(10, 0, 2)+disc(20, 3, 2.5)+disc(14, 10, 1.6), leaf)
	},
	"cradle": func(p pen) {
		p.Part(disc(-12, 19, 6)+disc(12, 19, 6), cream)
		p.Part("M-23 -3H23C22 22 -22 22 -23 -3Z", sky)
		p.Part("M-23 -3Q-22 -24 2 -24L-2 -3Z", pink)
		p.Trace("M23 -3L25 -13H29")
	},
	"bankruptcy": func(p pen) {
		p.Part("M-2 -22C-32 -20 -32 20 -4 22L-8 8L0 0L-8 -9Z", gold)
		p.Part("M6 -20C34 -16 32 24 4 24L0 10L8 2L0 -7Z", gold)
		p.Limb("M-20 -10L-4 4L5 -3L20 14M20 4V14H10", 3, red)
	},
	"exorcism": func(p pen) {
		markers[battle.Fear](p.At(0, 0, 0.65))
		p.Limb(disc(0, 0, 23)+"M-16 -16L16 16", 3.5, red)
	},
	"machinery": func(p pen) {
		p.Part(star(-8, 7, 19, 14, 9), steel)
		p.Part(star(14, -13, 13, 9, 7), orange)
		p.Part(disc(-8, 7, 6)+disc(14, -13, 3.5), slate)
	},
	"mirror": func(p pen) {
		p = p.Turned(20)
		p.Limb("M0 10V25", 5, gold)
		p.Part(oval(0, -7, 16, 19), gold)
		p.Part(oval(0, -7, 11, 14), sky)
		p.Line("M-5 -8L2 -15M-3 -1L5 -9", 2, white)
	},
	"garbage_truck": func(p pen) {
		p.Part("M-26 13V-6L-18 -17H7V13Z", leaf)
		p.Part("M7 -9H19L26 2V13H7Z", white)
		p.Part("M12 -5H17L21 2H12Z", sky)
		p.Line("M-15 -9V5M-8 -9V5M-1 -9V5", 2, lime)
		p.Part(disc(-14, 15, 6)+disc(15, 15, 6), slate)
	},
	"slingshot": func(p pen) {
		p.Limb("M0 24V6Q-16 0 -15 -21M0 6Q16 0 15 -21", 5, wood)
		p.Line("M-15 -17L0 -6L15 -17", 2.6, red)
		p.Part(disc(0, -10, 5), steel)
	},
	"dagger": func(p pen) {
		p = p.Turned(40)
		p.Limb("M0 10V24", 5, wood)
		p.Part("M-6 8V-16L0 -30L6 -16V8Z", white)
		p.Fill("M0 7V-27L5 -16V7Z", steel)
		p.Limb("M-11 9H11", 4, gold)
	},
	"bone": func(p pen) {
		p.Turned(40).Part(mirrored("M0 -22C8 -34 20 -18 5 -13L5 13C20 18 8 34 0 22"), cream)
	},
	"cape": func(p pen) {
		p.Part("M-9 -18H9Q16 4 27 16Q16 26 6 20Q-6 27 -12 20Q-20 23 -25 19Q-14 2 -9 -18Z", red)
		p.Line("M-4 -6L-9 14M5 -6L9 14", 2, 0xB0202F)
		p.Part("M-14 -24L0 -17L14 -24L9 -13H-9Z", red)
		p.Part(disc(0, -15, 3.5), gold)
	},
	"book": func(p pen) {
		p = p.Turned(-8)
		p.Part(box(-18, -16, 36, 39, 4), cream)
		p.Part(box(-18, -23, 36, 39, 4), violet)
		p.Line(disc(2, -4, 8)+"M2 -15V-9M2 1V7M-9 -4H-3M7 -4H13", 2, gold)
	},
	"feather": func(p pen) {
		p.Part("M-15 15C-20 -10 4 -25 23 -24Q24 -10 16 -2L8 -1L12 4Q2 16 -15 15Z", white)
		p.Trace("M-22 24Q-6 0 13 -15")
	},
	"chalice": func(p pen) {
		p.Part(mirrored("M0 -19L18 -19Q18 4 3 7L3 16Q13 18 14 24L0 24"), gold)
		p.Part(oval(0, -19, 18, 4), 0xB0202F)
		p.Part("M0 -10L5 -4L0 2L-5 -4Z", teal)
	},
	"staff": func(p pen) {
		p.Limb("M-18 24L7 -8", 4, wood)
		p.Part(disc(11, -13, 11), violet)
		p.Fill(star(9, -15, 7, 2, 4)+star(-11, -14, 6, 2, 4)+star(20, 10, 5, 1.6, 4), white)
	},
	"bell": func(p pen) {
		p = p.Turned(12)
		p.Part(disc(0, 18, 6)+disc(0, -22, 4), orange)
		p.Part(mirrored("M0 -20C18 -20 12 4 22 12L22 16L0 16"), gold)
		shine(p, "M-8 -10Q-10 -2 -11 4")
	},
}
