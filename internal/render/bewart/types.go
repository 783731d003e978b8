package bewart

import (
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/bew"
)

const (
	heart path = "M0 9C-14 0 -9 -12 0 -5C9 -12 14 0 0 9Z"
	cloud path = "M-6 6C-12 6 -12 -2 -6 -2C-6 -10 5 -10 6 -2C12 -2 12 6 6 6Z"
	crown path = "M-8 7L-9 -6L-4 -1L0 -9L4 -1L9 -6L8 7Z"
)

// marks are in a circle of radius 10: a solid shape, lines, and what is cut out of them.
var marks = [...]struct {
	color              color
	solid, lines, hole path
}{
	bew.King:     {gold, crown, "", ""},
	bew.Sword:    {steel, "M9 -9L8 -3L-1 5L-5 1L3 -8Z", "M-7 -1L1 7M-3 3L-7 7", ""},
	bew.Music:    {0xF078E0, disc(-5, 6, 3.4) + disc(4, 4, 3.4), "M-3 6V-6L6 -8V4", ""},
	bew.Gear:     {0xC9A27C, disc(0, 0, 7), "M0 -9V9M-9 0H9M-6.4 -6.4L6.4 6.4M6.4 -6.4L-6.4 6.4", disc(0, 0, 3.2)},
	bew.Smile:    {0xFFF06B, disc(-4, -4, 2.2) + disc(4, -4, 2.2) + "M-8 1H8C7 11 -7 11 -8 1Z", "", ""},
	bew.Goodness: {0xFFC2D9, heart, "", ""},
	bew.Book:     {0x7FA8FF, "M-1 -5Q-5 -8 -9 -6V6Q-5 5 -1 8ZM1 -5Q5 -8 9 -6V6Q5 5 1 8Z", "", ""},
	bew.Beast: {0xE0914A, oval(0, 4.5, 5.5, 4.2) + disc(-7, -1, 2.4) + disc(-2.8,
		-6, 2.5) + disc(2.8, -6, 2.5) + disc(7, -1, 2.4), "", ""},
	bew.Roses:    {0xFF6685, "M-6 -8L-3 -5L0 -9L3 -5L6 -8C8 5 -8 5 -6 -8Z", "M0 1V9M0 8L5 4M0 8L-5 4", ""},
	bew.Catalyst: {lime, "M-3 -8H3V-2L8 7Q8 8 6 8H-6Q-8 8 -8 7L-3 -2Z", "M-4 -8H4", disc(-1.5, 4, 1.7) + disc(2, 1.5, 1)},
	bew.Mystery:  {0xB48CFF, disc(0, 7.5, 2), "M-5 -4C-5 -10 6 -10 5 -4Q4 -1 0 0V2", ""},
	bew.Star:     {0xFFE9B0, star(0, 0.5, 10, 4.6, 5), "", ""},
	bew.Cloud:    {0xCDEBFF, cloud, "", ""},
	bew.Cyber:    {0x3DF2C4, box(-5.5, -5.5, 11, 11, 1), "M-2.5 -9V9M2.5 -9V9M-9 -2.5H9M-9 2.5H9", box(-2.5, -2.5, 5, 5, 0)},
	bew.Fortune:  {0x55CF6E, disc(-4, -5, 4) + disc(4, -5, 4) + disc(-4, 2, 4) + disc(4, 2, 4), "M0 0Q0 7 2 9", ""},
	bew.Ancient:  {0xCFC48F, "M-6 -8H6Q6 -2 1 0Q6 2 6 8H-6Q-6 2 -1 0Q-6 -2 -6 -8Z", "M-7 -8H7M-7 8H7", "M0 3L3 6.5H-3Z"},
	bew.Ember:    {0xFF7A3D, "M0 9C-9 9 -9 0 -5 -4L-3 -1Q-3 -7 2 -10Q2 -5 6 -1C9 3 7 9 0 9Z", "", "M0 1Q5 7 0 7.5Q-5 7 0 1Z"},
	bew.Tsunami:  {0x45B8F5, "M-9 7C-9 -8 4 -12 8 -3C2 -6 -2 2 9 4V7Z", "", ""},
}

// TypeColor is light enough for dark words on it, and to show on black.
func TypeColor(t bew.Type) draw.Color { return marks[t].color }

// Type is a type's round mark.
func Type(t bew.Type) *sketch.Drawing {
	return sketch.New(30, 30, func(p pen) { badge(p.At(15, 15, 1), t) })
}

func badge(p pen, t bew.Type) {
	mark := marks[t]
	p.Inked(ink, 2).Part(disc(0, 0, 14), mark.color)
	p.Fill(mark.solid, ink)
	if mark.lines != "" {
		p.Line(mark.lines, 2.6, ink)
	}
	if mark.hole != "" {
		p.Fill(mark.hole, mark.color)
	}
}
