package upload_test

import (
	"encoding/base64"
	"testing"
)

// Both are lossy, 16 pixels square and white on the right. On the left one is
// black and the other clear.
const (
	opaqueWebP      = "UklGRjoAAABXRUJQVlA4WAoAAAAAAAAADwAADwAAVlA4IBwAAABQAQCdASoQABAAAMASJaQABHQAAP6D///0g8AA"
	transparentWebP = "UklGRlQAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSBIAAAABDzD/ERFCLJjM" +
		"X7o7g4j+hy5WUDggHAAAAFABAJ0BKhAAEAAAwBIlpAAEdAAA/oP///SDwAA="
)

func TestWebPKeepsItsContrastAndTransparency(t *testing.T) {
	for encoded, want := range map[string]struct {
		mediaType string
		leftAlpha uint32
	}{opaqueWebP: {"image/jpeg", 0xFFFF}, transparentWebP: {"image/png", 0}} {
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			t.Fatal(err)
		}
		picture, got := clean(t, data)
		left, _, _, leftAlpha := got.At(2, 8).RGBA()
		right, _, _, _ := got.At(13, 8).RGBA()
		if picture.MediaType != want.mediaType || leftAlpha != want.leftAlpha || left > 0x0400 || right < 0xFB00 {
			t.Errorf("got a %s from %v to %v", picture.MediaType, got.At(2, 8), got.At(13, 8))
		}
	}
}
