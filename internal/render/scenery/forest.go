package scenery

func creek(p *pen) {
	p.night("#1f7a80")
	p.sun(58, 52, 22, cream)
	for i := range 7 {
		p.disc(float64(i*34), float64(122+i%2*8), 24, "#0f4443")
	}
	p.water(128, "#14606e")
	p.stroke("M42 136h32M48 144h20M53 152h10", 3, cream)
	p.stroke("M128 146v-26M150 148v-28M172 146v-26M116 121h68", 4, wood)
	p.put(150, 119, 1.2, house("#b9773f", yellow))
	p.put(48, 182, 1.6, lily)
	p.put(116, 166, 0.9, lily)
	p.put(164, 188, 1.15, lily)
}

func falls(p *pen) {
	p.day()
	p.shape("M0 56l70-8h60l70 10v120H0z", "#5e6470")
	p.stroke("M14 92h32M26 116h30M150 98h34M142 124h26", 4, "#7b8290")
	p.water(158, teal)
	p.shape("M72 48h56q8 50 8 114H64q0-64 8-114z", "#a5e6f7")
	p.stroke("M82 52q-4 30-4 60M100 62v76M117 52q4 24 4 44M88 108v44M116 112l2 40", 3, white)
	p.put(26, 72, 1.1, tree(pine, leaf))
	p.put(172, 74, -1.1, tree(pine, leaf))
	p.faint(0.8, func(p *pen) {
		p.stroke("M34 160a68 68 0 0 1 132 0", 4, red)
		p.stroke("M38 160a64 64 0 0 1 124 0", 4, yellow)
		p.stroke("M42 160a60 60 0 0 1 116 0", 4, lime)
	})
	p.put(76, 168, 1, cloud)
	p.put(122, 169, -1.1, cloud)
	p.put(4, 204, 1, frond(pine))
	p.put(196, 204, -1, frond(leaf))
}

func toucan(p *pen) {
	p.sky("#3fae74", "#d6f08a")
	p.disc(104, 90, 66, "#ffffff44")
	p.put(-4, 110, 1.3, frond(leaf))
	p.put(206, 190, -1.7, frond(leaf))
	p.stroke("M-4 158q100-14 208-6", 9, wood)
	p.shape("M58 136l-8 52h22l8-48z", ink)
	p.oval(72, 142, 10, 9, red)
	p.shape("M84 42c22 0 26 26 24 50s-14 50-36 50-24-22-20-46 8-54 32-54z", ink)
	p.shape("M90 50q20 4 18 44-12 14-26 0-10-38 8-44z", cream)
	p.shape("M100 48q62-14 78 32-36-12-74-6z", orange)
	p.shape("M100 48q38-8 60 8-30-2-57 6z", yellow)
	p.shape("M160 55q13 9 18 25l-17-5q4-10-1-20z", ink)
	p.disc(91, 62, 6.5, blue)
	p.disc(91, 62, 3.4, ink)
	p.disc(92, 60.5, 1.2, white)
	p.stroke("M80 140v12M91 136v15", 3.5, blue)
	p.put(-2, 210, 0.9, frond(pine))
	p.put(170, 214, -0.9, frond(pine))
}
