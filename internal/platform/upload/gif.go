package upload

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/gif"
)

func decodeGIF(data []byte) (source, error) {
	frames, pixels := countFrames(data)
	if frames > 1 && frames <= MaxFrames && pixels <= MaxPixels {
		animation, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil {
			return source{}, err
		}
		return source{still: onScreen(animation.Image[0], animation.Config), animation: animation}, nil
	}
	screen, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, err
	}
	first, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return source{}, err
	}
	return source{still: onScreen(first, screen), crisp: true}, nil
}

// onScreen places a frame, which may cover only a part of the picture.
func onScreen(frame image.Image, screen image.Config) image.Image {
	bounds := image.Rect(0, 0, screen.Width, screen.Height)
	if frame.Bounds() == bounds {
		return frame
	}
	whole := image.NewRGBA(bounds)
	draw.Draw(whole, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return whole
}

// countFrames walks a GIF's blocks without expanding them. It stops at
// anything it does not know, which is for the decoder to refuse.
func countFrames(data []byte) (frames int, pixels int64) {
	const (
		headerSize, headerFlags = 13, 10
		frameSize, frameFlags   = 10, 9
		extension, frame        = 0x21, 0x2C
	)
	at := headerSize + paletteSize(data[headerFlags])
	for at+frameSize <= len(data) {
		switch block := data[at:]; block[0] {
		case extension:
			at += 2
		case frame:
			frames++
			pixels += int64(binary.LittleEndian.Uint16(block[5:])) * int64(binary.LittleEndian.Uint16(block[7:]))
			at += frameSize + paletteSize(block[frameFlags]) + 1
		default:
			return frames, pixels
		}
		// Either is followed by counted chunks, up to an empty one.
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		at++
	}
	return frames, pixels
}

func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

func encodeAnimation(animation *gif.GIF, size image.Point) ([]byte, error) {
	if screen := image.Pt(animation.Config.Width, animation.Config.Height); screen != size {
		for i, frame := range animation.Image {
			animation.Image[i] = shrinkFrame(frame, screen, size)
		}
		animation.Config.Width, animation.Config.Height = size.X, size.Y
	}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, animation)
	return out.Bytes(), err
}

// shrinkFrame picks pixels rather than blending them, so that the palette and
// what shows through from earlier frames stay right.
func shrinkFrame(frame *image.Paletted, from, to image.Point) *image.Paletted {
	bounds := image.Rect(
		frame.Rect.Min.X*to.X/from.X, frame.Rect.Min.Y*to.Y/from.Y,
		(frame.Rect.Max.X*to.X+from.X-1)/from.X, (frame.Rect.Max.Y*to.Y+from.Y-1)/from.Y,
	)
	small := image.NewPaletted(bounds, frame.Palette)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			index := frame.ColorIndexAt(max(x*from.X/to.X, frame.Rect.Min.X), max(y*from.Y/to.Y, frame.Rect.Min.Y))
			small.SetColorIndex(x, y, index)
		}
	}
	return small
}
