package battlegif

import (
	"image"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// sprites makes each sprite once, when it is first needed.
type sprites struct {
	typesetter *draw.Typesetter
	palette    *palette
	made       map[spriteKey]*sprite
}

// A spriteKey is all that a sprite depends on.
type spriteKey struct {
	kind, text string
	id         bew.ID
	outfit     bew.Outfit
	size, side int
	look       look
	color      draw.Color
}

func newSprites(typesetter *draw.Typesetter) sprites {
	return sprites{typesetter, newPalette(), map[spriteKey]*sprite{}}
}

func (p sprites) once(key spriteKey, build func() *sprite) *sprite {
	if p.made[key] == nil {
		p.made[key] = build()
	}
	return p.made[key]
}

// drawn paints a drawing at the key's size, facing away from the key's side.
func (p sprites) drawn(key spriteKey, drawing func() *sketch.Drawing) *sprite {
	return p.once(key, func() *sprite {
		s := p.palette.sprite(drawing().Image(key.size))
		if key.side == 1 {
			return s.flipped()
		}
		return s
	})
}

func (p sprites) figure(f battle.Fighter, side, size int) *sprite {
	return p.drawn(spriteKey{kind: "bew", id: f.ID, outfit: f.Outfit, side: side, size: size}, func() *sketch.Drawing {
		return bewart.Figure(f.ID, f.Outfit)
	})
}

func (p sprites) bew(f battle.Fighter, side int, l look) *sprite {
	key := spriteKey{kind: "bew", id: f.ID, outfit: f.Outfit, side: side, size: bewSize, look: l}
	switch l {
	case flashing:
		return p.once(key, func() *sprite { return p.figure(f, side, bewSize).silhouette(p.palette.flat(white)) })
	case wincing:
		return p.drawn(key, func() *sketch.Drawing { return bewart.Wincing(f.ID, f.Outfit) })
	case fainted:
		return p.drawn(key, func() *sketch.Drawing { return bewart.Fainted(f.ID, f.Outfit) })
	default:
		return p.figure(f, side, bewSize)
	}
}

func (p sprites) portrait(f battle.Fighter) *sprite {
	return p.drawn(spriteKey{kind: "portrait", id: f.ID, outfit: f.Outfit, size: portraitSize}, func() *sketch.Drawing {
		return bewart.Portrait(f.ID, f.Outfit)
	})
}

func (p sprites) card(card battle.Card, size int) *sprite {
	return p.drawn(spriteKey{kind: "card", text: string(card), size: size}, func() *sketch.Drawing { return bewart.Card(card) })
}

func (p sprites) marker(marker battle.Source) *sprite {
	return p.drawn(spriteKey{kind: "marker", text: marker.String(), size: 30}, func() *sketch.Drawing { return bewart.Marker(marker) })
}

func (p sprites) shadow() *sprite {
	return p.drawn(spriteKey{kind: "shadow", size: bewSize}, func() *sketch.Drawing {
		return sketch.New(bewSize, 20, func(pen sketch.Pen) { pen.Faint(0.5).Fill(sketch.Oval(bewSize/2, 10, 46, 7), night) })
	})
}

func (p sprites) burst(color draw.Color, size int) *sprite {
	return p.drawn(spriteKey{kind: "burst", color: color, size: size}, func() *sketch.Drawing { return bewart.Burst(color) })
}

func (p sprites) confetti(tossed bool) *sprite {
	key := spriteKey{kind: "confetti", size: Width}
	if tossed {
		key.side = 1
	}
	return p.drawn(key, bewart.Confetti)
}

// stage is each side's map in its half, moved over so that its middle shows.
func (p sprites) stage(teams [2]battle.Team) *sprite {
	picture := image.NewRGBA(image.Rect(0, 0, Width, Height))
	left, right := bewart.Stage(teams)
	if left == right {
		bewart.Scene(left).Paint(picture, picture.Rect)
		return p.palette.sprite(picture)
	}
	const shift = Width * 14 / 100
	for side, card := range [...]battle.Card{left, right} {
		half := picture.SubImage(image.Rect(side*Width/2, 0, (side+1)*Width/2, Height)).(*image.RGBA)
		bewart.Scene(card).Paint(half, picture.Rect.Add(image.Pt((2*side-1)*shift, 0)))
	}
	sketch.New(Width, Height, func(pen sketch.Pen) {
		pen.Fill(sketch.Box(Width/2-2, 0, 4, Height, 0), night)
	}).Paint(picture, picture.Rect)
	return p.palette.sprite(picture)
}

// outline is the dark edge that lets words be read over any map.
const outline = 2

func (p sprites) words(text string, size int, ink draw.Color, maxWidth int) *sprite {
	return p.once(spriteKey{kind: "words", text: text, size: size, color: ink}, func() *sprite {
		line := p.typesetter.Line(text, draw.Style{Size: size, Bold: true}, maxWidth)
		picture := image.NewRGBA(image.Rect(0, 0, line.Width+2*outline+1, size*4/3+2*outline))
		start := image.Pt(outline, size+outline)
		for _, offset := range [...]image.Point{{-2, -1}, {-1, -2}, {1, -2}, {2, -1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}} {
			line.Paint(picture, start.Add(offset), night)
		}
		line.Paint(picture, start, ink)
		return p.palette.sprite(picture)
	})
}
