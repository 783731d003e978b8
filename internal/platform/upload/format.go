package upload

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

// A source is a decoded upload.
type source struct {
	still       image.Image // of an animation, the first frame
	animation   *gif.GIF
	orientation orientation
	crisp       bool // likely a screenshot or a drawing, which JPEG would smear
}

type format struct {
	readHeader func(io.Reader) (image.Config, error)
	decode     func(data []byte) (source, error)
}

// identify reads only the header. It names its formats because image.Decode
// would take any that some other package has registered.
func identify(data []byte) (found format, size image.Point, ok bool) {
	for _, f := range []format{
		{png.DecodeConfig, decodePNG},
		{jpeg.DecodeConfig, decodeJPEG},
		{webp.DecodeConfig, decodeWebP},
		{gif.DecodeConfig, decodeGIF},
	} {
		if header, err := f.readHeader(bytes.NewReader(data)); err == nil {
			return f, image.Pt(header.Width, header.Height), header.Width > 0 && header.Height > 0
		}
	}
	return format{}, image.Point{}, false
}

func decodePNG(data []byte) (source, error) {
	still, err := png.Decode(bytes.NewReader(data))
	return source{still: still, crisp: true}, err
}

func decodeJPEG(data []byte) (source, error) {
	still, err := jpeg.Decode(bytes.NewReader(data))
	return source{still: still, orientation: readOrientation(data)}, err
}

func decodeWebP(data []byte) (source, error) {
	still, err := webp.Decode(bytes.NewReader(data))
	switch lossy := still.(type) {
	case *image.YCbCr:
		widenRange(lossy)
	case *image.NYCbCrA:
		widenRange(&lossy.YCbCr)
	}
	return source{still: still}, err
}

// widenRange keeps a lossy WebP from looking washed out: its black is 16 and
// its white 235, but image.YCbCr reads them as 0 and 255.
func widenRange(picture *image.YCbCr) {
	stretch := func(plane []uint8, from, to, span int) {
		for i, value := range plane {
			plane[i] = uint8(min(max((int(value)-from)*255/span+to, 0), 255))
		}
	}
	stretch(picture.Y, 16, 0, 219)
	stretch(picture.Cb, 128, 128, 224)
	stretch(picture.Cr, 128, 128, 224)
}
