package images_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/bew"
)

func TestABewsPictureKeepsALongNameInsideItsMargin(t *testing.T) {
	id := bew.MustParse("INS000H12C1REEPS1S2I115151545")
	file, err := images.New().Bew(t.Context(), id, "WWWWWWWWWWWWWWWWWWWW", bew.Outfit{Hat: "crown"}, i18n.Portuguese)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	inked := func(left, right int) bool {
		for x := left; x < right; x++ {
			if picture.At(x, 55) != picture.At(0, 0) {
				return true
			}
		}
		return false
	}
	if !inked(images.BewWidth-150, images.BewWidth-20) || inked(images.BewWidth-20, images.BewWidth) {
		t.Error("the name is missing, or runs into the margin")
	}
}
