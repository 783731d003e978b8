package battlegif

import (
	"image/color"

	"github.com/placar/placar/internal/platform/draw"
)

// A palette grows as colours are asked for. The art is flat, so the colours of
// areas get entries of their own, and soft edges mostly make do with those.
type palette struct {
	colors  []color.RGBA // after the one that is unchanged
	areas   map[color.RGBA]uint8
	nearest [1 << 15]uint8
	halfway [256][256]uint8
	edges   int // entries given to edges
}

const (
	// unchanged is the transparent entry, which shows the frame before.
	unchanged = 0

	maxColors = 256
	maxEdges  = 50
	// How far a colour must be from every entry to earn its own, squared.
	areaTolerance = 40
	edgeTolerance = 1600
)

func newPalette() *palette {
	return &palette{colors: make([]color.RGBA, 1, maxColors), areas: map[color.RGBA]uint8{}}
}

func (p *palette) closest(c color.RGBA) (index uint8, distance int) {
	distance = 1 << 30
	for i, entry := range p.colors[1:] {
		r, g, b := int(c.R)-int(entry.R), int(c.G)-int(entry.G), int(c.B)-int(entry.B)
		if d := r*r + g*g + b*b; d < distance {
			index, distance = uint8(i+1), d
		}
	}
	return index, distance
}

func (p *palette) find(c color.RGBA, tolerance int) (index uint8, added bool) {
	index, distance := p.closest(c)
	if distance <= tolerance || len(p.colors) == maxColors {
		return index, false
	}
	p.colors = append(p.colors, c)
	return uint8(len(p.colors) - 1), true
}

func (p *palette) area(c color.RGBA) uint8 {
	index, known := p.areas[c]
	if !known {
		index, _ = p.find(c, areaTolerance)
		p.areas[c] = index
	}
	return index
}

func (p *palette) flat(c draw.Color) uint8 {
	return p.area(color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xFF})
}

func (p *palette) edge(c color.RGBA) uint8 {
	index := &p.nearest[int(c.R>>3)<<10|int(c.G>>3)<<5|int(c.B>>3)]
	if *index != unchanged {
		return *index
	}
	if p.edges == maxEdges {
		*index, _ = p.closest(c)
		return *index
	}
	found, added := p.find(c, edgeTolerance)
	if *index = found; added {
		p.edges++
	}
	return found
}

func (p *palette) mix(a, b uint8) uint8 {
	index := &p.halfway[a][b]
	if *index == unchanged {
		*index = p.edge(p.average(a, b))
	}
	return *index
}

// reserveMix makes a mix exact, for one that will cover an area.
func (p *palette) reserveMix(a, b uint8) { p.halfway[a][b] = p.area(p.average(a, b)) }

func (p *palette) average(a, b uint8) color.RGBA {
	x, y := p.colors[a], p.colors[b]
	return color.RGBA{x.R/2 + y.R/2, x.G/2 + y.G/2, x.B/2 + y.B/2, 0xFF}
}
