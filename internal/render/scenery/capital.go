package scenery

func avenue(p *pen) {
	p.sky("#3c4c7c", "#a3b2d1")
	for i, height := range []int{96, 132, 84, 146, 108, 124} {
		p.put(float64(16+34*i), 160, 1, tower(height, [...]paint{"#29325c", "#38457a"}[i%2]))
	}
	p.ground(160, "#20243f")
	p.stroke("M8 184h22M50 184h22M92 184h22M134 184h22M176 184h22", 2.5, cream)
	p.put(148, 174, 1, func(p *pen) {
		p.shape("M-30 0q0-14 12-15 6-13 20-13t18 13q12 2 12 15z", yellow)
		p.shape("M-11-15q4-9 13-9t12 9z", "#38457a")
		p.disc(-16, 0, 6, ink)
		p.disc(18, 0, 6, ink)
	})
	p.put(54, 194, 1.7, person(cream))
	p.line(66, 170, 62, 126, 2, white)
	p.shape("M28 140a34 32 0 0 1 68-4q-9-6-17 1-8-6-17 1-8-6-17 1-8-5-17 1z", red)
	p.faint(0.5, func(p *pen) {
		for i := range 34 {
			x, y := float64((i*i*3+i*59)%Size), float64(i*31%170)
			p.line(x, y, x-3, y+10, 1.1, white)
		}
	})
}

func bridge(p *pen) {
	p.sky("#5b3f9e", "#ffab6b")
	p.sun(100, 128, 24, glow)
	p.put(12, 158, 0.6, tower(76, "#5a3a78"))
	p.put(186, 158, 0.6, tower(98, "#5a3a78"))
	p.water(156, "#46388c")
	for _, side := range []float64{1, -1} {
		p.put(100, 0, side, func(p *pen) {
			for i := range 5 {
				p.line(10, float64(34+7*i), float64(104-15*i), 138, 1.3, yellow)
			}
			p.stroke("M34 176Q30 110 0 70-14 50-10 28", 7, cream)
		})
	}
	p.line(0, 140, 200, 140, 7, ink)
	p.line(0, 137, 200, 137, 1.5, cream)
	p.put(100, 188, 0.3, jangada)
}

func theatre(p *pen) {
	p.night("#2f3f9e")
	p.faint(0.25, func(p *pen) { p.shape("M30 170L0 0h46zM170 170L154 0h46z", glow) })
	p.arch(100, 92, 64, 56, yellow)
	p.shape("M100 42l12 17-12 17-12-17zM69 64l13 12-14 12zM131 64l-13 12 14 12z", leaf)
	p.disc(100, 59, 5, blue)
	p.line(100, 36, 100, 24, 3, yellow)
	p.rect(24, 104, 152, 62, "#e8798a")
	p.shape("M44 104l56-28 56 28z", cream)
	p.shape("M68 100l32-16 32 16z", "#e8798a")
	p.line(22, 106, 178, 106, 5, cream)
	for i := range 5 {
		p.arch(float64(44+28*i), 162, 15, 40, glow)
	}
	p.stroke("M30 110v54M58 110v54M86 110v54M114 110v54M142 110v54M170 110v54", 5, cream)
	p.paving(164, "#2a2550", "#4b4585")
	p.line(18, 165, 182, 165, 5, cream)
	p.shape("M91 162h18l16 38H75z", red)
}
