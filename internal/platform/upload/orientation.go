package upload

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// An orientation says how to get from the stored pixels to the upright
// picture: mirror them, then swap rows for columns.
type orientation struct{ mirrorX, mirrorY, transpose bool }

// readOrientation finds how the camera was held. Damaged notes mean upright.
func readOrientation(jpeg []byte) orientation {
	value := orientationTag(jpeg)
	return orientation{
		mirrorX:   value == 2 || value == 3 || value == 7 || value == 8,
		mirrorY:   value == 3 || value == 4 || value == 6 || value == 7,
		transpose: value >= 5 && value <= 8,
	}
}

// orientationTag uses imagemeta because it limits the tags that it reads. goexif, which the
// imaging packages use, never returns from directories that point at each other.
func orientationTag(jpeg []byte) (value uint16) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(jpeg),
		ImageFormat:     imagemeta.JPEG,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return value
}

func (o orientation) apply(stored *image.RGBA) *image.RGBA {
	if o == (orientation{}) {
		return stored
	}
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	bounds := stored.Rect
	if o.transpose {
		bounds = image.Rect(0, 0, height, width)
	}
	upright := image.NewRGBA(bounds)
	for y := range height {
		for x := range width {
			toX, toY := x, y
			if o.mirrorX {
				toX = width - 1 - x
			}
			if o.mirrorY {
				toY = height - 1 - y
			}
			if o.transpose {
				toX, toY = toY, toX
			}
			upright.SetRGBA(toX, toY, stored.RGBAAt(x, y))
		}
	}
	return upright
}
