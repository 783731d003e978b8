package battlegif

import (
	"image"
	"image/color"
	"slices"
)

// A sprite is a picture in a palette's colours, kept as runs so that drawing it
// is mostly copying.
type sprite struct {
	size image.Point
	runs []run
}

type run struct {
	x, y   int
	soft   bool // half transparent
	pixels []uint8
}

func (p *palette) sprite(picture *image.RGBA) *sprite {
	s := &sprite{size: picture.Rect.Size()}
	pixels := make([]uint8, s.size.X*s.size.Y)
	for y := range s.size.Y {
		source, row := picture.Pix[y*picture.Stride:], pixels[y*s.size.X:][:s.size.X]
		at := func(x int) [4]uint8 { return [4]uint8(source[4*x:]) }
		for x := 0; x < len(row); {
			start, here := x, at(x)
			for x < len(row) && at(x) == here {
				x++
			}
			alpha := int(here[3])
			if alpha < 0x40 {
				continue
			}
			straight := func(channel uint8) uint8 { return uint8(int(channel) * 0xFF / alpha) }
			c := color.RGBA{straight(here[0]), straight(here[1]), straight(here[2]), 0xFF}
			var index uint8
			// A level edge makes a long run too, but not the same one in the next row.
			if x-start >= 3 && alpha == 0xFF &&
				(y+1 < s.size.Y && [4]uint8(source[picture.Stride+4*(start+1):]) == here || p.areas[c] != unchanged) {
				index = p.area(c)
			} else {
				index = p.edge(c)
			}
			for i := start; i < x; i++ {
				row[i] = index
			}
			s.extend(run{start, y, alpha < 0xC0, row[start:x]})
		}
	}
	return s
}

// extend adds a run, as part of the last if it carries straight on from it.
func (s *sprite) extend(next run) {
	if len(s.runs) > 0 {
		if last := &s.runs[len(s.runs)-1]; last.y == next.y && last.soft == next.soft && last.x+len(last.pixels) == next.x {
			last.pixels = last.pixels[:len(last.pixels)+len(next.pixels)]
			return
		}
	}
	s.runs = append(s.runs, next)
}

// redrawn is a copy of the sprite with each of its runs changed.
func (s *sprite) redrawn(change func(*run)) *sprite {
	other := &sprite{s.size, slices.Clone(s.runs)}
	for i := range other.runs {
		other.runs[i].pixels = slices.Clone(other.runs[i].pixels)
		change(&other.runs[i])
	}
	return other
}

func (s *sprite) flipped() *sprite {
	return s.redrawn(func(r *run) {
		r.x = s.size.X - r.x - len(r.pixels)
		slices.Reverse(r.pixels)
	})
}

func (s *sprite) silhouette(index uint8) *sprite {
	return s.redrawn(func(r *run) {
		for i := range r.pixels {
			r.pixels[i] = index
		}
	})
}

// A frame is a palette index for each pixel, row by row.
type frame [Width * Height]uint8

func (f *frame) draw(s *sprite, left, top int, p *palette) {
	for _, r := range s.runs {
		x, y := left+r.x, top+r.y
		from, to := max(x, 0), min(x+len(r.pixels), Width)
		if y < 0 || y >= Height || from >= to {
			continue
		}
		row, pixels := f[y*Width+from:y*Width+to], r.pixels[from-x:]
		if !r.soft {
			copy(row, pixels)
			continue
		}
		for i := range row {
			row[i] = p.mix(row[i], pixels[i])
		}
	}
}

func (f *frame) fill(box image.Rectangle, index uint8) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := f[y*Width+box.Min.X : y*Width+box.Max.X]
		for x := range row {
			row[x] = index
		}
	}
}
