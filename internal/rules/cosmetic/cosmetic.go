// Package cosmetic is what can show beside a member's name, and what may not.
package cosmetic

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
)

// A Look is what a member wears. Its zero value is a plain name.
type Look struct {
	// Emoji takes the place of a medal. A Discord server's own is in discordserver.Emoji's markup.
	Emoji string
	// Color is "#rrggbb", readable on every surface of the site.
	Color    string
	Prestige int
}

// maxEmojiBytes is above the longest emoji, a couple with skin tones.
const maxEmojiBytes = 48

// Emoji refuses text that is not exactly one emoji.
func Emoji(value string) (string, error) {
	value = strings.TrimSpace(value)
	if _, ofServer := discordserver.ParseEmoji(value); ofServer {
		return value, nil
	}
	first, size := utf8.DecodeRuneInString(value)
	pictograph := unicode.In(first, unicode.So, unicode.Cn) &&
		(first >= 0x1F000 || first >= 0x2600 && first <= 0x27BF || uniseg.StringWidth(value) == 2)
	presented := !unicode.IsLetter(first) && first >= utf8.RuneSelf && strings.HasPrefix(value[size:], "\uFE0F")
	keycap := strings.ContainsRune("0123456789#*", first) && strings.HasSuffix(value, "\u20E3")
	if !utf8.ValidString(value) || len(value) > maxEmojiBytes ||
		uniseg.GraphemeClusterCount(value) != 1 || !pictograph && !presented && !keycap {
		return "", apperr.Invalid("emoji_invalid").With("Value", text.Quote(value))
	}
	return value, nil
}

type rgb [3]float64

// The darkest and the lightest that a name is shown on.
func background() rgb { return rgb{0x0D, 0x0D, 0x0D} }
func surface() rgb    { return rgb{0x40, 0x01, 0x0D} }

// WCAG's least contrasts: for large text, and for all text.
const (
	legible  = 3
	readable = 4.5
)

// Color refuses text that is not a colour, and a colour so dark that lightening
// it would make it another. It gives the colour as "#rrggbb".
func Color(value string) (string, error) {
	c, ok := parse(value)
	if !ok {
		return "", apperr.Invalid("color_invalid").With("Value", text.Quote(value))
	}
	if c.contrast(background()) < legible {
		return "", apperr.Invalid("color_unreadable").With("Value", c.String()).With("Lighter", Readable(value))
	}
	return c.String(), nil
}

// Readable lightens a colour as little as makes it readable on every surface.
func Readable(color string) string {
	c, ok := parse(color)
	if !ok {
		return ""
	}
	for c.contrast(surface()) < readable {
		for i := range c {
			c[i] = math.Ceil(c[i] + (255-c[i])/50)
		}
	}
	return c.String()
}

func parse(value string) (c rgb, ok bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(value), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	return rgb{float64(n >> 16), float64(n >> 8 & 0xFF), float64(n & 0xFF)}, err == nil && len(digits) == 6
}

func (c rgb) String() string { return fmt.Sprintf("#%02x%02x%02x", int(c[0]), int(c[1]), int(c[2])) }

// contrast is WCAG 2's ratio, against a darker colour.
func (c rgb) contrast(dark rgb) float64 { return (c.luminance() + 0.05) / (dark.luminance() + 0.05) }

func (c rgb) luminance() (sum float64) {
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		if v := c[i] / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}
