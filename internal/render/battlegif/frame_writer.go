package battlegif

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
)

// A frameWriter collects frames, keeping of each only what differs from the one before.
type frameWriter struct {
	shown frame
	gif   gif.GIF
}

// word is how many pixels are compared at once. It divides Width.
const word = 8

func (r *frameWriter) add(f *frame, hundredths int) {
	changed := r.changes(f)
	if changed.Empty() {
		r.gif.Delay[len(r.gif.Delay)-1] += hundredths
		return
	}
	patch := image.NewPaletted(changed, nil)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		row, out := y*Width+changed.Min.X, patch.Pix[(y-changed.Min.Y)*patch.Stride:]
		for x := 0; x < changed.Dx(); x += word {
			// Whole words, because a scatter of single unchanged pixels compresses worse than none.
			if now := [word]uint8(f[row+x:]); now != [word]uint8(r.shown[row+x:]) {
				copy(out[x:], now[:])
			}
		}
	}
	r.shown = *f
	r.gif.Image, r.gif.Delay = append(r.gif.Image, patch), append(r.gif.Delay, hundredths)
	r.gif.Disposal = append(r.gif.Disposal, gif.DisposalNone)
}

func (r *frameWriter) changes(f *frame) image.Rectangle {
	changed := image.Rectangle{Min: image.Pt(Width, Height)}
	for y := range Height {
		now, before := f[y*Width:][:Width], r.shown[y*Width:][:Width]
		if bytes.Equal(now, before) {
			continue
		}
		differs := func(x int) bool { return binary.NativeEndian.Uint64(now[x:]) != binary.NativeEndian.Uint64(before[x:]) }
		left, right := 0, Width
		for !differs(left) {
			left += word
		}
		for !differs(right - word) {
			right -= word
		}
		changed.Min = image.Pt(min(changed.Min.X, left), min(changed.Min.Y, y))
		changed.Max = image.Pt(max(changed.Max.X, right), y+1)
	}
	return changed
}

func (r *frameWriter) encode(colors []color.RGBA) ([]byte, error) {
	shared := make(color.Palette, maxColors)
	for i := range shared {
		shared[i] = colors[min(i, len(colors)-1)]
	}
	for _, patch := range r.gif.Image {
		patch.Palette = shared
	}
	r.gif.Config = image.Config{ColorModel: shared, Width: Width, Height: Height}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &r.gif)
	return file.Bytes(), err
}
