// Package sketch holds drawings as lists of flat shapes, which it writes as SVG
// or paints as pixels, so that a page and a picture show the same thing.
package sketch

import (
	"fmt"
	"math"

	"github.com/placar/placar/internal/platform/draw"
)

// A Drawing is shapes from back to front, in a box of its own units whose y
// grows downwards.
type Drawing struct {
	Width, Height float64
	shapes        []shape
}

type shape struct {
	path    Path
	filled  bool
	fill    draw.Color
	width   float64 // of the stroke, if there is one
	stroke  draw.Color
	opacity float64
	place   matrix
}

// A matrix is an affine transform, in the order that SVG writes one.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func (m matrix) apply(p point) point {
	return point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}
}

// times is the transform that applies n, then m.
func (m matrix) times(n matrix) matrix {
	origin := m.apply(point{n[4], n[5]})
	return matrix{m[0]*n[0] + m[2]*n[1], m[1]*n[0] + m[3]*n[1], m[0]*n[2] + m[2]*n[3], m[1]*n[2] + m[3]*n[3], origin.x, origin.y}
}

func (m matrix) scale() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

// A Pen adds shapes to a drawing. Methods that return a Pen leave this one as it is.
type Pen struct {
	drawing *Drawing
	place   matrix
	opacity float64
	ink     draw.Color
	weight  float64
}

// New makes a drawing of what the artist draws.
func New(width, height float64, artist func(Pen)) *Drawing {
	d := &Drawing{Width: width, Height: height}
	artist(Pen{drawing: d, place: identity, opacity: 1})
	return d
}

// At moves the origin, and scales around it.
func (p Pen) At(x, y, scale float64) Pen { return p.through(matrix{scale, 0, 0, scale, x, y}) }

// Flipped swaps left and right.
func (p Pen) Flipped() Pen { return p.through(matrix{-1, 0, 0, 1, 0, 0}) }

// Turned rotates clockwise around the origin.
func (p Pen) Turned(degrees float64) Pen {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return p.through(matrix{cos, sin, -sin, cos, 0, 0})
}

func (p Pen) through(m matrix) Pen {
	p.place = p.place.times(m)
	return p
}

// Sides is the pen and its mirror image, for drawing things that come in pairs.
func (p Pen) Sides() [2]Pen { return [2]Pen{p, p.Flipped()} }

// Faint lets what is behind show through.
func (p Pen) Faint(opacity float64) Pen {
	p.opacity *= opacity
	return p
}

// Inked sets the outline of Part and Limb.
func (p Pen) Inked(ink draw.Color, weight float64) Pen {
	p.ink, p.weight = ink, weight
	return p
}

// Ink is the colour of outlines.
func (p Pen) Ink() draw.Color { return p.ink }

func (p Pen) add(s shape) {
	s.place, s.opacity = p.place, p.opacity
	p.drawing.shapes = append(p.drawing.shapes, s)
}

// Fill paints the inside of a path.
func (p Pen) Fill(path Path, fill draw.Color) { p.add(shape{path: path, filled: true, fill: fill}) }

// Line strokes a path, with round ends and corners.
func (p Pen) Line(path Path, width float64, stroke draw.Color) {
	p.add(shape{path: path, width: width, stroke: stroke})
}

// Trace strokes a path as an outline is.
func (p Pen) Trace(path Path) { p.Line(path, p.weight, p.ink) }

// Part is Fill with an outline.
func (p Pen) Part(path Path, fill draw.Color) {
	p.add(shape{path: path, filled: true, fill: fill, width: p.weight, stroke: p.ink})
}

// Limb is Line with an outline.
func (p Pen) Limb(path Path, width float64, fill draw.Color) {
	p.Line(path, width+2*p.weight, p.ink)
	p.Line(path, width, fill)
}

// Elements is the drawing's SVG, without the element around it. It has only
// presentation attributes and no ids, so any number can share a page.
func (d *Drawing) Elements() string {
	svg := []byte(`<g fill="none" stroke-linecap="round" stroke-linejoin="round"><g>`)
	place := identity
	for _, s := range d.shapes {
		if s.place != place {
			place = s.place
			svg = fmt.Appendf(svg, `</g><g transform="matrix(%.3g %.3g %.3g %.3g %.4g %.4g)">`,
				place[0], place[1], place[2], place[3], place[4], place[5])
		}
		svg = fmt.Appendf(svg, `<path d="%s"`, s.path)
		if s.filled {
			svg = fmt.Appendf(svg, ` fill="#%06x"`, uint32(s.fill))
		}
		if s.width > 0 {
			svg = fmt.Appendf(svg, ` stroke="#%06x" stroke-width="%.3g"`, uint32(s.stroke), s.width)
		}
		if s.opacity < 1 {
			svg = fmt.Appendf(svg, ` opacity="%.2g"`, s.opacity)
		}
		svg = append(svg, "/>"...)
	}
	return string(append(svg, "</g></g>"...))
}

// ViewBox is the attribute of that name for Elements.
func (d *Drawing) ViewBox() string { return fmt.Sprintf("0 0 %g %g", d.Width, d.Height) }
