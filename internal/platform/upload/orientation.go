package upload

import (
	"bytes"
	"encoding/binary"
	"image"
)

// An orientation says how to get from the stored pixels to the upright
// picture: mirror them, then swap rows for columns.
type orientation struct{ mirrorX, mirrorY, transpose bool }

// readOrientation finds how the camera was held. Damaged notes mean upright.
func readOrientation(jpeg []byte) orientation {
	value := orientationTag(exifSegment(jpeg))
	return orientation{
		mirrorX:   value == 2 || value == 3 || value == 7 || value == 8,
		mirrorY:   value == 3 || value == 4 || value == 6 || value == 7,
		transpose: value >= 5 && value <= 8,
	}
}

func exifSegment(jpeg []byte) []byte {
	const application1, startOfScan = 0xE1, 0xDA
	rest := jpeg[2:]
	for len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			return nil
		}
		if exif, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == application1 {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}

func orientationTag(exif []byte) uint16 {
	const headerSize, entrySize, tag = 8, 12, 0x0112
	if len(exif) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(exif[4:]))
	if directory+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[directory+2:]
	for count := order.Uint16(exif[directory:]); count > 0 && len(entries) >= entrySize; count-- {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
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
