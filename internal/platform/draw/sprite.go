package draw

import (
	"bytes"
	"image"
	"image/png"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

const (
	maxSpriteBytes = 4 << 20
	spriteOverhead = 128
)

type spriteKey struct {
	face  *font.Face
	glyph font.GID
	size  int
}

// A spriteCache keeps drawn glyphs: an *image.Alpha for a letter, an
// *image.NRGBA for an emoji, with the origin on the baseline. When full it
// starts afresh.
type spriteCache struct {
	sprites map[spriteKey]image.Image
	bytes   int
}

func (c *spriteCache) get(key spriteKey) image.Image {
	if sprite, ok := c.sprites[key]; ok {
		return sprite
	}
	if c.sprites == nil || c.bytes > maxSpriteBytes {
		*c = spriteCache{sprites: map[spriteKey]image.Image{}}
	}
	if emoji := key.scaleBitmap(); emoji != nil {
		c.sprites[key] = emoji
		c.bytes += len(emoji.Pix) + spriteOverhead
	} else {
		mask := key.fillOutline()
		c.sprites[key] = mask
		c.bytes += len(mask.Pix) + spriteOverhead
	}
	return c.sprites[key]
}

func (k spriteKey) scale() float32 { return float32(k.size) / float32(k.face.Upem()) }

func (k spriteKey) bounds(margin int) image.Rectangle {
	extents, _ := k.face.GlyphExtents(k.glyph)
	pixels := func(units float32) int { return int(units * k.scale()) }
	return image.Rect(
		pixels(extents.XBearing), -pixels(extents.YBearing),
		pixels(extents.XBearing+extents.Width), -pixels(extents.YBearing+extents.Height),
	).Inset(-margin)
}

func (k spriteKey) scaleBitmap() *image.NRGBA {
	bitmap, ok := k.face.GlyphDataBitmap(k.glyph)
	if !ok || bitmap.Format != font.PNG {
		return nil
	}
	large, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil {
		return nil
	}
	small := image.NewNRGBA(k.bounds(0))
	draw.BiLinear.Scale(small, small.Rect, large, large.Bounds(), draw.Src, nil)
	return small
}

func (k spriteKey) fillOutline() *image.Alpha {
	outline, _ := k.face.GlyphDataOutline(k.glyph)
	if len(outline.Segments) == 0 {
		return &image.Alpha{}
	}
	bounds, scale := k.bounds(1), k.scale()
	left, top := float32(bounds.Min.X), float32(bounds.Min.Y)
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i], y[i] = point.X*scale-left, -point.Y*scale-top
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
	return rasterize(pen, bounds)
}
