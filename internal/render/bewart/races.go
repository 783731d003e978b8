package bewart

import "github.com/placar/placar/internal/rules/bew"

// A head says where a race wears its face and its hat.
type head struct {
	x, top, eyes  float64
	size          float64
	spread, mouth float64 // of the eyes from the middle, and of the mouth from the eyes
}

func plainHead(top, eyes, size float64) head { return head{0, top, eyes, size, 12, 11} }

var races = [...]func(pen, coat) head{
	bew.Psytal: psytal, bew.Vultim: vultim, bew.Faiska: faiska,
	bew.Miuxo: miuxo, bew.Lebrim: lebrim, bew.Morceco: morceco,
	bew.Polvim: polvim, bew.Sapeco: sapeco, bew.Sirico: sirico,
	bew.Cogumo: cogumo, bew.Mandaca: mandaca, bew.Caraco: caraco,
}

func shine(p pen, along path) { p.Faint(0.5).Line(along, 3.5, white) }

func psytal(p pen, c coat) head {
	p.Faint(0.7).Line(oval(0, 88, 50, 11), 2.5, c.second)
	gem := mirrored("M0 26L19 26L38 56L30 82L0 110")
	p.Fill(gem, c.body)
	p.Fill("M-19 26H19L24 46H-24Z", c.light)
	p.Fill("M19 26L38 56L30 82L0 110L22 80L27 56Z", c.dark)
	p.Fill("M-19 26L-38 56L-30 82L-27 56Z", c.light)
	p.Trace(gem)
	p.Part("M0 31L5 39L0 47L-5 39Z", c.first)
	p.Line("M-50 88A50 11 0 0 0 50 88", 3, c.second)
	for _, s := range p.Sides() {
		s.At(48, 46, 1).Turned(16).Part("M0 -14L7 0L0 14L-7 0Z", c.first)
	}
	p.Fill(star(-36, 20, 8, 2.4, 4)+star(40, 18, 5, 1.6, 4)+star(36, 106, 6, 2, 4), white)
	return plainHead(28, 62, 0.95)
}

func vultim(p pen, c coat) head {
	p.Limb("M26 66Q42 68 47 56M-26 68Q-42 72 -47 64", 9, c.body)
	p.Part("M-31 60C-31 20 33 20 33 60C33 76 34 90 28 104Q21 94 14 106Q5 95 -5 108Q-13 98 -24 106Q-36 110 -46 98C-30 96 -31 "+
		"80 -31 60Z", c.body)
	p.Line("M-18 90Q2 96 22 86", 3.5, c.light)
	shine(p, "M-22 48Q-19 39 -10 36")
	p.At(48, 32, 1).Part("M1 -12C8 -4 8 6 0 6C-8 6 -6 -3 1 -12Z", c.first)
	p.At(-47, 42, 0.8).Part("M1 -12C8 -4 8 6 0 6C-8 6 -6 -3 1 -12Z", c.second)
	return head{2, 33, 58, 1, 12, 11}
}

func faiska(p pen, c coat) head {
	p.Limb("M-12 102L-15 109H-20M12 102L15 109H20", 5, c.dark)
	p.Part("M0 106C-30 106 -42 86 -36 66Q-34 56 -39 44Q-26 47 -21 56C-24 34 -4 30 -4 10C14 18 24 34 21 52Q29 46 30 34C48 56 "+
		"46 106 0 106Z", c.body)
	p.Fill("M0 101C-24 101 -31 86 -26 72Q-20 60 -13 62Q-10 48 2 40Q12 50 12 62Q22 60 27 72C32 88 22 101 0 101Z", c.light)
	p.Part("M-28 18Q-18 28 -26 34Q-35 30 -28 18Z", c.first)
	p.Part("M30 10Q39 19 32 25Q23 21 30 10Z", c.second)
	return plainHead(46, 77, 1)
}

func miuxo(p pen, c coat) head {
	p.Limb("M-26 102C-54 106 -44 80 -51 70", 9, c.body)
	p.Part(disc(-51, 68, 6.5), c.second)
	for _, s := range p.Sides() {
		s.Part("M8 44L31 20Q41 36 35 58Z", c.body)
		s.Fill("M18 43L30 30Q34 38 32 50Z", c.first)
	}
	p.Part(mirrored("M0 78L22 78Q33 96 26 109L0 109"), c.body)
	p.Fill(oval(0, 98, 13, 9), c.light)
	p.Part(mirrored("M0 38C24 38 38 48 39 64L44 69L38 72L41 78C30 88 14 89 0 89"), c.body)
	p.Line("M0 41V49M-8 42L-7 48M8 42L7 48", 3, c.dark)
	for _, s := range p.Sides() {
		s.Part(oval(14, 108, 9, 5), c.light)
	}
	p.Part(disc(0, 91, 4.5), c.second)
	return head{0, 41, 63, 1.05, 14, 10}
}

func lebrim(p pen, c coat) head {
	p.Part(star(-29, 98, 11, 8.5, 8), c.second)
	p.Part("M-20 56C-34 30 -30 5 -19 5C-7 5 -3 30 -5 54Z", c.body)
	p.Fill("M-15 48C-23 32 -23 14 -19 14C-14 14 -11 32 -11 48Z", c.first)
	p.Part("M5 54C3 34 8 14 20 14C30 14 28 40 20 56Z", c.body)
	p.Fill("M11 48Q10 30 18 24Q21 36 16 48Z", c.first)
	p.Part("M16 15C30 8 46 22 45 38C34 38 24 30 16 15Z", c.body)
	p.Part(mirrored("M0 46C20 46 30 60 30 76C32 100 22 109 0 109"), c.body)
	p.Fill(oval(0, 98, 14, 9), c.light)
	for _, s := range p.Sides() {
		s.Trace("M21 88Q13 88 13 94")
		s.Part(oval(19, 108, 14, 5.5), c.light)
	}
	return plainHead(50, 69, 0.98)
}

func morceco(p pen, c coat) head {
	for _, s := range p.Sides() {
		s.Part("M20 62Q30 42 46 38Q60 56 57 84Q49 74 43 86Q35 76 24 88Z", c.dark)
		s.Line("M46 44Q49 58 44 76M45 44Q36 56 31 72", 2.4, c.first)
		s.Part("M5 48Q10 30 23 24Q29 40 23 56Z", c.body)
		s.Fill("M12 46Q15 37 21 33Q23 41 20 49Z", c.second)
		s.Limb("M9 94V103", 4, c.dark)
	}
	p.Part(oval(0, 71, 28, 28), c.body)
	p.Fill("M-15 88L-7 91L0 87L7 91L15 88Q10 97 0 97Q-10 97 -15 88Z", c.light)
	return plainHead(46, 67, 0.92)
}

func polvim(p pen, c coat) head {
	for _, s := range p.Sides() {
		s.Limb("M22 78C36 96 56 90 50 72", 9, c.dark)
		s.Limb("M18 84C20 108 42 112 43 101", 10, c.body)
		s.Limb("M7 84Q4 106 14 107", 10, c.body)
		s.Fill(disc(30, 104, 2)+disc(23, 98, 2)+disc(8, 101, 2), c.second)
	}
	p.Fill(mirrored("M0 26C24 26 37 42 36 60Q35 76 25 86Q14 94 0 93"), c.body)
	p.Trace("M-25 86Q-35 76 -36 60C-37 42 -24 26 0 26C24 26 37 42 36 60Q35 76 25 86")
	p.Fill(disc(18, 40, 5)+disc(27, 50, 3)+disc(8, 34, 2.5), c.first)
	shine(p, "M-27 48Q-24 38 -15 34")
	return plainHead(30, 65, 1.05)
}

func sapeco(p pen, c coat) head {
	for _, s := range p.Sides() {
		s.Part("M28 84C50 68 62 96 42 108H26Z", c.dark)
		s.Fill(disc(45, 88, 3.5)+disc(42, 98, 2.3), c.second)
		s.Part("M32 104Q48 102 55 111H30Z", c.body)
	}
	p.Part(mirrored("M0 55L7 55C8 36 37 36 36 60Q46 72 40 88Q34 110 0 110"), c.body)
	p.Fill(oval(0, 97, 21, 11), c.light)
	p.Fill(disc(0, 61, 3)+disc(-6, 66, 1.8)+disc(6, 66, 1.8), c.first)
	for _, s := range p.Sides() {
		s.Part("M25 94L23 105L28 111H11L16 105L16 96", c.body)
	}
	return head{0, 50, 57, 1.05, 20, 17}
}

func sirico(p pen, c coat) head {
	for _, s := range p.Sides() {
		s.Limb("M30 90Q48 88 51 102M26 96Q40 98 40 109M16 100Q26 104 26 110", 4.5, c.dark)
		s.Limb("M30 78Q44 74 44 60", 6, c.dark)
		s.Part("M44 64C26 62 26 38 37 29L43 47L52 31C62 42 60 62 44 64Z", c.body)
		s.Line("M38 56Q44 60 51 55", 3.2, c.first)
	}
	p.Part(mirrored("M0 60Q20 60 30 68L39 69L36 78C40 98 20 105 0 105"), c.body)
	p.Fill("M-22 97Q0 101 22 97Q14 103 0 103Q-14 103 -22 97Z", c.light)
	p.Fill(disc(0, 66, 2.6)+disc(-8, 67, 1.8)+disc(8, 67, 1.8), c.second)
	return head{0, 63, 80, 0.95, 14, 10}
}

func cogumo(p pen, c coat) head {
	for _, s := range p.Sides() {
		s.Part(oval(13, 108, 9, 5), c.dark)
		s.Limb("M22 86L32 94", 6, c.light)
	}
	p.Part(mirrored("M0 54L21 54C28 76 34 108 0 108"), c.light)
	p.Part(mirrored("M0 20C30 20 52 40 52 56Q52 66 34 64Q16 60 0 60"), c.body)
	p.Fill(oval(-26, 44, 9, 7)+oval(14, 33, 8, 6)+oval(39, 52, 5, 4.5), c.first)
	p.Fill(oval(-1, 49, 5, 4)+oval(-11, 30, 4, 3)+oval(23, 50, 3.5, 3)+oval(-43, 55, 3, 3), c.second)
	return plainHead(25, 79, 0.92)
}

func mandaca(p pen, c coat) head {
	p.Trace("M-21 38L-27 34M22 42L29 39M49 46L55 44M-49 60L-55 58M42 30V25M-42 44V39M34 76L37 81")
	p.Limb("M20 68H32Q42 68 42 58V38M-20 80H-32Q-42 80 -42 70V52", 13, c.body)
	p.Part(mirrored("M0 24C16 24 24 34 24 48L24 98L0 98"), c.body)
	p.Line("M0 29V42M-11 33Q-14 38 -14 43M11 33Q14 38 14 43M42 40V56M-42 54V68M-10 82V90M10 82V90", 2.4, c.dark)
	p.Part("M-25 98H25L21 112H-21Z", c.second.Mix(wood, 0.35))
	p.Part(box(-29, 90, 58, 10, 4), c.second)
	p.Part(star(17, 27, 12, 7, 6), c.first)
	p.Fill(disc(17, 27, 3.5), cream)
	return head{0, 28, 58, 0.92, 11.5, 11}
}

func caraco(p pen, c coat) head {
	p.Limb("M16 54L10 34M36 54L43 34", 3, c.body)
	p.Part(disc(9, 31, 5)+disc(44, 31, 5), c.second)
	p.Part("M-56 110Q-40 96 -10 94Q2 90 2 72C2 40 52 40 52 72C52 94 50 111 26 111Z", c.body)
	p.Line("M-36 107H26", 3, c.light)
	p.Part(disc(-23, 73, 29), c.dark)
	p.Line("M-23 74A4 4 0 0 1 -15 74A9 9 0 0 1 -33 74A14.5 14.5 0 0 1 -4 74A20 20 0 0 1 -44 74", 4, c.first)
	return head{28, 51, 71, 0.85, 12, 12}
}
