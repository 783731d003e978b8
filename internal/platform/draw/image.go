package draw

import (
	"image"
	"image/color"
	"image/draw"
)

// RGBA makes a Color a color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	p := c.pixel()
	return color.RGBA{p[0], p[1], p[2], 0xFF}.RGBA()
}

// Paint is Canvas.Text for a picture that may be transparent.
func (l Line) Paint(picture *image.RGBA, start image.Point, ink Color) {
	overhang := l.size / 8
	clip := image.Rect(-overhang, -l.size*9/8, l.Width+overhang, l.size/2).Add(start)
	for _, glyph := range l.glyphs {
		origin := start.Add(glyph.origin)
		area := glyph.sprite.Bounds().Add(origin).Intersect(clip)
		if mask, ok := glyph.sprite.(*image.Alpha); ok {
			draw.DrawMask(picture, area, image.NewUniform(ink), image.Point{}, mask, area.Min.Sub(origin), draw.Over)
		} else {
			draw.Draw(picture, area, glyph.sprite, area.Min.Sub(origin), draw.Over)
		}
	}
}
