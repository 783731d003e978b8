package scenery

func beach(p *pen) {
	p.day()
	p.sun(100, 34, 13, glow)
	p.water(108, teal)
	p.hills(148, 5, white)
	p.hills(153, 5, sand)
	p.put(28, 184, 1.65, palm)
	p.put(174, 184, -1.55, palm)
	p.stroke("M31 128l24 14M171 128l-24 14", 1.5, ink)
	p.disc(72, 144, 7, wood)
	p.stroke("M84 154l26-10 16 6", 6, wood)
	p.shape("M58 146l22-14 3 4zM62 142q0-14 13-8z", yellow)
	p.shape("M52 140q48 24 98 0q-48 58-98 0z", red)
	p.stroke("M60 146q40 27 82 0", 3, cream)
	p.stroke("M84 120h7l-7 8h7M98 106h9l-9 10h9", 2, white)
}

func cove(p *pen) {
	p.sky("#f2789a", "#ffe3a1")
	p.sun(46, 124, 22, cream)
	p.put(164, 40, 0.9, cloud)
	p.water(128, "#2589bd")
	p.put(172, 136, 0.45, jangada)
	p.put(92, 172, 1.65, jangada)
	p.put(38, 54, 1.1, birds)
}

func lighthouse(p *pen) {
	p.night("#3f63ad")
	p.faint(0.5, func(p *pen) { p.shape("M84 54L200 18v66zM84 54L0 36v38z", glow) })
	p.water(148, "#17407d")
	p.put(168, 158, 0.35, jangada)
	p.shape("M64 160l9-94h22l9 94z", cream)
	p.shape("M71.3 84h25.4l1.7 18H69.6zM67.8 120h32.4l1.8 19H66z", red)
	p.sun(84, 54, 10, glow)
	p.stroke("M74 64V45M94 64V45", 2, ink)
	p.line(68, 66, 100, 66, 5, ink)
	p.shape("M68 45l16-16 16 16z", red)
	p.arch(84, 160, 10, 15, ink)
	p.shape("M6 200l20-28 20-3 12-11h52l14 14 14 4 14 24z", "#3a2f4b")
	p.shape("M58 158h52l14 14-34-5-44 2z", "#5b4d6e")
}
