package scenery

func farm(p *pen) {
	p.sky("#8fd0e8", "#fff1c9")
	p.sun(30, 38, 13, glow)
	p.hills(98, -14, "#86b98f")
	p.hills(112, 6, lime)
	p.put(128, 120, 1.3, house(white, blue))
	p.put(180, 118, 0.9, conifer)
	p.hills(124, 6, "#a8512f")
	for i := range 27 {
		row := float64(i / 9)
		p.put(float64(i%9)*(24+3*row)+4-9*row, 132+24*row, 0.85+0.2*row, func(p *pen) {
			p.disc(0, 0, 11, pine)
			p.disc(-4, -3, 2, red)
			p.disc(4, 1, 2, red)
		})
	}
	p.oval(56, 188, 38, 6, cream)
	p.stroke("M80 154q20-2 14 12-4 6-16 6", 5, white)
	p.shape("M28 146h56q0 40-28 40t-28-40z", white)
	p.oval(56, 147, 26, 5, "#4a2415")
	p.stroke("M47 136q-8-10 0-20t0-20M64 136q-8-10 0-20t0-20", 3.5, white)
}

func railway(p *pen) {
	p.sky("#7cc6d9", "#f3f6d5")
	p.shape("M-10 140L40 62l40 52 50-66 80 96v56H-10z", "#7aa9a6")
	p.hills(166, 14, leaf)
	p.shape("M0 134h200v66h-12v-26a22 22 0 0 0-44 0v26h-22v-26a22 22 0 0 0-44 0v26H56v-26a22 22 0 0 0-44 0v26H0z", "#d9b08a")
	p.line(0, 135, 200, 135, 4, wood)
	p.rect(8, 94, 52, 30, yellow)
	p.rect(70, 84, 32, 40, red)
	p.shape("M102 98h44a13 13 0 0 1 0 26h-44z", pine)
	p.shape("M134 99l-5-24h20l-5 24zM150 120l20 12h-22z", ink)
	p.stroke("M6 93h56M67 83h38M8 123h144", 4, ink)
	p.stroke("M114 100v20M126 100v20", 2.5, yellow)
	for _, x := range []float64{14, 29, 44, 80} {
		p.rect(x, 99, 11, 11, "#d3f3fb")
	}
	for _, x := range []float64{20, 48, 86, 114, 138} {
		p.disc(x, 126, 8, ink)
		p.disc(x, 126, 4, red)
	}
	p.put(130, 68, 0.6, cloud)
	p.put(100, 52, 0.9, cloud)
	p.put(52, 40, 1.2, cloud)
}

func balloons(p *pen) {
	p.sky("#7d8fe8", "#ffd9b0")
	p.sun(110, 152, 16, cream)
	p.hills(156, 12, "#a78bc4")
	p.put(150, 178, 1.6, cloud)
	p.hills(184, -8, "#6f64a8")
	p.shape("M0 160h54l12 12-10 10 10 18H0z", "#3d3568")
	p.put(44, 160, 0.9, person(yellow))
	p.put(16, 160, 0.9, conifer)
	p.put(122, 128, 1.5, balloon(red, yellow))
	p.put(42, 78, 0.7, balloon(teal, cream))
	p.put(178, 134, 0.42, balloon(blue, pink))
}
