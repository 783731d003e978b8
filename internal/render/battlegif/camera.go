package battlegif

import (
	"image"
	"strconv"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/battle"
)

const (
	night draw.Color = 0x1A0408
	wine  draw.Color = 0x8C030E
	dim   draw.Color = 0x5A3A42
	white draw.Color = 0xFFFFFF
	gold  draw.Color = 0xFFCE3D
	green draw.Color = 0x7FE3A8
	red   draw.Color = 0xFF5D66
)

// The layout, in pixels, for the left side. The right is its mirror image.
const (
	panelHeight  = 54
	portraitSize = 46
	barLeft      = 56
	barWidth     = 150
	bewSize      = 148
	bewLeft      = 36
	bewTop       = 112
	captionTop   = 60
)

// A camera paints the shots of one battle.
type camera struct {
	sprites
	battle   battle.Battle
	language i18n.Language
	backdrop frame
	frame    frame
}

func newCamera(typesetter *draw.Typesetter, b battle.Battle, language i18n.Language) *camera {
	c := &camera{sprites: newSprites(typesetter), battle: b, language: language}
	// Whatever is drawn first is surest of its colours.
	for _, color := range []draw.Color{night, wine, dim, white, gold, green, red} {
		c.palette.flat(color)
	}
	c.backdrop.draw(c.stage(b.Teams), 0, 0, c.palette)
	c.backdrop.fill(image.Rect(0, 0, Width, panelHeight), c.palette.flat(night))
	c.backdrop.fill(image.Rect(0, panelHeight, Width, panelHeight+2), c.palette.flat(wine))
	for _, floor := range c.backdrop[(bewTop+bewSize-10)*Width:][:Width] {
		c.palette.reserveMix(floor, c.palette.flat(night)) // for the shadows
	}
	for side, team := range b.Teams {
		for _, fighter := range team.Bews {
			c.bew(fighter, side, plain)
		}
	}
	return c
}

func (c *camera) shoot(s *shot) *frame {
	c.frame = c.backdrop
	if s.overlay == versus {
		c.lineUp()
		return &c.frame
	}
	// The one that an event is about goes behind, so that a striker shows whole.
	for _, side := range [...]int{int(s.event.Side), 1 - int(s.event.Side)} {
		c.panel(&s.scene, side)
		if front, pose := s.scene.Front(side), s.poses[side]; front != nil {
			c.put(c.shadow(), side, bewLeft+pose.forward, bewTop+bewSize-20)
			c.put(c.bew(front.Fighter, side, pose.look), side, bewLeft+pose.forward, bewTop-pose.up)
		}
	}
	if s.scene.Turn > 0 {
		c.centre(c.words(c.language.Say(i18n.M("replay.turn")), 12, white, 60), Width/2, 5)
		c.centre(c.words(strconv.Itoa(s.scene.Turn), 22, gold, 60), Width/2, 18)
	}
	c.overlay(s)
	return &c.frame
}

// put draws a sprite at a distance from its side's edge of the picture.
func (c *camera) put(s *sprite, side, inset, top int) {
	if side == 1 {
		inset = Width - inset - s.size.X
	}
	c.frame.draw(s, inset, top, c.palette)
}

func (c *camera) centre(s *sprite, x, top int) { c.frame.draw(s, x-s.size.X/2, top, c.palette) }

func (c *camera) box(side, inset, top, width, height int, fill draw.Color) {
	if side == 1 {
		inset = Width - inset - width
	}
	c.frame.fill(image.Rect(inset, top, inset+width, top+height), c.palette.flat(fill))
}

// panel shows a side's bew on the field, its health, and a pip for each of the team.
func (c *camera) panel(scene *battle.Scene, side int) {
	for slot, figure := range scene.Sides[side].Bews {
		pip := gold
		if figure.Fainted {
			pip = dim
		}
		c.box(side, barLeft+slot*11, 41, 8, 8, pip)
	}
	front := scene.Front(side)
	if front == nil {
		return
	}
	c.put(c.portrait(front.Fighter), side, 4, 4)
	c.put(c.words(front.Name, 15, white, barWidth-20), side, barLeft-outline, 2)
	if front.Item != "" {
		c.put(c.card(front.Item, 18), side, barLeft+barWidth-18, 4)
	}
	bar := green
	switch {
	case front.Health*4 <= front.Full:
		bar = red
	case front.Health*2 <= front.Full:
		bar = gold
	}
	c.box(side, barLeft, 25, barWidth, 12, dim)
	c.box(side, barLeft, 25, (barWidth*front.Health+front.Full-1)/front.Full, 12, bar)
	health := c.words(strconv.Itoa(front.Health), 12, white, barWidth)
	c.put(health, side, barLeft+barWidth-health.size.X+outline, 35)
	if front.Marker != battle.NoSource {
		c.put(c.marker(front.Marker), side, 8, panelHeight+8)
	}
}

// lineUp is the first frame, and so the still that a chat shows before playing.
func (c *camera) lineUp() {
	const size, gap = 92, 4
	for side, team := range c.battle.Teams {
		c.put(c.words(c.language.Say(c.battle.TeamName(side)), 22, white, Width/2-24), side, 12, 11)
		for slot, fighter := range team.Bews {
			if len(team.Bews) == 1 {
				c.put(c.bew(fighter, side, plain), side, bewLeft, bewTop-10)
			} else {
				c.put(c.figure(fighter, side, size), side, 104-slot%2*(size+gap), 164-slot/2*(size+gap))
			}
		}
	}
	c.centre(c.burst(wine, 92), Width/2, 116)
	c.centre(c.words(c.language.Say(i18n.M("replay.versus")), 36, gold, 100), Width/2, 137)
}

func (c *camera) overlay(s *shot) {
	e := s.event
	side := int(e.Side)
	switch s.overlay {
	case impact:
		spark := gold
		if striker := s.scene.Front(1 - side); striker != nil {
			spark = bewart.TypeColor(striker.ID.Types[0])
		}
		c.put(c.burst(spark, 76), side, bewLeft+bewSize-76, bewTop+46)
		c.showCaption(e)
	case showCaption:
		c.showCaption(e)
	case card:
		x := Width/2 + (2*side-1)*34
		c.frame.fill(image.Rect(x-52, 76, x+52, 180), c.palette.flat(gold))
		c.centre(c.card(e.Source.Card(), 96), x, 80)
		c.centre(c.words(c.language.Say(e.Source.Name()), 22, gold, 260), x, 182)
	case verdict, confetti:
		c.centre(c.confetti(s.overlay == confetti), Width/2, panelHeight+2)
		c.frame.fill(image.Rect(0, 64, Width, 108), c.palette.flat(wine))
		c.centre(c.words(c.language.Say(c.battle.Verdict()), 28, gold, Width-20), Width/2, 66)
	default:
	}
}

func (c *camera) showCaption(e battle.Event) {
	x, top, size := bewLeft+bewSize/2, captionTop+14, 28
	if e.Side == 1 {
		x = Width - x
	}
	if e.Source != battle.NoSource {
		c.centre(c.words(c.language.Say(e.Source.Name()), 17, gold, 210), x, captionTop)
		top, size = captionTop+21, 20
	}
	ink := white
	switch {
	case e.Helps():
		ink = green
	case e.Kind == battle.Critical || e.Kind == battle.StrongHit:
		ink = gold
	case e.Kind == battle.Faint || e.Source != battle.NoSource:
		ink = red
	}
	if message, ok := e.Caption(); ok {
		c.centre(c.words(c.language.Say(message), size, ink, 214), x, top)
	}
}
