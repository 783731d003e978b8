package scenery

func mill(p *pen) {
	p.day()
	p.put(168, 40, 1, cloud)
	p.hills(140, -10, lime)
	p.shape("M72 166l12-84h32l12 84z", cream)
	p.shape("M78 84q22-42 44 0z", tile)
	p.arch(100, 164, 16, 26, wood)
	for _, turn := range []string{"35", "125", "215", "305"} {
		p.group(`transform="translate(100 80) rotate(`+turn+`)"`, func(p *pen) {
			p.rect(0, -64, 17, 48, white)
			p.stroke("M0 0V-64h17v48H0m0-16h17M0-48h17", 2.2, wood)
		})
	}
	p.disc(100, 80, 5, ink)
	p.hills(168, 4, "#e9b02e")
	for i := range 7 {
		p.put(float64(10+30*i), float64(202+i%2*8), 1, func(p *pen) {
			p.oval(0, -24, 6, 15, glow)
			p.shape("M0 0Q-14-10-13-30 0-20 0-8 0-20 13-30 14-10 0 0z", leaf)
		})
	}
}

func pitch(p *pen) {
	p.sky("#ff9d5c", "#ffefb0")
	p.hills(96, 12, "#7fae58")
	p.put(26, 96, 0.6, house(cream, blue))
	p.put(180, 112, 0.9, tree(pine, leaf))
	p.ground(112, leaf)
	p.rect(0, 128, Size, 18, "#52b566")
	p.rect(0, 168, Size, 32, "#52b566")
	p.oval(104, 134, 54, 8, "#d9a060")
	p.faint(0.6, func(p *pen) {
		p.stroke("M68 76v54M86 76v54M104 76v54M122 76v54M140 76v54M52 90h104M52 104h104M52 118h104", 1, white)
	})
	p.stroke("M52 132V76h104v56", 4.5, white)
	p.put(112, 134, 1.3, person(blue))
	p.put(46, 188, 2.1, person(yellow))
	p.put(128, 170, 1, func(p *pen) {
		p.disc(0, 0, 19, white)
		p.shape("M0-8l8 6-3 9H-5l-3-9zM-6-18h12L0-13zM19-3l-5-3 2-5zM-19-3l5-3-2-5zM14 13l-6-1-1 6zM-14 13l6-1 1 6z", ink)
	})
	p.stroke("M78 170h22M72 179h26", 2, white)
}

func grove(p *pen) {
	p.sky("#2b7fe0", "#bfe8fb")
	p.hills(136, 3, leaf)
	p.shape("M96 134h10l50 66H44z", "#d58a52")
	ipe := tree("#f5ae12", "#ffdd3c")
	p.put(82, 138, 0.55, ipe)
	p.put(120, 138, -0.55, ipe)
	p.put(152, 162, -1.5, ipe)
	p.put(44, 186, 2.3, ipe)
	for i := range 30 {
		p.oval(float64((i*i*7+i*43)%Size), float64(146+i*19%52), 3, 1.5, yellow)
	}
}
