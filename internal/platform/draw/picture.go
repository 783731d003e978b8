package draw

import (
	"image"

	xdraw "golang.org/x/image/draw"
)

// Picture draws an image into the middle of a box, as large as fits.
func (c *Canvas) Picture(box image.Rectangle, picture image.Image) {
	size := picture.Bounds().Size()
	size = size.Mul(min(box.Dx(), box.Dy())).Div(max(1, size.X, size.Y))
	scaled := image.NewNRGBA(image.Rectangle{Max: size}.Add(box.Min).Add(box.Size().Sub(size).Div(2)))
	xdraw.CatmullRom.Scale(scaled, scaled.Rect, picture, picture.Bounds(), xdraw.Src, nil)
	visible := scaled.Rect.Intersect(c.image.Rect)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			p := scaled.NRGBAAt(x, y)
			c.at(x, y).cover(pixel{p.R, p.G, p.B, 0xFF}, p.A)
		}
	}
}
