package draw

import (
	"image"
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A Typesetter lays out text. It is safe for concurrent use, and worth keeping:
// it holds the fonts that it has parsed and the glyphs that it has drawn.
type Typesetter struct {
	mutex     sync.Mutex
	fonts     fonts
	paragraph bidi.Paragraph
	shaper    shaping.HarfbuzzShaper
	sprites   spriteCache
}

// NewTypesetter costs nothing until text needs a font.
func NewTypesetter() *Typesetter { return &Typesetter{fonts: newFonts()} }

// A Style is the look of a line. Size is in pixels.
type Style struct {
	Size int
	Bold bool
}

// A Line is text that is ready for any canvas.
type Line struct {
	Width  int
	size   int
	glyphs []placedGlyph
}

type placedGlyph struct {
	sprite image.Image
	origin image.Point
}

// Line lays out any text on one line, cut with an ellipsis if it is wider than
// maxWidth. A letter that no font has is folded to a plain one, or else shown
// as a question mark.
func (t *Typesetter) Line(text string, style Style, maxWidth int) Line {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	glyphs, width := t.fit(t.fonts.spell(text, style.Bold), style, fixed.I(maxWidth))
	line := Line{Width: width.Ceil(), size: style.Size, glyphs: make([]placedGlyph, 0, len(glyphs))}
	for _, glyph := range glyphs {
		key := spriteKey{glyph.face, glyph.id, style.Size}
		placed := placedGlyph{t.sprites.get(key), image.Pt(glyph.x.Round(), glyph.y.Round())}
		line.glyphs = append(line.glyphs, placed)
		if style.Bold && glyph.thin { // struck twice, to stand beside bold letters
			placed.origin.X++
			line.glyphs = append(line.glyphs, placed)
		}
	}
	return line
}

func (t *Typesetter) fit(letters []letter, style Style, room fixed.Int26_6) ([]shapedGlyph, fixed.Int26_6) {
	glyphs, width := t.shape(letters, style.Size)
	if width <= room {
		return glyphs, width
	}
	ellipsis := t.fonts.spell("…", style.Bold)
	// Letters change shape with their neighbours, so the count is only a start.
	for kept := countFitting(glyphs, len(letters), room); kept >= 0; kept-- {
		if kept > 0 && letters[kept-1].runes[0] == ' ' {
			continue
		}
		if glyphs, width = t.shape(append(letters[:kept:kept], ellipsis...), style.Size); width <= room {
			return glyphs, width
		}
	}
	return nil, 0
}

func countFitting(glyphs []shapedGlyph, letters int, room fixed.Int26_6) int {
	widths := make([]fixed.Int26_6, letters)
	for _, glyph := range glyphs {
		widths[glyph.letter] += glyph.advance
	}
	for i, width := range widths {
		if room -= width; room < 0 {
			return i
		}
	}
	return letters
}
