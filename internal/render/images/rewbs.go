package images

import (
	"context"
	"image"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/render/battlegif"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// The size of a bew's picture, in the shape that link previews want.
const (
	BewWidth  = 800
	BewHeight = 420
)

// Battle plays a battle as a GIF, within the limits of package film.
func (p *Painter) Battle(ctx context.Context, b battle.Battle, l i18n.Language) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	return battlegif.GIF(p.typesetter, b, l)
}

// Bew is a PNG of a bew beside its name, types, stats and skills.
func (p *Painter) Bew(ctx context.Context, id bew.ID, name string, outfit bew.Outfit, l i18n.Language) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	const (
		left, room   = 420, 356
		firstStat    = 196
		statHeight   = 38
		bright, soft = 0xFFFFFF, 0xD9BFC2
	)
	picture := image.NewRGBA(image.Rect(0, 0, BewWidth, BewHeight))
	stats := id.Stats().List()
	sketch.New(BewWidth, BewHeight, func(pen sketch.Pen) {
		pen.Fill(sketch.Box(0, 0, BewWidth, BewHeight, 0), 0x260104)
		pen.Fill(sketch.Star(210, 210, 196, 160, 16), 0x5A0412)
		for i, stat := range stats {
			y := float64(firstStat + statHeight*i + 8)
			pen.Fill(sketch.Box(left, y, room, 8, 4), 0x4A1820)
			pen.Fill(sketch.Box(left, y, float64(room*stat.Value/stat.Max), 8, 4), bewart.TypeColor(id.Types[0]))
		}
	}).Paint(picture, picture.Rect)
	bewart.Portrait(id, outfit).Paint(picture, image.Rect(30, 30, 390, 390))

	line := func(text string, size int) draw.Line {
		return p.typesetter.Line(text, draw.Style{Size: size, Bold: true}, room)
	}
	rank := l.Say(i18n.M("replay.rank").Int("Rank", id.Rank()))
	line(name, 44).Paint(picture, image.Pt(left, 70), bright)
	line(rank+" · "+l.Say(id.Race.Name())+" · "+l.Say(id.Personality.Name()), 21).Paint(picture, image.Pt(left, 106), soft)
	x := left
	for _, t := range id.DistinctTypes() {
		label := line(l.Say(t.Name()), 21)
		bewart.Type(t).Paint(picture, image.Rect(x, 124, x+32, 156))
		label.Paint(picture, image.Pt(x+38, 148), bewart.TypeColor(t))
		x += label.Width + 54
	}
	for i, stat := range stats {
		value := line(strconv.Itoa(stat.Value), 18)
		line(l.Say(stat.Name), 18).Paint(picture, image.Pt(left, firstStat+statHeight*i), soft)
		value.Paint(picture, image.Pt(left+room-value.Width, firstStat+statHeight*i), bright)
	}
	var skills []string
	for _, skill := range id.Skills.List() {
		skills = append(skills, l.Say(skill.Name()))
	}
	line(strings.Join(skills, " · "), 19).Paint(picture, image.Pt(left, 360), 0xFFCE54)
	line(id.String(), 15).Paint(picture, image.Pt(left, 390), soft)

	return draw.PNG(picture)
}
