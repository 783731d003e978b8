package bewart

import (
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/bew"
)

// Short names for what every drawing uses.
type (
	pen   = sketch.Pen
	path  = sketch.Path
	color = draw.Color
)

var (
	oval, disc, box = sketch.Oval, sketch.Disc, sketch.Box
	star, mirrored  = sketch.Star, sketch.Mirrored
)

const (
	ink    color = 0x241426
	white  color = 0xFFFFFF
	cream  color = 0xFFF3D9
	steel  color = 0xC9D3E3
	slate  color = 0x6F7A94
	wood   color = 0x9A5F35
	red    color = 0xEE4048
	orange color = 0xFF9636
	gold   color = 0xFFCE3D
	lime   color = 0xA3DE58
	leaf   color = 0x3FAE5E
	teal   color = 0x35D0C8
	sky    color = 0x8FD6FF
	blue   color = 0x3F7DE8
	violet color = 0x8E5BE0
	pink   color = 0xFF86B3
	sand   color = 0xF3D48E
)

func inked(p pen) pen { return p.Inked(ink, 2.4) }

var shades = map[bew.Color][bew.Shades]color{
	bew.Black:  {0x565466, 0x454356, 0x363444, 0x282633},
	bew.White:  {0xFFFFFF, 0xFBF1DF, 0xE4E9F2, 0xCFCDD6},
	bew.Red:    {0xFF8A80, 0xFA6058, 0xE8403F, 0xC92F42},
	bew.Yellow: {0xFFF09A, 0xFFE25A, 0xFFC933, 0xEDAA24},
	bew.Green:  {0xB4EE8E, 0x7FDA68, 0x4DBF5C, 0x339E5A},
	bew.Cyan:   {0xB0F6F0, 0x72E8E2, 0x36CDD2, 0x20A9B8},
	bew.Blue:   {0x96BEFF, 0x6A9EFA, 0x4B7FEE, 0x4263D6},
	bew.Lilac:  {0xE6C6FF, 0xD0A0FA, 0xB67DEE, 0x9A5FD8},
}

// A coat is a bew's colours: its own for the body, and its types' for the trim.
type coat struct {
	body, light, dark color
	first, second     color
	outline, features color
}

func coatOf(id bew.ID) coat {
	body := shades[id.Color][id.Shade]
	c := coat{
		body: body, light: body.Mix(white, 0.5), dark: body.Mix(shades[id.Color][bew.Shades-1], 0.7).Mix(0x3A1850, 0.2),
		first: TypeColor(id.Types[0]), second: TypeColor(id.Types[1]),
		outline: body.Mix(ink, 0.8), features: ink,
	}
	// A black bew is drawn in chalk, or it would vanish into the site's black.
	if id.Color == bew.Black {
		c.light, c.dark = body.Mix(0xB9B4D6, 0.25), body.Mix(0, 0.35)
		c.outline, c.features = 0xB9B4D6, 0xF4F0FF
	}
	return c
}
