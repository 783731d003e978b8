package draw

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var plain = Style{Size: 24}

const wide = 10_000

// visual is the index of the letter behind each glyph, from left to right.
func visual(t *Typesetter, text string) (order []int) {
	glyphs, _ := t.shape(t.fonts.spell(text, false), plain.Size)
	for _, glyph := range glyphs {
		order = append(order, glyph.letter)
	}
	return slices.Compact(order)
}

func spelled(t *Typesetter, text string) string {
	var runes []rune
	for _, l := range t.fonts.spell(text, false) {
		runes = append(runes, l.runes...)
	}
	return string(runes)
}

func TestLettersAreDrawnOrFolded(t *testing.T) {
	typesetter := NewTypesetter()
	for text, want := range map[string]string{
		"Дмитрий Conceição Nguyễn":                        "Дмитрий Conceição Nguyễn",
		"لاعب ١٢٣ さくら・山田★":                                "لاعب ١٢٣ さくら・山田★",
		"𝓕𝓪𝓷𝓬𝔂 ｗｉｄｅ ⓐ🅑🅲":                                  "Fancy wide aBC",
		" two\nlines\u202e\x00 ":                          "two lines",
		"\u0378":                                          "?",
		"Za" + strings.Repeat("\u0301\u0489", 40) + "lgo": "Zalgo",
	} {
		if got := spelled(typesetter, text); got != want {
			t.Errorf("%q is spelled %q, want %q", text, got, want)
		}
	}
}

func TestAnEmojiSequenceIsOneColouredGlyph(t *testing.T) {
	typesetter := NewTypesetter()
	for _, text := range []string{"1️⃣", "#\u20e3", "👨‍👩‍👧‍👦", "🇧🇷", "👍🏽", "❤️", "⚡", "🏳️‍🌈"} {
		var kinds []color.Model
		for _, glyph := range typesetter.Line(text, plain, wide).glyphs {
			if !glyph.sprite.Bounds().Empty() {
				kinds = append(kinds, glyph.sprite.ColorModel())
			}
		}
		if len(kinds) != 1 || kinds[0] != color.NRGBAModel {
			t.Errorf("%q is %d glyphs, or not coloured", text, len(kinds))
		}
	}
}

func TestDirections(t *testing.T) {
	typesetter := NewTypesetter()
	for text, want := range map[string][]int{
		"ab":        {0, 1},
		"عب 12":     {3, 4, 2, 1, 0},
		"a عب 12 c": {0, 1, 5, 6, 4, 3, 2, 7, 8},
		"عب ab 1":   {3, 4, 5, 6, 2, 1, 0},
	} {
		if got := visual(typesetter, text); !slices.Equal(got, want) {
			t.Errorf("%q is drawn in the order %v, want %v", text, got, want)
		}
	}
}

func TestLongTextIsCutByWidth(t *testing.T) {
	typesetter := NewTypesetter()
	ellipsis := typesetter.Line("…", plain, wide).glyphs[0].sprite
	for text, wantCut := range map[string]bool{
		strings.Repeat("i", 32): false, strings.Repeat("W", 32): true, strings.Repeat("👨‍👩‍👧", 32): true,
	} {
		line := typesetter.Line(text, plain, 300)
		cut := line.glyphs[len(line.glyphs)-1].sprite == ellipsis
		if cut != wantCut || line.Width > 300 || (cut && line.Width < 260) {
			t.Errorf("%q: cut is %v at %d pixels", text, cut, line.Width)
		}
	}
}

func TestAnyTextFitsAndDrawsAnywhere(t *testing.T) {
	typesetter := NewTypesetter()
	awkward := rapid.RuneFrom([]rune("aW 1(عب١さ🔥𝓕\u200d\ufe0f\u20e3\u0301\u2029\u2067"))
	rapid.Check(t, func(t *rapid.T) {
		room := rapid.IntRange(-10, 200).Draw(t, "room")
		text := rapid.StringOf(rapid.OneOf(awkward, rapid.Rune())).Draw(t, "text")
		line := typesetter.Line(text, plain, room)
		if line.Width > max(room, 0) {
			t.Errorf("%d pixels wide", line.Width)
		}
		at := image.Pt(rapid.IntRange(-80, 80).Draw(t, "x"), rapid.IntRange(-80, 80).Draw(t, "y"))
		canvas := new(Canvas)
		canvas.Reset(40, 40, 0)
		canvas.Text(line, at, 0xFFFFFF)
		canvas.Disc(at, 30, 0xFF0000)
		canvas.Polygon(at, 0x00FF00, image.Pt(0, 0), image.Pt(30, 0), image.Pt(0, 30))
		decode(t, canvas)
	})
}

func decode(t rapid.TB, canvas *Canvas) image.Image {
	file, err := canvas.PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestShapes(t *testing.T) {
	canvas := new(Canvas)
	canvas.Reset(60, 20, 0x010203)
	canvas.Disc(image.Pt(10, 10), 10, 0xFF0000)
	canvas.Polygon(image.Pt(20, 0), 0x00FF00, image.Pt(0, 0), image.Pt(20, 0), image.Pt(0, 20))
	canvas.Gradient(image.Rect(40, 0, 80, 20), 0, 0x000000, 0x0000FF)
	picture := decode(t, canvas)
	for at, want := range map[image.Point]color.RGBA{
		{0, 0}: {1, 2, 3, 255}, {19, 19}: {1, 2, 3, 255}, {10, 10}: {255, 0, 0, 255},
		{22, 2}: {0, 255, 0, 255}, {38, 18}: {1, 2, 3, 255},
		{40, 0}: {0, 0, 0, 255}, {56, 19}: {0, 0, 102, 255},
	} {
		if got := picture.At(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

func TestLatinTextParsesOneFont(t *testing.T) {
	typesetter := NewTypesetter()
	typesetter.fonts = fonts{regular: typesetter.fonts.regular} // using any other panics
	if typesetter.Line("João · 𝓕𝓪𝓷𝓬𝔂 Дмитрий, 12…", plain, wide).Width == 0 {
		t.Error("nothing was laid out")
	}
}

func TestTheGlyphCacheIsBounded(t *testing.T) {
	typesetter := NewTypesetter()
	for size := 200; size < 260; size++ {
		typesetter.Line("ABCDEFGHIJ", Style{Size: size}, wide)
	}
	if kept := len(typesetter.sprites.sprites); kept > 300 {
		t.Errorf("%d of 600 large glyphs are kept", kept)
	}
}

// TestMain seeds the property test, unless -rapid.seed is given.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid declares it
	m.Run()
}
