package scenery

import "math"

func market(p *pen) {
	p.sky("#6fd3cf", "#fff6cf")
	p.put(150, 138, 1.9, tree(pine, leaf))
	for _, mango := range [][2]float64{{124, 48}, {158, 30}, {178, 62}, {148, 58}} {
		p.oval(mango[0], mango[1], 4.5, 6, orange)
	}
	p.put(40, 36, 1, cloud)
	p.ground(138, "#e9bd7e")
	p.put(168, 156, 0.95, stall(blue, lime))
	p.put(70, 186, 1.75, stall(red, orange))
	p.disc(156, 176, 8, yellow)
	p.disc(170, 175, 8, orange)
	p.shape("M144 177h38l-5 16h-28z", wood)
}

func bonfire(p *pen) {
	p.night("#6b2a63")
	p.hills(150, 8, "#3a1f45")
	p.sun(100, 138, 34, "#ff8f2e55")
	p.hills(174, -2, "#57303a")
	p.shape("M100 76q4 24 16 32l6-14q26 46-2 72H80q-26-26-4-58l6 12q0-26 18-44z", "#f4552b")
	p.shape("M100 110q4 18 14 28 8 16-4 28H90q-16-18 10-56z", yellow)
	p.stroke("M72 182l56-16M72 166l56 16", 9, "#9a5a2e")
	p.put(36, 184, 1.5, person(teal))
	p.put(166, 184, -1.5, person(pink))
	p.bunting(6, 14)
	p.bunting(45, 32)
	for _, firefly := range [][2]float64{{20, 104}, {52, 92}, {150, 96}, {180, 116}, {44, 124}} {
		p.sun(firefly[0], firefly[1], 2.6, "#e4ff7a")
	}
}

func wheel(p *pen) {
	const x, y, radius, cabins = 100, 88, 60, 8
	p.sky("#8d6fe0", "#ffc2d9")
	p.put(22, 40, 1, cloud)
	p.put(182, 140, 1.1, cloud)
	p.hills(172, 5, "#6a4bb0")
	p.stroke("M40 88a60 60 0 1 0 120 0A60 60 0 1 0 40 88M68 88a32 32 0 1 0 64 0A32 32 0 1 0 68 88", 3, white)
	for i := range cabins {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / cabins)
		p.line(x, y, x+radius*cos, y+radius*sin, 1.8, white)
		p.put(x+radius*cos, y+radius*sin, 1, func(p *pen) {
			p.arch(0, 16, 20, 21, festive(i))
			p.rect(-6, 2, 12, 6, cream)
		})
	}
	p.stroke("M72 184l28-96 28 96", 5, "#3b2a70")
	p.disc(x, y, 7, yellow)
	p.ground(182, "#3b2a70")
	p.line(22, 194, 24, 166, 2.5, cream)
	p.put(24, 170, 0.42, func(p *pen) {
		p.disc(-14, -18, 20, pink)
		p.disc(14, -20, 20, pink)
		p.disc(0, -42, 22, pink)
	})
}
