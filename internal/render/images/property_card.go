package images

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/scenery"
	"github.com/placar/placar/internal/rules/propertycard"
)

// The card's size, in its own units.
const (
	PropertyCardWidth  = 300
	PropertyCardHeight = 420
)

const (
	paper            = "#fff6e3"
	propertyCardInk  = "#2b1a24"
	propertyCardFont = "system-ui,-apple-system,'Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif"
)

// bandColours gives a group's colour, and one for words on it.
func bandColours(group propertycard.Group) (band, words string) {
	switch group {
	case propertycard.Backlands:
		return "#f58a45", propertyCardInk
	case propertycard.Coast:
		return "#1a66c9", paper
	case propertycard.Village:
		return "#7fe0c3", propertyCardInk
	case propertycard.Festival:
		return "#c81e6e", paper
	case propertycard.Highlands:
		return "#7a43b6", paper
	case propertycard.Countryside:
		return "#ffd23f", propertyCardInk
	case propertycard.Forest:
		return "#187a48", paper
	default:
		return "#444b63", paper
	}
}

// PropertyCard draws a property card as a standalone SVG, which needs no style, script
// or other file.
func PropertyCard(d propertycard.Card, l i18n.Language) []byte {
	band, words := bandColours(d.Group)
	name := l.Say(d.Name())
	first, second := twoLines(name)

	svg := fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
			`role="img" lang="%s" font-family="%s" font-weight="700">`,
		PropertyCardWidth, PropertyCardHeight, html.EscapeString(string(l)), propertyCardFont)
	svg = fmt.Appendf(svg, `<title>%s</title><rect width="300" height="420" rx="20" fill="%s"/>`, html.EscapeString(name), paper)
	svg = fmt.Appendf(svg, `<path d="M10 110V22q0-12 12-12h256q12 0 12 12v88z" fill="%s"/>`, band)
	svg = fmt.Appendf(svg,
		`<g fill="%s" text-anchor="middle" font-size="31"><text x="150" y="53">%s</text><text x="150" y="89">%s</text></g>`,
		words, html.EscapeString(first), html.EscapeString(second))
	svg = fmt.Appendf(svg,
		`<svg x="10" y="114" width="280" height="260" viewBox="0 0 %d %[1]d" preserveAspectRatio="xMidYMid slice">%s</svg>`,
		scenery.Size, scenery.Scene(d.Number))
	svg = fmt.Appendf(svg, `<circle cx="27" cy="396" r="9" fill="%s"/>`, band)
	return fmt.Appendf(svg,
		`<g fill="%s"><text x="43" y="402" font-size="17">%s</text><text x="282" y="404" font-size="24" text-anchor="end">%d`+
			`<tspan font-size="16">/%d</tspan></text></g></svg>`,
		propertyCardInk, html.EscapeString(strings.ToUpper(l.Say(d.Group.Name()))), d.Number, propertycard.Count)
}

// twoLines breaks a name at the space that leaves the longer line shortest.
func twoLines(name string) (first, second string) {
	longer := func(a, b string) int { return max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)) }
	first = name
	for i, r := range name {
		if r == ' ' && longer(name[:i], name[i+1:]) <= longer(first, second) {
			first, second = name[:i], name[i+1:]
		}
	}
	return first, second
}
