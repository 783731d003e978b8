package sketch

import (
	"image"
	"math"

	"golang.org/x/image/vector"

	"github.com/placar/placar/internal/platform/draw"
)

// Image paints the drawing that many pixels wide, on nothing.
func (d *Drawing) Image(width int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, int(math.Round(float64(width)*d.Height/d.Width))))
	d.Paint(picture, picture.Rect)
	return picture
}

// Paint draws over a picture, scaled to the width of box and clipped to it.
func (d *Drawing) Paint(picture *image.RGBA, box image.Rectangle) {
	scale := float64(box.Dx()) / d.Width
	view := matrix{scale, 0, 0, scale, float64(box.Min.X), float64(box.Min.Y)}
	var b brush
	for _, s := range d.shapes {
		place := view.times(s.place)
		runs, radius := s.path.flatten(place), s.width*place.scale()/2
		area := bounds(radius, runs...).Intersect(box).Intersect(picture.Rect)
		if area.Empty() {
			continue
		}
		if s.filled {
			b.fill(runs, area)
			b.press(picture, s.fill, s.opacity)
		}
		if radius > 0 {
			b.stroke(runs, radius, area)
			b.press(picture, s.stroke, s.opacity)
		}
	}
}

func bounds(margin float64, runs ...[]point) image.Rectangle {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, run := range runs {
		for _, p := range run {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	return image.Rect(int(low.x-margin-1), int(low.y-margin-1), int(high.x+margin+2), int(high.y+margin+2))
}

// A brush holds how much one shape covers each pixel of an area.
type brush struct {
	mask    image.Alpha
	outline vector.Rasterizer
}

func (b *brush) reset(area image.Rectangle) {
	b.mask = image.Alpha{Pix: append(b.mask.Pix[:0], make([]byte, area.Dx()*area.Dy())...), Stride: area.Dx(), Rect: area}
}

func (b *brush) fill(runs [][]point, area image.Rectangle) {
	b.reset(area)
	b.outline.Reset(area.Dx(), area.Dy())
	left, top := float64(area.Min.X), float64(area.Min.Y)
	for _, run := range runs {
		b.outline.MoveTo(float32(run[0].x-left), float32(run[0].y-top))
		for _, p := range run[1:] {
			b.outline.LineTo(float32(p.x-left), float32(p.y-top))
		}
		b.outline.ClosePath()
	}
	mask := image.Alpha{Pix: b.mask.Pix, Stride: b.mask.Stride, Rect: b.outline.Bounds()}
	b.outline.Draw(&mask, mask.Rect, image.Opaque, image.Point{})
}

// stroke covers each pixel by its distance from the nearest line, which makes
// ends and corners round with no further work.
func (b *brush) stroke(runs [][]point, radius float64, area image.Rectangle) {
	b.reset(area)
	reach := radius + 0.5
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			from := run[i-1]
			dx, dy := run[i].x-from.x, run[i].y-from.y
			perLength := 1 / max(dx*dx+dy*dy, 1e-9)
			near := bounds(radius, run[i-1:i+1]).Intersect(area)
			for y := near.Min.Y; y < near.Max.Y; y++ {
				row := b.mask.Pix[b.mask.PixOffset(near.Min.X, y):][:near.Dx()]
				for x, covered := range row {
					if covered == 0xFF {
						continue
					}
					px, py := float64(near.Min.X+x)+0.5-from.x, float64(y)+0.5-from.y
					along := unit((px*dx + py*dy) * perLength)
					px, py = px-along*dx, py-along*dy
					if squared := px*px + py*py; squared < reach*reach {
						row[x] = max(covered, uint8(0xFF*unit(reach-math.Sqrt(squared))))
					}
				}
			}
		}
	}
}

// unit clamps to 0..1, without the care for NaN that makes min and max slow.
func unit(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

func (b *brush) press(picture *image.RGBA, color draw.Color, opacity float64) {
	ink := [4]uint8{uint8(color >> 16), uint8(color >> 8), uint8(color), 0xFF}
	area, strength := b.mask.Rect, uint32(opacity*0x100)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(area.Min.X, y):]
		for x, covered := range b.mask.Pix[b.mask.PixOffset(area.Min.X, y):][:area.Dx()] {
			switch alpha := uint32(covered) * strength >> 8; alpha {
			case 0:
			case 0xFF:
				*(*[4]uint8)(row[4*x:]) = ink
			default:
				pixel := (*[4]uint8)(row[4*x:])
				for i := range pixel {
					pixel[i] = uint8((uint32(pixel[i])*(0xFF-alpha) + uint32(ink[i])*alpha + 0x7F) / 0xFF)
				}
			}
		}
	}
}
