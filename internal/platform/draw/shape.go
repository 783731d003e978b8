package draw

import (
	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A run is a stretch of runes with one face, script and direction.
type run struct {
	start, end int
	face       *font.Face
	script     language.Script
	level      bidi.Level
}

// A shapedGlyph knows which letter it draws, so that a line can be cut.
type shapedGlyph struct {
	face          *font.Face
	id            font.GID
	letter        int
	x, y, advance fixed.Int26_6
	thin          bool // from the Japanese font, which has no bold
}

// shape turns letters into glyphs, from left to right.
func (t *Typesetter) shape(letters []letter, size int) (glyphs []shapedGlyph, width fixed.Int26_6) {
	var text []rune
	var letterOf []int
	for i, l := range letters {
		text = append(text, l.runes...)
		for range l.runes {
			letterOf = append(letterOf, i)
		}
	}
	runs := split(letters, levels(&t.paragraph, text))
	reorder(runs)
	glyphs = make([]shapedGlyph, 0, len(text))
	for _, r := range runs {
		input := shaping.Input{Text: text, RunStart: r.start, RunEnd: r.end, Face: r.face, Script: r.script, Size: fixed.I(size)}
		if r.level%2 == 1 {
			input.Direction = di.DirectionRTL
		}
		for _, g := range t.shaper.Shape(input).Glyphs {
			if g.GlyphID == 0 { // the box for a mark that its letter's face lacks
				continue
			}
			glyphs = append(glyphs, shapedGlyph{
				face: r.face, id: g.GlyphID, letter: letterOf[g.TextIndex()], thin: isEastAsian(text[g.TextIndex()]),
				x: width + g.XOffset, y: -g.YOffset, advance: g.Advance,
			})
			width += g.Advance
		}
	}
	return glyphs, width
}

func split(letters []letter, levels []bidi.Level) []run {
	var runs []run
	start := 0
	for _, l := range letters {
		next := run{start, start + len(l.runes), l.face, language.LookupScript(l.runes[0]), levels[start]}
		if len(runs) == 0 || !runs[len(runs)-1].absorb(next) {
			runs = append(runs, next)
		}
		start = next.end
	}
	return runs
}

// absorb extends the run by the next, if they can be shaped together.
func (r *run) absorb(next run) bool {
	if next.face != r.face || next.level != r.level || (r.script.Strong() && next.script.Strong() && next.script != r.script) {
		return false
	}
	if next.script.Strong() {
		r.script = next.script
	}
	r.end = next.end
	return true
}
