package scenery

func well(p *pen) {
	p.sky("#f6b04e", "#fff0bd")
	p.sun(164, 38, 15, white)
	p.hills(134, 12, "#e5a561")
	p.hills(158, -5, "#cf8043")
	p.put(24, 152, 0.65, cactus)
	p.stroke("M70 140V76M130 140V76M70 94h70v11h8", 5, wood)
	p.shape("M54 82l20-30h52l20 30z", tile)
	p.stroke("M74 80l10-26M100 80V54M126 80l-10-26", 1.5, "#9c3a20")
	p.line(100, 94, 100, 110, 1.5, ink)
	p.shape("M90 109h20l-3 16H93z", blue)
	p.shape("M62 136h76v38q-38 14-76 0z", "#efe2cb")
	p.oval(100, 136, 38, 8, cream)
	p.oval(100, 136, 30, 4.5, teal)
	p.stroke("M63 152q37 12 74 0M63 164q37 12 74 0M84 145v11M114 145v11M99 158v12M74 156v10M126 156v10", 1.4, "#b9a383")
	p.shape("M158 156h14l-2 7q15 14 1 24h-12q-14-10 1-24z", "#96391f")
	p.line(155, 174, 175, 174, 2, cream)
}

func ranch(p *pen) {
	p.sky("#d9433f", "#ffd27a")
	p.sun(118, 108, 36, glow)
	p.hills(140, -8, "#b75434")
	p.put(142, 158, 1.1, house(sand, teal))
	p.hills(160, 3, "#8a3b26")
	p.stroke("M104 186v-18M128 186v-18M152 186v-18M176 186v-18M98 174h102M98 181h102", 2.6, sand)
	p.put(52, 186, 2.1, cactus)
	p.put(150, 42, 1.2, birds)
}

func mesa(p *pen) {
	p.sky("#36a8c9", "#ffe9c2")
	p.put(160, 40, 1, cloud)
	p.shape("M110 160l22-40 4-32h44l5 30 15 14v30z", "#d99a78")
	p.shape("M-4 170l26-54 6-58h76l7 56 34 56z", "#c9582f")
	p.shape("M84 58h20l7 56 34 56H98l-10-54z", "#9f3f25")
	p.stroke("M29 76h54M27 92h57M25 110h60", 3, "#e9854c")
	p.stroke("M29 57h74M137 87h42", 6, leaf)
	p.hills(164, 7, "#7f9c3f")
	p.hills(184, -7, "#557d36")
	p.stroke("M20 34h50a8 8 0 1 0-8-9M42 43h54a6 6 0 1 0-6-7", 2.2, white)
	p.put(168, 192, 0.7, cactus)
}
