package draw

// A Color is opaque, and written as in CSS: 0x8C030E.
type Color uint32

const bytesPerPixel = 4

// A pixel is as in image.RGBA. On a canvas its alpha is always full.
type pixel [bytesPerPixel]uint8

func (c Color) pixel() pixel { return pixel{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xFF} }

// Mix moves a share of the way, from 0 to 1, towards another colour.
func (c Color) Mix(other Color, share float64) Color {
	mixed := c.pixel()
	mixed.cover(other.pixel(), uint8(share*0xFF))
	return Color(mixed[0])<<16 | Color(mixed[1])<<8 | Color(mixed[2])
}

func (p *pixel) cover(over pixel, opacity uint8) {
	mix := func(a, b uint8) uint8 {
		return uint8((uint32(a)*uint32(0xFF-opacity) + uint32(b)*uint32(opacity) + 0x7F) / 0xFF)
	}
	p[0], p[1], p[2] = mix(p[0], over[0]), mix(p[1], over[1]), mix(p[2], over[2])
}
