// Package bewart draws the pet game: bews from their ids, and their cosmetics,
// types, cards, foods and maps. Each is a sketch.Drawing, for a page or a picture.
package bewart

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/period"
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
func Portrait(id bew.ID, outfit bew.Outfit) *sketch.Drawing { return Posed(id, outfit, 0) }

// poses are how a bew greets its owner at each bond: how far it leans and hops, and whether it beams.
var poses = [bew.MaxBond + 1]struct {
	lean, hop float64
	beams     bool
}{{}, {lean: -4}, {lean: 7}, {lean: -8, hop: 3, beams: true}, {lean: 10, hop: 7, beams: true}}

// Posed is Portrait in the pose of a bond, with a heart for each step of it.
func Posed(id bew.ID, outfit bew.Outfit, bond bew.Bond) *sketch.Drawing {
	return sketch.New(bewSize, bewSize, func(p pen) {
		if background, ok := backgrounds[outfit.Background]; ok {
			background(p)
		}
		stand := p.At(bewSize/2, 0, 1)
		if outfit.Frame != "" || outfit.Background != "" {
			stand = p.At(bewSize/2, 9, 0.86)
		}
		stand.Faint(0.3).Fill(oval(0, ground, 36, 5), 0)
		pose, expression := poses[bond], faces[id.Personality]
		if pose.beams {
			expression = faces[bew.Cheerful]
		}
		if bond > 0 {
			stand = stand.At(0, ground-pose.hop, 0.9).Turned(pose.lean).At(0, -ground, 1)
		}
		figure(stand, id, outfit.Hat, expression)
		for _, at := range [][2]float64{{14, 30}, {106, 44}, {10, 58}, {108, 70}}[:bond] {
			p.At(at[0], at[1], 0.8).Inked(white, 1.2).Part(heart, pink)
		}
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

// Mascot is the bew that stands for a day's run. It follows from the date alone, and so tells nothing of the run.
func Mascot(day period.UTCDay) bew.ID {
	mascot := bew.Roll(bew.NewDice(uint64(day)))
	mascot.Personality, mascot.Shade = bew.Cheerful, 1
	return mascot
}
