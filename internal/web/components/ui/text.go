// Package ui holds the layout and the components that pages are built from.
// Their look, and the classes that arrange them, are in static/styles.
package ui

import (
	"context"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

// Language is the visitor's language.
func Language(ctx context.Context) i18n.Language { return request.From(ctx).Language }

// Say translates a message in the visitor's language.
func Say(ctx context.Context, m i18n.Message) string { return Language(ctx).Say(m) }

// Count writes a whole number as the visitor's language does.
func Count(ctx context.Context, number int) string { return Language(ctx).Number(float64(number), 0) }

// Signed writes a change with its sign, unless it rounds to nothing.
func Signed(ctx context.Context, change float64, decimals int) string {
	size := Language(ctx).Number(math.Abs(change), decimals)
	switch {
	case size == Language(ctx).Number(0, decimals):
		return size
	case change < 0:
		return "−" + size
	default:
		return "+" + size
	}
}

// Isolate is <bdi> for plain text: it keeps a name's direction from reordering the words around it.
func Isolate(name string) string { return "\u2068" + name + "\u2069" }

// Fill translates a message with its children, such as a name or a link, in one of the blanks.
func Fill(m i18n.Message, blank string) templ.Component {
	const marker = "\x00"
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		before, after, _ := strings.Cut(Say(ctx, m.With(blank, marker)), marker)
		children := templ.GetChildren(ctx)
		return templ.Join(plain(before), children, plain(after)).Render(templ.ClearChildren(ctx), w)
	})
}

func plain(text string) templ.Component { return templ.Raw(templ.EscapeString(text)) }

// Decimal writes a number of a formula: with as many decimals as it needs, from
// least to most, and not grouped in thousands.
func Decimal(ctx context.Context, number float64, least, most int) string {
	exact := strings.TrimRight(strconv.FormatFloat(number, 'f', most, 64), "0")
	_, fraction, _ := strings.Cut(exact, ".")
	mark := strings.Trim(Language(ctx).Number(0, 1), "0")
	return strings.Replace(strconv.FormatFloat(number, 'f', max(least, len(fraction)), 64), ".", mark, 1)
}
