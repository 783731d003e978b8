package images

import (
	"context"
	"image"
	"strings"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/period"
)

// A DailyRun is what the picture of a run shows, which gives away nothing of its shops or rivals.
type DailyRun struct {
	Day      period.UTCDay
	Nickname string
	Points   int
	Record   []match.Outcome
	Streak   int
	// Bew is the player's own. With none, the day's mascot stands there.
	Bew    bew.ID
	Outfit bew.Outfit
}

// DailyRun is a PNG to share, of the size of a bew's. It shows the address of the site, unless that is empty.
func (p *Painter) DailyRun(ctx context.Context, run DailyRun, site string, l i18n.Language) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	const left, room, square, gap = 330, 440, 62, 12
	fills := map[match.Outcome]draw.Color{"": 0x4A1820, match.Won: 0x3FAE5E, match.Drawn: 0xFFCE3D, match.Lost: 0xEE4048}
	picture := image.NewRGBA(image.Rect(0, 0, BewWidth, BewHeight))
	sketch.New(BewWidth, BewHeight, func(pen sketch.Pen) {
		pen.Fill(sketch.Box(0, 0, BewWidth, BewHeight, 0), 0x260104)
		pen.Fill(sketch.Star(165, 210, 155, 124, 16), 0x5A0412)
		rounds := make([]match.Outcome, casualgame.Daily.Rounds())
		copy(rounds, run.Record)
		for i, outcome := range rounds {
			pen.Fill(sketch.Box(float64(left+i*(square+gap)), 176, square, square, 12), fills[outcome])
		}
	}).Paint(picture, picture.Rect)
	if run.Bew.IsZero() {
		run.Bew, run.Outfit = bewart.Mascot(run.Day), bew.Outfit{Hat: "party"}
	}
	bewart.Figure(run.Bew, run.Outfit).Paint(picture, image.Rect(45, 85, 285, 325))
	write := func(text string, size, y int, ink draw.Color) {
		p.typesetter.Line(text, draw.Style{Size: size, Bold: true}, room).Paint(picture, image.Pt(left, y), ink)
	}
	write("Rewbs · "+l.Say(i18n.Date(run.Day.Start())), 24, 62, 0xD9BFC2)
	write(run.Nickname, 48, 116, 0xFFFFFF)
	write(l.Say(casualgame.TwistOf(run.Day).Name()), 24, 152, 0xD9BFC2)
	write(l.Say(i18n.M("daily.points").Count(run.Points)), 64, 308, 0xFFCE54)
	write(l.Say(i18n.M("daily.streak").Count(run.Streak)), 26, 348, 0xFFFFFF)
	_, site, _ = strings.Cut(site, "://")
	write(site, 22, 390, 0xD9BFC2)
	return draw.PNG(picture)
}
