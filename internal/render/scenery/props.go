package scenery

func cloud(p *pen) {
	p.shape("M-20 0a7 7 0 0 1 1-14 12 12 0 0 1 22-5 9 9 0 0 1 14 6 6.5 6.5 0 0 1 2 13z", white)
}

func crescent(p *pen) { p.shape("M3-14a14 14 0 1 0 11 19A12 12 0 0 1 3-14z", glow) }

func birds(p *pen) {
	p.stroke("M-14 0q4-5 7 0q3-5 7 0M6-9q3-4 6 0q3-4 6 0", 1.5, ink)
}

func heart(p *pen) { p.shape("M0 0C-16-10-6-21 0-12 6-21 16-10 0 0z", red) }

func palm(p *pen) {
	p.stroke("M0 0Q-2-36 12-66", 6, wood)
	for _, side := range []float64{1, -1} {
		p.put(12, -66, side, func(p *pen) {
			p.shape("M0 0Q24-6 29 22Q17 5 0 0z", pine)
			p.shape("M0 0Q22-22 39 2Q20-5 0 0zM0 0Q2-26 25-24Q11-15 0 0z", leaf)
		})
	}
	p.disc(8, -62, 3.5, ink)
	p.disc(15, -61, 3.5, ink)
}

func cactus(p *pen) {
	p.stroke("M0-3V-58M0-20q-16 0-16-12v-12M0-28q15 0 15-12v-10", 9, pine)
	p.stroke("M-1-3V-58M-17-33v-11M14-41v-9", 2, leaf)
	p.disc(0, -64, 4, pink)
	p.disc(0, -64, 1.6, cream)
}

func tree(shade, light paint) func(*pen) {
	return func(p *pen) {
		p.stroke("M0 0V-30M0-14l-11-14M0-18l11-12", 4.5, wood)
		p.disc(-16, -37, 13, shade)
		p.disc(16, -38, 13, shade)
		p.disc(0, -45, 17, shade)
		p.disc(-11, -46, 11, light)
		p.disc(4, -53, 11, light)
		p.disc(17, -43, 6, light)
	}
}

func conifer(p *pen) {
	p.stroke("M0 0V-48M0-30q-16 2-19-8M0-30q16 2 19-8M0-40q-9 1-11-7M0-40q9 1 11-7", 2, ink)
	for _, tuft := range [][2]float64{{-19, -39}, {19, -39}, {-11, -48}, {11, -48}, {0, -52}} {
		p.oval(tuft[0], tuft[1], 8, 3.5, pine)
	}
}

func house(wall, trim paint) func(*pen) {
	return func(p *pen) {
		p.rect(-20, -32, 40, 32, wall)
		p.shape("M-25-31l9-15h32l9 15z", tile)
		p.rect(-20, -31, 40, 2.5, cream)
		p.arch(-9, 0, 13, 23, cream)
		p.arch(-9, 0, 9, 21, trim)
		p.arch(9, -9, 13, 14, cream)
		p.arch(9, -11, 9, 10, trim)
	}
}

func tower(height int, wall paint) func(*pen) {
	return func(p *pen) {
		p.rect(-15, -float64(height), 30, float64(height), wall)
		for i := range (height - 10) / 11 * 3 {
			if (i*i+height)%5 > 1 {
				p.rect(float64(i%3*8-10), float64(7+i/3*11-height), 4.5, 6, glow)
			}
		}
	}
}

func lamp(p *pen) {
	p.sun(0, -44, 6, glow)
	p.stroke("M0 0V-37M-4 0h8M-4-37h8", 2.5, ink)
	p.shape("M-7-48l7-7 7 7z", ink)
}

func jangada(p *pen) {
	p.shape("M-8-8Q-16-50 6-86Q18-44 44-14z", cream)
	p.shape("M-11-36L22-44 32-29-10-22z", red)
	p.shape("M-10-48L17-55 22-44-11-36z", yellow)
	p.stroke("M-8 0Q-17-50 6-87M-8-8L45-14", 2, wood)
	p.stroke("M-34-4q4 4 12 4h62", 6, wood)
	p.put(-21, -3, 0.7, person(blue))
}

func person(shirt paint) func(*pen) {
	return func(p *pen) {
		p.stroke("M-3 0l2-10M4 0L1-10M-8-13l8-6 8 4", 2.6, wood)
		p.line(0, -11, 0, -18, 7, shirt)
		p.disc(0, -26, 4.4, wood)
		p.shape("M-5-26a5 5 0 0 1 10-1z", ink)
	}
}

func balloon(outer, inner paint) func(*pen) {
	return func(p *pen) {
		p.stroke("M-7-18l3 11M7-18l-3 11", 1, ink)
		p.rect(-5, -8, 10, 8, wood)
		p.shape("M-7-17C-46-52-22-76 0-76S46-52 7-17z", outer)
		p.shape("M-4-17C-27-52-14-76 0-76S27-52 4-17z", inner)
		p.shape("M-1.5-17C-9-52-5-76 0-76S9-52 1.5-17z", outer)
	}
}

func stall(awning, fruit paint) func(*pen) {
	return func(p *pen) {
		p.stroke("M-27 0V-52M27 0V-52", 2.5, wood)
		p.put(8, -10, 1.05, person(cream))
		for i := range 7 {
			x := float64(i*9 - 27)
			stripe := [...]paint{awning, cream}[i%2]
			p.rect(x-4.5, -64, 9, 14, stripe)
			p.disc(x, -50, 4.5, stripe)
			p.disc(x*0.8, -21, 4.2, fruit)
		}
		p.disc(-18, -27, 4.2, fruit)
		p.disc(-11, -27, 4.2, fruit)
		p.rect(-29, -19, 58, 17, wood)
		p.rect(-29, -19, 58, 4, awning)
	}
}

func lily(p *pen) {
	p.oval(0, 0, 22, 7, leaf)
	p.oval(0, -1.5, 20, 5, lime)
	p.shape("M0-1Q-13-2-13-11Q-4-10 0-1Q4-10 13-11Q13-2 0-1z", pink)
	p.shape("M0-1Q-8-9 0-17Q8-9 0-1z", cream)
}

func frond(fill paint) func(*pen) {
	return func(p *pen) {
		p.shape("M0 0Q-14-30 2-58Q16-28 0 0zM0 0Q8-34 38-44Q32-12 0 0zM0 0Q24-20 52-10Q28 8 0 0z", fill)
	}
}
