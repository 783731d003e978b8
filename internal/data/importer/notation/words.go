package notation

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/placar/placar/internal/platform/text"
)

// These are parts of patterns, for words that are in both headers and cells.
const (
	DrawPattern = `(?:draw|drawn|isdraw|tie|tied|empate|tablas|remis|unentschieden)`
	WinPattern  = `(?:win|won|victory|vitoria|venceu|ganhou|victoria|ganado|gano|sieg|gewonnen)`
	HomePattern = `(?:home|casa|mandante|local|heim)`
	OfPattern   = `(?:of|d[aeo]s?|del)?`
)

// Fold keeps a text's letters and digits, without case or accents.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Plain(s))
}

// Words are a pattern for folded text. It is compiled on first use, since most runs of the program import nothing.
type Words struct{ compiled func() *regexp.Regexp }

// Exactly gives the words that match all of a text.
func Exactly(pattern string) Words { return Containing(`^(?:` + pattern + `)$`) }

// Containing gives the words that match any part of a text.
func Containing(pattern string) Words {
	return Words{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// Match folds a text, and reports whether it has the words.
func (w Words) Match(s string) bool { return w.MatchFolded(Fold(s)) }

// MatchFolded is Match for a text that is tried on many words, since folding takes longer than matching.
func (w Words) MatchFolded(folded string) bool { return w.compiled().MatchString(folded) }

// Capture gives what the pattern's groups match in a text, folded and joined. It is empty if the text does not match.
func (w Words) Capture(s string) string {
	if groups := w.compiled().FindStringSubmatch(Fold(s)); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}
