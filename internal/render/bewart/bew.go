// Package bewart draws the pet game: bews from their ids, and their cosmetics,
// types, cards, foods and maps. Each is a sketch.Drawing, for a page or a picture.
package bewart

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/bew"
)

// A bew is drawn around x = 0 in a square of side bewSize, standing on ground.
const (
	bewSize = 120
	ground  = 112
)

// Figure is a bew in its hat and nothing else, facing right, for a battle.
func Figure(id bew.ID, outfit bew.Outfit) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) { figure(p.At(bewSize/2, 0, 1), id, outfit.Hat, faces[id.Personality]) })
}

// Wincing is Figure, taking a hit.
func Wincing(id bew.ID, outfit bew.Outfit) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) { figure(p.At(bewSize/2, 0, 1), id, outfit.Hat, wince) })
}

// Fainted is Figure, knocked out.
func Fainted(id bew.ID, outfit bew.Outfit) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) { figure(p.At(bewSize/2, 0, 1), id, outfit.Hat, knockedOut) })
}

// Portrait is a bew with all that it wears, and the marks of its types.
func Portrait(id bew.ID, outfit bew.Outfit) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) {
		if background, ok := backgrounds[outfit.Background]; ok {
			background(p)
		}
		stand := p.At(bewSize/2, 0, 1)
		if outfit.Frame != "" || outfit.Background != "" {
			stand = p.At(bewSize/2, 9, 0.86)
		}
		stand.Faint(0.3).Fill(oval(0, ground, 36, 5), 0)
		figure(stand, id, outfit.Hat, faces[id.Personality])
		if frame, ok := frames[outfit.Frame]; ok {
			frame(inked(p))
		}
		for i, t := range id.DistinctTypes() {
			badge(p.At(11+98*float64(i), 109, 0.7), t)
		}
	})
}

func figure(p pen, id bew.ID, hat bew.Cosmetic, expression func(face)) {
	c := coatOf(id)
	p = p.Inked(c.outline, 2.6)
	head := races[id.Race](p, c)
	expression(face{pen: p.At(head.x, head.eyes, head.size).Inked(c.features, 2.2), spread: head.spread, mouth: head.mouth})
	if draw, ok := hats[hat]; ok {
		draw(inked(p.At(head.x, head.top, head.size).Turned(-7)))
	}
}

// Cosmetic shows one by itself.
func Cosmetic(c bew.Cosmetic) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) {
		switch {
		case hats[c] != nil:
			hats[c](inked(p.At(bewSize/2, 84, 1.9)))
		case frames[c] != nil:
			frames[c](inked(p))
		case backgrounds[c] != nil:
			backgrounds[c](p)
		}
	})
}
