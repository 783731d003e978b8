package draw

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxLetters is more than fit across any picture.
	maxLetters = 256
	maxAccents = 2
)

// A letter is what a reader sees as one character, with the face to draw it.
type letter struct {
	runes []rune
	face  *font.Face
}

func (f *fonts) spell(text string, bold bool) []letter {
	var letters []letter
	for grapheme := range graphemes(norm.NFC.String(strings.TrimSpace(strings.Map(printable, text)))) {
		if len(letters) >= maxLetters {
			break
		}
		if face := f.forLetter(grapheme, bold); face != nil {
			letters = append(letters, letter{grapheme, face})
			continue
		}
		for folded := range graphemes(fold(string(grapheme))) {
			if !unicode.In(folded[0], unicode.Cf, unicode.Inherited) { // invisible, or a stray accent
				letters = append(letters, f.anyLetter(folded, bold))
			}
		}
	}
	return letters
}

func (f *fonts) anyLetter(grapheme []rune, bold bool) letter {
	if face := f.forLetter(grapheme, bold); face != nil {
		return letter{grapheme, face}
	}
	if face := f.forRareLetter(grapheme[0]); face != nil {
		return letter{grapheme, face}
	}
	unknown := []rune{'?'}
	return letter{unknown, f.forLetter(unknown, bold)}
}

func graphemes(text string) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		for rest, state := text, -1; rest != ""; {
			var grapheme string
			grapheme, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			if !yield(limitAccents([]rune(grapheme))) {
				return
			}
		}
	}
}

// printable keeps text on one line, and in the direction of its own letters.
func printable(r rune) rune {
	switch {
	case r == ' ' || (r > ' ' && r <= '~'):
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// limitAccents strips a letter that has more accents than any language gives one.
func limitAccents(grapheme []rune) []rune {
	bare := slices.DeleteFunc(slices.Clone(grapheme[1:]), isAccent)
	if len(grapheme[1:])-len(bare) <= maxAccents {
		return grapheme
	}
	return append([]rune(norm.NFD.String(string(grapheme[0])))[:1], bare...)
}

func isAccent(r rune) bool {
	return unicode.IsMark(r) && unicode.In(r, unicode.Inherited, unicode.Cyrillic) && !unicode.Is(unicode.Variation_Selector, r)
}

// fold turns fancy letters into plain ones. NFKC leaves out the two alphabets
// of white capitals on black circles and squares.
func fold(grapheme string) string {
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		for _, a := range [...]rune{'🅐', '🅰'} {
			if r >= a && r < a+26 {
				return 'A' + r - a
			}
		}
		return r
	}, grapheme))
}
