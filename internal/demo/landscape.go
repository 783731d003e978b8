package demo

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
)

// The size of a painting, and where its lake begins.
const (
	width, height = 640, 440
	shore         = 320
	ridges        = 5
)

// A landscape is a palette, and the mood of the hills that are painted with it.
type landscape struct {
	zenith, horizon, sun, land tint
	// rough is how jagged the ridges are, from 0 for dunes to 1 for peaks.
	rough       float64
	stars, lake bool
}

var (
	sunset = landscape{
		zenith: rgb(0x3b1c5a), horizon: rgb(0xff9a56), sun: rgb(0xfff1c1), land: rgb(0x24102f), rough: 0.7, lake: true,
	}
	moonlight = landscape{
		zenith: rgb(0x060b26), horizon: rgb(0x3f6fa8), sun: rgb(0xf2f6ff), land: rgb(0x040818), rough: 0.9, stars: true, lake: true,
	}
	dawn  = landscape{zenith: rgb(0x7d9bd6), horizon: rgb(0xffd3c4), sun: rgb(0xfffaf0), land: rgb(0x3d3a6b), rough: 0.5}
	pines = landscape{zenith: rgb(0x5fb4c9), horizon: rgb(0xeaf6d5), sun: rgb(0xffffff), land: rgb(0x0c3b32), rough: 0.6}
	ember = landscape{
		zenith: rgb(0x1a0208), horizon: rgb(0xe8552d), sun: rgb(0xffd9a0), land: rgb(0x260104), rough: 0.8, stars: true,
	}
	frost = landscape{
		zenith: rgb(0x4a86c5), horizon: rgb(0xf0f8ff), sun: rgb(0xfffbe8), land: rgb(0x24466e), rough: 1, lake: true,
	}
	dunes = landscape{zenith: rgb(0x2f9fd8), horizon: rgb(0xffe9b8), sun: rgb(0xffffff), land: rgb(0xb5561c), rough: 0}
)

// A tint is red, green and blue, each from 0 to 255.
type tint [3]float32

func rgb(hex int) tint {
	return tint{float32(hex >> 16), float32(hex >> 8 & 0xff), float32(hex & 0xff)}
}

func (t tint) mix(other tint, share float64) tint {
	switch part := float32(share); {
	case part <= 0:
		return t
	case part >= 1:
		return other
	default:
		return tint{t[0] + (other[0]-t[0])*part, t[1] + (other[1]-t[1])*part, t[2] + (other[2]-t[2])*part}
	}
}

// A painting is rows of tints, from the top.
type painting [height][width]tint

// paint makes a JPEG of ridges that fade into the haze.
func (l landscape) paint(random *rand.Rand) ([]byte, error) {
	p := new(painting)
	l.paintSky(p, random)
	for ridge := range ridges {
		l.paintRidge(p, random, float64(ridge+1)/ridges)
	}
	if l.lake {
		l.paintLake(p)
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range p {
		for x, t := range &p[y] {
			picture.SetRGBA(x, y, color.RGBA{uint8(t[0]), uint8(t[1]), uint8(t[2]), 0xff})
		}
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95})
	return file.Bytes(), err
}

func (l landscape) paintSky(p *painting, random *rand.Rand) {
	sunX, sunY, radius := width*(0.2+0.6*random.Float64()), 85+40*random.Float64(), 24+14*random.Float64()
	for y := range p {
		sky := l.zenith.mix(l.horizon, float64(y)/240)
		for x := range &p[y] {
			dx, dy := float64(x)-sunX, float64(y)-sunY
			distance := math.Sqrt(dx*dx + dy*dy)
			glow := radius / (radius + distance)
			p[y][x] = sky.mix(l.sun, 1.6*glow*glow).mix(l.sun, radius-distance)
		}
	}
	for i := 0; l.stars && i < 160; i++ {
		star := &p[random.IntN(170)][random.IntN(width)]
		*star = star.mix(l.sun, random.Float64())
	}
}

// paintRidge adds a ridge: a sum of ever finer waves. Near runs up to 1.
func (l landscape) paintRidge(p *painting, random *rand.Rand, near float64) {
	base := 150 + 230*near
	if l.lake {
		base = 165 + 135*near
	}
	var phases [6]float64
	for i := range phases {
		phases[i] = 2 * math.Pi * random.Float64()
	}
	ink := l.horizon.mix(l.zenith, 0.3).mix(l.land, near)
	for x := range width {
		crest, size, pace := base, 34-14*near, 0.009
		for _, phase := range phases {
			crest += size * math.Sin(pace*float64(x)+phase)
			size, pace = size*(0.22+0.26*l.rough), pace*2.13
		}
		for y := max(0, int(crest)); y < height; y++ {
			depth := float64(y+1) - crest
			p[y][x] = p[y][x].mix(ink.mix(l.horizon, depth/260*(1-near)), depth)
		}
	}
}

// paintLake mirrors what is above the shore, with ripples.
func (l landscape) paintLake(p *painting) {
	for y := shore; y < height; y++ {
		depth := float64(y - shore)
		ripple := int(math.Round(math.Sin(depth*0.9) * depth / 22))
		for x := range &p[y] {
			p[y][x] = p[shore-1-2*(y-shore)][min(max(x+ripple, 0), width-1)].mix(l.zenith, 0.25+depth/500)
		}
	}
}
