// Package scenery illustrates the places on property cards, in SVG.
//
// Every scene is 200 units square, with y growing downwards. A prop stands on
// its origin, so that it can be put anywhere at any scale.
package scenery

import "fmt"

// Size is the side of a scene, in its own units.
const Size = 200

// A paint is a colour as SVG writes it.
type paint string

const (
	white  paint = "#fff"
	cream  paint = "#fff3d9"
	ink    paint = "#2b1a24"
	wood   paint = "#7a4526"
	tile   paint = "#c8502e"
	red    paint = "#e23b3b"
	orange paint = "#ff8f2e"
	yellow paint = "#ffd23f"
	glow   paint = "#ffe98a"
	lime   paint = "#8fce4e"
	leaf   paint = "#3da35a"
	pine   paint = "#1d6e4b"
	teal   paint = "#21b5b0"
	blue   paint = "#2f6fd0"
	pink   paint = "#ff7fae"
	sand   paint = "#f7dc9c"
)

// festive cycles through the colours of a street party.
func festive(i int) paint {
	colours := [...]paint{red, yellow, teal, pink, lime, orange}
	return colours[i%len(colours)]
}

// A pen writes SVG elements, with presentation attributes only.
type pen struct{ svg []byte }

func (p *pen) write(format string, values ...any) { p.svg = fmt.Appendf(p.svg, format, values...) }

func (p *pen) rect(x, y, width, height float64, fill paint) {
	p.write(`<rect x="%.4g" y="%.4g" width="%.4g" height="%.4g" fill="%s"/>`, x, y, width, height, fill)
}

func (p *pen) oval(x, y, across, down float64, fill paint) {
	p.write(`<ellipse cx="%.4g" cy="%.4g" rx="%.4g" ry="%.4g" fill="%s"/>`, x, y, across, down, fill)
}

func (p *pen) disc(x, y, radius float64, fill paint) { p.oval(x, y, radius, radius, fill) }

func (p *pen) shape(path string, fill paint) {
	p.write(`<path d="%s" fill="%s"/>`, path, fill)
}

func (p *pen) stroke(path string, width float64, colour paint) {
	p.write(`<path d="%s" fill="none" stroke="%s" stroke-width="%.4g" stroke-linecap="round" stroke-linejoin="round"/>`,
		path, colour, width)
}

func (p *pen) line(x1, y1, x2, y2, width float64, colour paint) {
	p.stroke(fmt.Sprintf("M%.4g %.4gL%.4g %.4g", x1, y1, x2, y2), width, colour)
}

// arch is a door or window with a round top, standing on the middle of its sill.
func (p *pen) arch(x, y, width, height float64, fill paint) {
	p.shape(fmt.Sprintf("M%.4g %.4gv%.4ga1 1 0 0 1 %.4g 0V%.4gz", x-width/2, y, width/2-height, width, y), fill)
}

func (p *pen) group(attribute string, contents func(*pen)) {
	p.write("<g %s>", attribute)
	contents(p)
	p.write("</g>")
}

// put draws a prop at a place. A negative scale mirrors it.
func (p *pen) put(x, y, scale float64, prop func(*pen)) {
	p.group(fmt.Sprintf(`transform="translate(%.4g %.4g) scale(%.4g %.4g)"`, x, y, scale, max(scale, -scale)), prop)
}

func (p *pen) faint(opacity float64, contents func(*pen)) {
	p.group(fmt.Sprintf(`opacity="%.2g"`, opacity), contents)
}
