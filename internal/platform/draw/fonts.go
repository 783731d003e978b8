package draw

import (
	"bytes"
	"sync"
	"unicode"

	emoji "eliasnaur.com/font/noto/emoji/color"
	arabic "eliasnaur.com/font/noto/sans/arabic/semibold"
	japanese "eliasnaur.com/font/noto/sans/jp/regular"
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/go-text/typesetting/font"
)

// A lazyFace parses its font when first called. Together they take some 35 MiB,
// and most communities never need more than the first two.
type lazyFace func() *font.Face

type fonts struct {
	regular, bold, arabic, japanese, emoji lazyFace
	system                                 systemFonts
}

func newFonts() fonts {
	return fonts{
		regular:  compiledIn(robotoregular.TTF),
		bold:     compiledIn(robotobold.TTF),
		arabic:   compiledIn(arabic.TTF),
		japanese: compiledIn(japanese.TTF),
		emoji:    compiledIn(emoji.TTF),
		system:   newSystemFonts(),
	}
}

// compiledIn panics on a broken font: each is part of the program, and tested.
func compiledIn(file []byte) lazyFace {
	return sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err)
		}
		return face
	})
}

// forLetter finds the face that a grapheme was most likely meant for. Each
// condition spares a font that cannot have it from being parsed.
func (f *fonts) forLetter(grapheme []rune, bold bool) *font.Face {
	base, plain := grapheme[0], f.regular
	if bold {
		plain = f.bold
	}
	switch {
	case asksForEmoji(grapheme) && has(f.emoji(), base):
		return f.emoji()
	case has(plain(), base):
		return plain()
	case isArabic(base) && has(f.arabic(), base):
		return f.arabic()
	case isEastAsian(base) && has(f.japanese(), base):
		return f.japanese()
	}
	return nil
}

// forRareLetter finds a face for what is neither a common letter nor folds to one.
func (f *fonts) forRareLetter(base rune) *font.Face {
	switch symbol := unicode.IsSymbol(base) || unicode.IsPunct(base); {
	case symbol && has(f.emoji(), base):
		return f.emoji()
	case symbol && has(f.japanese(), base):
		return f.japanese()
	}
	return f.system.find(base)
}

func has(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

func asksForEmoji(grapheme []rune) bool {
	const emojiStyle, keycap = 0xFE0F, 0x20E3
	for _, r := range grapheme {
		if r == emojiStyle || r == keycap || (r >= 0x1F1E6 && r <= 0x1FAFF) {
			return true
		}
	}
	return false
}

// These two go by block as well as script, to take in shared punctuation.

func isArabic(r rune) bool {
	return (r >= 0x0600 && r <= 0x06FF) || unicode.Is(unicode.Arabic, r)
}

func isEastAsian(r rune) bool {
	return (r >= 0x3000 && r <= 0x30FF) || unicode.Is(unicode.Han, r)
}
