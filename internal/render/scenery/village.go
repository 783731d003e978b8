package scenery

func slope(p *pen) {
	p.day()
	p.put(40, 44, 1.2, cloud)
	p.put(96, 26, 0.7, cloud)
	p.hills(120, 18, lime)
	for i, wall := range []paint{pink, yellow, teal, orange} {
		x, y := float64(26+50*i), float64(160-22*i)
		p.rect(x-25, y-1, 50, 60, cream)
		p.put(x, y, 1.25, house(wall, [...]paint{blue, pine, red, blue}[i]))
	}
	p.shape("M0 182L200 98v102H0z", "#a68a86")
	for i := range 22 {
		x := float64(i * 47 % Size)
		p.oval(x, 192-0.42*x+float64(i*13%60), 6, 2.6, "#c7ada4")
	}
	p.put(150, 178, 1.3, person(red))
}

func bandstand(p *pen) {
	p.sky("#f58fb8", "#ffecd2")
	p.put(18, 158, 1.3, tree(pine, leaf))
	p.put(184, 158, -1.3, tree(pine, leaf))
	p.ground(156, lime)
	p.shape("M84 170h32l18 30H66z", sand)
	p.put(90, 148, 1.25, person(blue))
	p.put(110, 148, -1.25, person(red))
	p.stroke("M56 150V88M76 150V88M124 150V88M144 150V88M56 134h20M124 134h20M66 134v14M134 134v14", 3.5, white)
	p.shape("M42 88q42-12 58-42 16 30 58 42z", "#168a8a")
	p.shape("M76 88q18-18 24-42 6 24 24 42z", teal)
	for i := range 10 {
		p.disc(float64(50+i*11), 89, 5.5, white)
	}
	p.rect(48, 148, 104, 22, "#d9527f")
	p.stroke("M48 149h104M86 157h28M82 164h36M78 171h44", 4, cream)
	p.put(100, 46, 1.6, heart)
}

func chapel(p *pen) {
	p.night("#7a4396")
	p.put(168, 30, 1.1, crescent)
	p.shape("M70 164V92q18-2 30-22 12 20 30 22v72z", cream)
	p.stroke("M70 93q18-2 30-22 12 20 30 22M70 118h60M100 70V54m-5 5h10", 3, yellow)
	for _, x := range []float64{58, 142} {
		p.rect(x-14, 74, 28, 90, white)
		p.put(x, 74, 1, func(p *pen) {
			p.shape("M-15 0q0-16 15-26 15 10 15 26z", tile)
			p.stroke("M-15 0h30M-14 34h28", 3, yellow)
		})
		p.arch(x, 101, 12, 19, orange)
		p.arch(x, 140, 10, 18, blue)
	}
	p.disc(100, 102, 7, orange)
	p.arch(100, 164, 24, 36, blue)
	p.paving(164, "#4a3563", "#6b5285")
	p.put(20, 184, 1.2, lamp)
	p.put(168, 190, 1.3, person(red))
	p.oval(166, 174, 7, 5, orange)
	p.stroke("M168 173l16-7M176 140v-14l11-3v14", 2, glow)
	p.disc(173.5, 140, 3, glow)
	p.disc(184.5, 137, 3, glow)
}
