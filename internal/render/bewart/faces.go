package bewart

import "github.com/placar/placar/internal/rules/bew"

// A face is drawn around the point between its eyes.
type face struct {
	pen
	spread, mouth float64
}

// eyes are a pen at each eye, with x growing outwards.
func (f face) eyes() [2]pen {
	return [2]pen{f.At(f.spread, 0, 1), f.Flipped().At(f.spread, 0, 1)}
}

func (f face) left() pen  { return f.At(-f.spread, 0, 1) }
func (f face) right() pen { return f.At(f.spread, 0, 1) }
func (f face) lips() pen  { return f.At(0, f.mouth, 1) }

func (f face) blush() {
	for _, eye := range f.eyes() {
		eye.Faint(0.65).Fill(oval(6, 9.5, 5, 3), 0xFF6F9C)
	}
}

func glossy(eye pen, size float64) {
	eye = eye.At(0, 0, size)
	eye.Part(oval(0, 0, 5, 6), ink)
	eye.Fill(disc(1.6, -2.4, 2.3)+disc(-1.8, 2.6, 1.1), white)
}

func staring(eye pen, radius, x, y, pupil float64) {
	eye.Part(disc(0, 0, radius), white)
	eye.Fill(disc(x, y, pupil), ink)
}

const throat color = 0x6B1530

var faces = map[bew.Personality]func(face){
	bew.Cheerful: func(f face) {
		f.blush()
		for _, eye := range f.eyes() {
			eye.Line("M-6 2Q0 -8 6 2", 3.2, f.Ink())
		}
		f.lips().Part("M-8 -3H8C8 10 -8 10 -8 -3Z", throat)
		f.lips().Fill(oval(0, 3.4, 4, 2.3), pink)
	},
	bew.Cheeky: func(f face) {
		f.blush()
		glossy(f.left(), 1)
		f.right().Line("M5 -4L-4 0L5 3", 3, f.Ink())
		f.lips().Part("M-1 1V5C-1 11 8 11 8 4V-1Z", pink)
		f.lips().Trace("M-8 -1Q0 4 10 -2")
	},
	bew.Brave: func(f face) {
		glossy(f.left(), 0.95)
		glossy(f.right(), 0.95)
		for _, eye := range f.eyes() {
			eye.Line("M-6 -8L7 -11", 3.6, f.Ink())
		}
		f.lips().Part("M-8 -1L9 -3C8 7 -6 8 -8 -1Z", white)
	},
	bew.Curious: func(f face) {
		f.blush()
		glossy(f.left(), 1.1)
		glossy(f.right(), 1.35)
		f.right().Trace("M-5 -13Q0 -17 6 -13")
		f.lips().Part(oval(0, 1.5, 2.6, 3), throat)
	},
	bew.Insane: func(f face) {
		staring(f.left(), 6, -2, 2, 2.2)
		f.right().Part(disc(0, -1, 9), white)
		f.right().Line("M0 -1A1.5 1.5 0 0 1 3 -1A3.5 3.5 0 0 1 -4 -1A5 5 0 0 1 6 -1", 1.6, ink)
		f.lips().Part("M-12 -2Q0 3 12 0C8 11 -8 11 -12 -2Z", throat)
		f.lips().Fill("M-6 0.6L-1 1.5V5H-6ZM2 1.6L6 1.3V4H2Z", white)
	},
	bew.Fearful: func(f face) {
		for _, eye := range f.eyes() {
			staring(eye, 7, -1, 0.5, 2.6)
			eye.Trace("M-5 -13Q1 -12 7 -8")
		}
		f.lips().Trace("M-8 3Q-6 -1 -3 2Q0 5 2 2Q5 -1 8 3")
		f.right().Inked(blue, 1).Part("M12 -2Q18 8 12 9Q6 8 12 -2Z", sky)
	},
	bew.Spiteful: func(f face) {
		for _, eye := range []pen{f.left(), f.right()} {
			eye.Part("M-7 -2H7C7 8 -7 8 -7 -2Z", white)
			eye.Fill(disc(3, 1, 3), ink)
			eye.Line("M-8 -2.5H8", 3.2, f.Ink())
		}
		f.lips().Trace("M-6 4Q0 -2 7 3")
	},
	bew.Violent: func(f face) {
		for _, eye := range f.eyes() {
			eye.Part("M-7 1L7 -6C10 6 -3 10 -7 1Z", white)
			eye.Fill(disc(0.5, 1.6, 2.8), 0xD6122B)
			eye.Line("M-8 0L8 -8", 3.6, f.Ink())
		}
		f.lips().Part("M-10 7C-10 -4 10 -4 10 7Z", throat)
		f.lips().Fill("M-7 0.5L-4.5 5L-2 -0.6ZM7 0.5L4.5 5L2 -0.6Z", white)
	},
}

func wince(f face) {
	for _, eye := range f.eyes() {
		eye.Line("M5 -5L-4 0L5 5", 3.2, f.Ink())
	}
	f.lips().Part(oval(0, 3, 6, 5), throat)
}

func knockedOut(f face) {
	for _, eye := range f.eyes() {
		eye.Line("M-5 -5L5 5M5 -5L-5 5", 3.2, f.Ink())
	}
	f.lips().Part("M0 1V6C0 11 7 11 7 6V1Z", pink)
	f.lips().Trace("M-7 2Q0 -1 9 1")
}
