// Package upload turns a picture that a stranger sent into one that is safe to
// keep and serve.
package upload

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/placar/placar/internal/platform/apperr"
)

// The limits on what is taken.
const (
	MaxBytes  = 10 * megabyte
	MaxPixels = 40 * megapixel
	// MaxFrames is the most that a GIF can have and stay animated.
	MaxFrames = 2000
)

// The longest sides of what is kept, in pixels.
const (
	MaxSide          = 2560
	MaxThumbnailSide = 640
)

const (
	megabyte    = 1 << 20
	megapixel   = 1_000_000
	jpegQuality = 88
)

const (
	typeJPEG = "image/jpeg"
	typePNG  = "image/png"
	typeGIF  = "image/gif"
)

// A Picture is an upload encoded afresh: only its pixels survive.
type Picture struct {
	MediaType     string
	Width, Height int
	Data          []byte
	Thumbnail     []byte // always still
	ThumbnailType string
}

// Clean takes a PNG, JPEG, WebP or GIF, turns it upright and scales it to fit
// MaxSide. A GIF with too many frames or pixels to stay animated keeps its
// first frame.
func Clean(data []byte) (Picture, error) {
	if len(data) > MaxBytes {
		return Picture{}, apperr.TooLarge("picture_too_large").Int("Megabytes", MaxBytes/megabyte)
	}
	format, size, ok := identify(data)
	if !ok {
		return Picture{}, invalid()
	}
	if int64(size.X)*int64(size.Y) > MaxPixels {
		return Picture{}, apperr.TooLarge("picture_too_many_pixels").Int("Megapixels", MaxPixels/megapixel)
	}
	decoded, err := format.decode(data)
	if err != nil {
		return Picture{}, invalid()
	}
	picture, err := encode(decoded)
	if err != nil {
		return Picture{}, fmt.Errorf("encode picture: %w", err)
	}
	return picture, nil
}

func invalid() error { return apperr.Invalid("picture_invalid") }

func encode(from source) (picture Picture, err error) {
	still := from.orientation.apply(shrink(from.still, MaxSide))
	picture.Width, picture.Height = still.Rect.Dx(), still.Rect.Dy()
	if from.animation != nil {
		picture.MediaType = typeGIF
		picture.Data, err = encodeAnimation(from.animation, still.Rect.Size())
	} else {
		picture.MediaType, picture.Data, err = encodeStill(still, from.crisp)
	}
	if err != nil {
		return picture, err
	}
	picture.ThumbnailType, picture.Thumbnail, err = encodeStill(shrink(still, MaxThumbnailSide), false)
	return picture, err
}

func encodeStill(still *image.RGBA, crisp bool) (mediaType string, data []byte, err error) {
	var out bytes.Buffer
	if crisp || !still.Opaque() {
		err = png.Encode(&out, still)
		return typePNG, out.Bytes(), err
	}
	err = jpeg.Encode(&out, still, &jpeg.Options{Quality: jpegQuality})
	return typeJPEG, out.Bytes(), err
}
