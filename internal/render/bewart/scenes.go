package bewart

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// A scene's floor starts at the horizon. Its middle is what a card shows.
const (
	sceneWidth  = 320
	sceneHeight = 180
	horizon     = 118
)

// Scene is where a battle on that map is fought. With no map it is the arena.
func Scene(card battle.Card) *sketch.Drawing {
	scene, ok := scenes[card]
	if !ok {
		scene = arena
	}
	return sketch.New(sceneWidth, sceneHeight, scene)
}

// Stage is the scenes for the left and right of a battle: each side's own map,
// or else the other's.
func Stage(teams [2]battle.Team) (left, right battle.Card) {
	left, right = teams[0].Map, teams[1].Map
	switch {
	case left == "":
		left = right
	case right == "":
		right = left
	}
	return left, right
}

func room(p pen, top, bottom, floor color) {
	bands(p, sceneWidth, horizon, top, bottom)
	p.Fill(box(0, horizon, sceneWidth, sceneHeight-horizon, 0), floor)
	p.Fill(box(0, horizon, sceneWidth, 4, 0), floor.Mix(ink, 0.25))
}

// across repeats a prop from one side of a scene to the other.
func across(p pen, count int, y float64, prop func(p pen, i int)) {
	for i := range count {
		prop(p.At((float64(i)+0.5)*sceneWidth/float64(count), y, 1), i)
	}
}

func festive(i int) color { return [...]color{red, gold, teal, pink, lime}[i%5] }

func arena(p pen) {
	room(p, 0x1A0408, 0x5C0616, 0xB9824F)
	for row := range 3 {
		across(p, 19+row, 74+14*float64(row), func(p pen, i int) {
			p.Fill(disc(0, 0, 5)+oval(0, 11, 7, 7), festive(i*3+row).Mix(0x40010D, 0.65))
		})
	}
	p.Fill(box(0, 106, sceneWidth, 13, 0), 0x8C030E)
	across(p, 14, 44, func(p pen, i int) { p.Fill("M-10 0H10L0 13Z", festive(i)) })
	p.Line(oval(160, 150, 140, 20), 2, sand)
}

var scenes = map[battle.Card]func(pen){
	"nursery": func(p pen) {
		room(p, 0x8D78C9, 0xE3B3D8, 0xD9B48A)
		across(p, 7, 0, func(p pen, i int) {
			drop := 48 + float64(i%2)*14
			p.Line(box(0, 0, 0, drop, 0), 1, cream)
			p.Fill(star(0, drop, 9, 4.5, 5), 0xFFE98A)
		})
		across(p, 20, 92, func(p pen, _ int) { p.Line("M0 0V25M-8 0H8", 3, cream) })
		for i, at := range [][2]float64{{140, 106}, {162, 106}, {151, 85}} {
			p.Fill(box(at[0], at[1], 20, 20, 3), festive(i))
			p.Fill(disc(at[0]+10, at[1]+10, 5), white)
		}
	},
	"mine": func(p pen) {
		room(p, 0x241A24, 0x54392F, 0x70523C)
		p.Fill("M120 118V76Q160 36 200 76V118Z", 0x140E14)
		across(p, 3, 0, func(p pen, _ int) { p.Line("M-46 118V48M46 118V48M-53 48H53", 7, wood) })
		across(p, 8, 70, func(p pen, i int) {
			p.At(0, float64(i*17%34), 1).Fill("M0 -7L5 0L0 7L-5 0Z", [2]color{gold, teal}[i%2])
		})
		p.Line("M0 130H320", 2.5, slate)
		p.Fill(disc(150, 100, 9)+disc(167, 98, 11), gold)
		p.Fill("M134 101H186L180 123H140Z", slate)
		p.Fill(disc(147, 125, 5)+disc(173, 125, 5), ink)
	},
	"hospital": func(p pen) {
		room(p, 0x6FB8C2, 0xC4EBE6, 0x8FB3C4)
		across(p, 2, 52, func(p pen, _ int) {
			p.Fill(box(-36, 0, 72, 40, 4), 0x1C3A4A)
			p.Line("M-30 22H-12L-6 8L2 33L8 22H30", 2.4, lime)
		})
		p.Fill(disc(160, 72, 27), white)
		p.Fill(box(154, 55, 12, 34, 2)+box(143, 66, 34, 12, 2), leaf)
		across(p, 8, 124, func(p pen, i int) { p.Fill(box(-20, float64(i%2*28), 40, 28, 0), 0xA9C9D6) })
	},
	"track": func(p pen) {
		room(p, 0x3E95E0, 0xBFE6FF, 0x4D5166)
		p.Fill("M0 100Q70 76 150 102Q240 78 320 98V118H0Z", leaf)
		across(p, 16, 112, func(p pen, i int) { p.Fill(box(-10, 0, 20, 8, 0), [2]color{red, white}[i%2]) })
		across(p, 6, 150, func(p pen, _ int) { p.Line("M-13 0H13", 3, gold) })
		p.Line("M134 112V48", 3, ink)
		for i := range 20 {
			p.Fill(box(136+float64(i%5*10), 48+float64(i/5*9), 10, 9, 0), [2]color{white, ink}[i%2])
		}
	},
	"sky": func(p pen) {
		bands(p, sceneWidth, sceneHeight, 0x3578DB, 0xBFE6FF)
		for i, stripe := range []color{red, gold, lime, violet} {
			p.Line(disc(160, 132, 84-6*float64(i)), 6.5, stripe.Mix(white, 0.3))
		}
		across(p, 4, 56, func(p pen, i int) { p.At(0, float64(i%2*18), 2).Fill(cloud, white) })
		across(p, 8, 138, func(p pen, i int) { p.Fill(disc(0, float64(i%2*6), 28), 0xDCEBFF) })
		p.Fill(box(0, 140, sceneWidth, 40, 0), 0xDCEBFF)
	},
	"casino": func(p pen) {
		room(p, 0x2A0A33, 0x7A1240, 0x17794A)
		across(p, 20, 44, func(p pen, i int) { p.Fill(disc(0, 0, 3), [2]color{gold, pink}[i%2]) })
		p.Fill(box(108, 56, 104, 50, 8), gold)
		for i := range 3 {
			reel := p.At(129+31*float64(i), 81, 1)
			reel.Fill(box(-13, -18, 26, 36, 3), white)
			reel.Line("M-6 -10H7L-2 11", 4.5, red)
		}
		across(p, 8, 112, func(p pen, i int) { p.Line("M-9 3H9M-8 -3H10", 5, festive(i)) })
		p.Line(oval(160, 152, 145, 20), 1.5, gold)
	},
	"factory": func(p pen) {
		room(p, 0x38405A, 0xC98A5A, 0x666E85)
		across(p, 4, 0, func(p pen, _ int) {
			p.Fill("M-40 118V84L-14 70V84L12 70V84H20V52H32V84H40V118Z", 0x2B3047)
			p.Fill(box(-30, 93, 12, 10, 0)+box(-6, 93, 12, 10, 0), gold)
			p.At(34, 42, 1.2).Fill(cloud, 0x9BA1B8)
		})
		p.Fill(star(160, 86, 31, 24, 10), orange)
		p.Fill(disc(160, 86, 10), 0x2B3047)
		across(p, 16, 122, func(p pen, _ int) { p.Fill("M-6 0H4L0 7H-10Z", gold) })
	},
	"gym": func(p pen) {
		room(p, 0x28527A, 0x4F93B8, 0xD9A05F)
		for _, s := range p.At(160, 0, 1).Sides() {
			s.Line("M100 118V46M140 118V46M100 56H140M100 72H140M100 88H140M100 104H140", 3, sand)
			s.Line("M20 118V84", 3, slate)
			s.Line("M0 82H52", 4, steel)
			s.Fill(box(28, 62, 9, 40, 3)+box(38, 69, 7, 26, 3), red)
		}
		p.Line(oval(160, 150, 46, 14)+"M160 123V180", 2, cream)
	},
	"mire": func(p pen) {
		room(p, 0x24423D, 0x86A36B, 0x664528)
		across(p, 5, 0, func(p pen, i int) {
			p.Line("M0 116Q6 90 0 56M2 100L-12 117M3 100L15 117", 6, 0x2E3322)
			p.Fill(oval(0, 50+float64(i%2*8), 34, 18), 0x2F5E3A)
		})
		across(p, 9, 122, func(p pen, _ int) {
			p.Line("M0 0V-22M0 0L7 -14", 1.6, lime)
			p.Line("M0 -20V-28", 4, wood)
		})
		across(p, 5, 138, func(p pen, i int) { p.Fill(oval(0, float64(i%2*22), 24, 5), 0x8A6238) })
	},
	"asylum": func(p pen) {
		room(p, 0x5B4A8C, 0xA99BCF, 0x7F72AD)
		for row := range 3 {
			across(p, 8, 2+39*float64(row), func(p pen, _ int) { p.Faint(0.18).Fill(box(-18, 0, 36, 35, 10), white) })
		}
		p.Fill(disc(160, 78, 31), cream)
		faces[bew.Insane](face{pen: p.At(160, 72, 1.15).Inked(ink, 2.2), spread: 12, mouth: 11})
	},
}
