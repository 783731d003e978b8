package upload_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/upload"
)

var (
	red  = color.RGBA{R: 255, A: 255}
	blue = color.RGBA{B: 255, A: 255}
)

// flag is blue, with a red top left quarter.
func flag(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, width/2, height/2), image.NewUniform(red), image.Point{}, draw.Src)
	return picture
}

func asPNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func asJPEG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := jpeg.Encode(&out, picture, nil); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func animation(t testing.TB, width, height, frames int) []byte {
	t.Helper()
	frame := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{red, blue})
	var out bytes.Buffer
	err := gif.EncodeAll(&out,
		&gif.GIF{Image: slices.Repeat([]*image.Paletted{frame}, frames), Delay: slices.Repeat([]int{7}, frames)})
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// withExif adds an orientation, and a note of where the photograph was taken.
func withExif(photo []byte, order binary.AppendByteOrder, orientation uint16) []byte {
	exif := []byte("Exif\x00\x00MM")
	if order == binary.LittleEndian {
		exif = []byte("Exif\x00\x00II")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint32(exif, 1), orientation)
	exif = append(exif, "\x00\x00\x00\x00\x00\x00my home address"...)
	return slices.Concat(photo[:2], binary.BigEndian.AppendUint16([]byte{0xFF, 0xE1}, uint16(len(exif)+2)), exif, photo[2:])
}

func clean(t *testing.T, data []byte) (upload.Picture, image.Image) {
	t.Helper()
	picture, err := upload.Clean(data)
	if err != nil {
		t.Fatal(err)
	}
	decoded, format, err := image.Decode(bytes.NewReader(picture.Data))
	if err != nil || "image/"+format != picture.MediaType || decoded.Bounds().Size() != image.Pt(picture.Width, picture.Height) {
		t.Fatalf("the data is not a %d×%d %s: %v", picture.Width, picture.Height, picture.MediaType, err)
	}
	thumbnail, format, err := image.DecodeConfig(bytes.NewReader(picture.Thumbnail))
	if err != nil || "image/"+format != picture.ThumbnailType || max(thumbnail.Width, thumbnail.Height) > upload.MaxThumbnailSide {
		t.Fatalf("the thumbnail is a %d×%d %s: %v", thumbnail.Width, thumbnail.Height, format, err)
	}
	return picture, decoded
}

func isRed(c color.Color) bool {
	r, _, b, _ := c.RGBA()
	return r > 0xC000 && b < 0x4000
}

func TestFormatsAndSizes(t *testing.T) {
	for name, c := range map[string]struct {
		data                     []byte
		mediaType, thumbnailType string
		width, height            int
	}{
		"photograph":     {asJPEG(t, flag(40, 30)), "image/jpeg", "image/jpeg", 40, 30},
		"screenshot":     {asPNG(t, flag(900, 30)), "image/png", "image/jpeg", 900, 30},
		"transparent":    {asPNG(t, image.NewNRGBA(image.Rect(0, 0, 8, 8))), "image/png", "image/png", 8, 8},
		"wide":           {asJPEG(t, flag(4000, 100)), "image/jpeg", "image/jpeg", 2560, 64},
		"a thread":       {asPNG(t, flag(1, 9000)), "image/png", "image/jpeg", 1, 2560},
		"still GIF":      {animation(t, 20, 10, 1), "image/png", "image/jpeg", 20, 10},
		"wide animation": {animation(t, 3000, 30, 2), "image/gif", "image/jpeg", 2560, 26},
		"full animation": {animation(t, 2, 2, upload.MaxFrames), "image/gif", "image/jpeg", 2, 2},
		"long animation": {animation(t, 2, 2, upload.MaxFrames+1), "image/png", "image/jpeg", 2, 2},
		"huge animation": {animation(t, 500, 500, 161), "image/png", "image/jpeg", 500, 500},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := clean(t, c.data)
			if got.MediaType != c.mediaType || got.ThumbnailType != c.thumbnailType ||
				got.Width != c.width || got.Height != c.height {
				t.Errorf("got a %d×%d %s with a thumbnail in %s", got.Width, got.Height, got.MediaType, got.ThumbnailType)
			}
		})
	}
}

func TestShrinkingKeepsColours(t *testing.T) {
	_, got := clean(t, asPNG(t, flag(3333, 77)))
	if left, right := got.At(0, 0), got.At(2559, 58); left != red || right != blue {
		t.Errorf("the corners are %v and %v", left, right)
	}
}

func TestAnimationKeepsItsFrames(t *testing.T) {
	picture, _ := clean(t, animation(t, 20, 10, 3))
	got, err := gif.DecodeAll(bytes.NewReader(picture.Data))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Delay, []int{7, 7, 7}) {
		t.Errorf("the delays are %v", got.Delay)
	}
}

func TestPhotographsAreTurnedUprightAndLoseTheirNotes(t *testing.T) {
	redCorner := map[uint16]image.Point{
		1: {0, 0}, 2: {63, 0}, 3: {63, 31}, 4: {0, 31},
		5: {0, 0}, 6: {31, 0}, 7: {31, 63}, 8: {0, 63}, 99: {0, 0},
	}
	for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
		for orientation, corner := range redCorner {
			picture, got := clean(t, withExif(asJPEG(t, flag(64, 32)), order, orientation))
			if sideways := orientation >= 5 && orientation <= 8; !isRed(got.At(corner.X, corner.Y)) ||
				sideways != (picture.Width == 32) {
				t.Errorf("orientation %d, %v: not upright", orientation, order)
			}
			if bytes.Contains(picture.Data, []byte("address")) {
				t.Error("the note survived")
			}
		}
	}
}

func TestDamagedNotesMeanUpright(t *testing.T) {
	const header = "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08"
	photo := asJPEG(t, flag(64, 32))
	for name, exif := range map[string]string{
		"directories in a circle":   header + "\x00\x00\x00\x00\x00\x0e" + "\x00\x00\x00\x00\x00\x08",
		"a directory inside itself": header + "\x00\x01\x87\x69\x00\x04\x00\x00\x00\x01\x00\x00\x00\x08",
		"a count that overflows":    header + "\x00\x01\x01\x12\x00\x04\x40\x00\x00\x01\x00\x00\x00\x06",
		"cut short":                 header + "\x00\x09\x01",
	} {
		segment := binary.BigEndian.AppendUint16([]byte{0xFF, 0xE1}, uint16(len(exif)+2))
		if picture, _ := clean(t, slices.Concat(photo[:2], segment, []byte(exif), photo[2:])); picture.Width != 64 {
			t.Errorf("%s: the picture was turned", name)
		}
	}
}

func TestRefusals(t *testing.T) {
	half := func(data []byte) []byte { return data[:len(data)/2] }
	for name, c := range map[string]struct {
		data       []byte
		code, says string
	}{
		"empty":          {nil, "picture_invalid", "PNG"},
		"SVG":            {[]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), "picture_invalid", "PNG"},
		"half a PNG":     {half(asPNG(t, flag(300, 300))), "picture_invalid", "PNG"},
		"half a JPEG":    {half(asJPEG(t, flag(300, 300))), "picture_invalid", "PNG"},
		"half a GIF":     {half(animation(t, 300, 300, 5)), "picture_invalid", "PNG"},
		"no pixels":      {[]byte("GIF89a\x00\x00\x00\x00\x00\x00\x00"), "picture_invalid", "PNG"},
		"too many bytes": {make([]byte, upload.MaxBytes+1), "picture_too_large", "10 MB"},
		"a huge header":  {[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), "picture_too_many_pixels", "40 megapixels"},
	} {
		if _, err := upload.Clean(c.data); apperr.Code(err) != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add(asPNG(f, flag(4, 4)))
	f.Add(withExif(asJPEG(f, flag(4, 4)), binary.BigEndian, 6))
	f.Add(animation(f, 4, 4, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := upload.Clean(data); err != nil && apperr.Code(err) == "" {
			t.Errorf("neither cleaned nor refused: %v", err)
		}
	})
}

func BenchmarkPhotograph(b *testing.B) {
	photo := withExif(asJPEG(b, flag(4032, 3024)), binary.BigEndian, 6)
	for b.Loop() {
		if _, err := upload.Clean(photo); err != nil {
			b.Fatal(err)
		}
	}
}
