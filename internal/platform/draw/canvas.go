// Package draw puts shapes and text of any script into PNG pictures.
package draw

import (
	"bytes"
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// A Canvas is an opaque picture being drawn, by one goroutine. Whatever falls
// outside it is clipped. The zero value is ready for Reset.
type Canvas struct {
	image    image.RGBA
	encoding encoderMemory
}

// Reset starts a picture of one colour, in the memory of the one before.
func (c *Canvas) Reset(width, height int, background Color) {
	fill := background.pixel()
	row := bytes.Repeat(fill[:], width)
	pixels := slices.Grow(c.image.Pix[:0], height*len(row))
	for range height {
		pixels = append(pixels, row...)
	}
	c.image = image.RGBA{Pix: pixels, Stride: len(row), Rect: image.Rect(0, 0, width, height)}
}

func (c *Canvas) from(x, y int) []byte { return c.image.Pix[c.image.PixOffset(x, y):] }

func (c *Canvas) at(x, y int) *pixel { return (*pixel)(c.from(x, y)) }

// Box fills a rectangle whose corners are rounded by radius.
func (c *Canvas) Box(box image.Rectangle, radius int, fill Color) {
	c.Gradient(box, radius, fill, fill)
}

// Disc fills a circle.
func (c *Canvas) Disc(centre image.Point, radius int, fill Color) {
	c.Box(image.Rect(-radius, -radius, radius, radius).Add(centre), radius, fill)
}

// Gradient fills a rounded rectangle with colours that change from left to right.
func (c *Canvas) Gradient(box image.Rectangle, radius int, left, right Color) {
	visible := box.Intersect(c.image.Rect)
	radius = min(radius, box.Dx()/2, box.Dy()/2)
	strip := make([]byte, 0, box.Dx()*bytesPerPixel)
	for x := range box.Dx() {
		shade := left.pixel()
		shade.cover(right.pixel(), uint8(0xFF*x/box.Dx()))
		strip = append(strip, shade[:]...)
	}
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		start, end := visible.Min.X, visible.Max.X
		if fromEdge := min(y-box.Min.Y, box.Max.Y-1-y); fromEdge < radius {
			soften := func(x int) {
				opacity := cornerOpacity(radius, min(x-box.Min.X, box.Max.X-1-x), fromEdge)
				c.at(x, y).cover(pixel(strip[(x-box.Min.X)*bytesPerPixel:]), opacity)
			}
			for ; start < end && start < box.Min.X+radius; start++ {
				soften(start)
			}
			for ; start < end && end > box.Max.X-radius; end-- {
				soften(end - 1)
			}
		}
		copy(c.from(start, y), strip[(start-box.Min.X)*bytesPerPixel:(end-box.Min.X)*bytesPerPixel])
	}
}

// cornerOpacity is how much of a pixel, counted from the corner of a
// rectangle, is inside the rounding.
func cornerOpacity(radius, x, y int) uint8 {
	across, down := float64(radius-x)-0.5, float64(radius-y)-0.5
	distance := math.Sqrt(across*across + down*down)
	return uint8(0xFF * min(max(float64(radius)+0.5-distance, 0), 1))
}

// Polygon fills the shape with these corners, which are relative to origin.
func (c *Canvas) Polygon(origin image.Point, fill Color, corners ...image.Point) {
	if len(corners) == 0 {
		return
	}
	var bounds image.Rectangle
	for _, corner := range corners {
		bounds = bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
	}
	outline := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	last := corners[len(corners)-1].Sub(bounds.Min)
	outline.MoveTo(float32(last.X), float32(last.Y))
	for _, corner := range corners {
		outline.LineTo(float32(corner.X-bounds.Min.X), float32(corner.Y-bounds.Min.Y))
	}
	c.fillMask(rasterize(outline, bounds), origin, c.image.Rect, fill)
}

// Text draws a line from its left end on the baseline. Nothing is drawn far
// outside the line's own box, however its marks are piled.
func (c *Canvas) Text(line Line, start image.Point, ink Color) {
	overhang := line.size / 8
	clip := image.Rect(-overhang, -line.size*9/8, line.Width+overhang, line.size/2).Add(start).Intersect(c.image.Rect)
	for _, glyph := range line.glyphs {
		origin := start.Add(glyph.origin)
		switch sprite := glyph.sprite.(type) {
		case *image.Alpha:
			c.fillMask(sprite, origin, clip, ink)
		case *image.NRGBA:
			c.stamp(sprite, origin, clip)
		}
	}
}

func (c *Canvas) fillMask(mask *image.Alpha, origin image.Point, clip image.Rectangle, fill Color) {
	area, ink := mask.Rect.Add(origin).Intersect(clip), fill.pixel()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.from(area.Min.X, y)
		for i, opacity := range mask.Pix[mask.PixOffset(area.Min.X-origin.X, y-origin.Y):][:area.Dx()] {
			if opacity != 0 {
				(*pixel)(row[i*bytesPerPixel:]).cover(ink, opacity)
			}
		}
	}
}

func (c *Canvas) stamp(sprite *image.NRGBA, origin image.Point, clip image.Rectangle) {
	area := sprite.Rect.Add(origin).Intersect(clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			over := sprite.NRGBAAt(x-origin.X, y-origin.Y)
			c.at(x, y).cover(pixel{over.R, over.G, over.B, 0xFF}, over.A)
		}
	}
}

func rasterize(outline *vector.Rasterizer, bounds image.Rectangle) *image.Alpha {
	mask := image.NewAlpha(outline.Bounds())
	outline.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}
