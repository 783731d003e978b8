package images

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/profile"
	"github.com/placar/placar/internal/rules/leveling"
)

// MaxBestPositions is how many positions a profile's card shows.
const MaxBestPositions = 3

// A Profile is a player's card, already translated.
type Profile struct {
	Name, Rank, LevelWord, Progress, Footer string
	Level                                   int
	// Filled is how far they are through the level, from 0 to 1.
	Filled float64
	// BestPositions are their best positions, each with its board's name in place of their own.
	BestPositions []Row
}

// OfProfile describes a player's progress, and their best positions among some careers.
func OfProfile(l i18n.Language, name string, p profile.Profile, careers []board.Career) Profile {
	bar := leveling.Progress(p.XP)
	card := Profile{
		Name: name, Rank: l.Say(leveling.RankOf(bar.Level).Name()), Level: bar.Level, LevelWord: l.Say(i18n.M("poster.level")),
		Filled:   float64(bar.Into) / float64(bar.Step),
		Progress: l.Say(i18n.M("poster.progress").Int("Into", int(bar.Into)).Int("Span", int(bar.Step)).Int("Next", bar.Level+1)),
		Footer:   l.Say(i18n.M("poster.totals").Int("XP", int(p.XP)).Count(len(p.Cards))),
	}
	for _, c := range careers {
		if s := c.Standings[0]; s.Position > 0 {
			card.BestPositions = append(card.BestPositions, Row{
				Position: s.Position, Medal: s.Medal, Name: c.Name, Tag: s.Tier,
				Detail: Record(c.Board, l, s), Value: c.Show(l, s.Value),
			})
		}
	}
	slices.SortStableFunc(card.BestPositions, func(a, b Row) int { return cmp.Compare(a.Position, b.Position) })
	card.BestPositions = card.BestPositions[:min(len(card.BestPositions), MaxBestPositions)]
	return card
}

// Key differs between cards whose pictures would.
func (card Profile) Key() string { return keyOf(card) }

// Profile draws a PNG that is 800 pixels wide.
func (p *Painter) Profile(ctx context.Context, card Profile) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	const top, left, radius = 232, 220, 78
	bottom := top + margin
	for _, row := range card.BestPositions {
		bottom += row.height() + rowGap
	}
	if len(card.BestPositions) == 0 {
		bottom = top
	}
	s := drawing{p.canvases.Get().(*draw.Canvas), p.typesetter}
	defer p.canvases.Put(s.Canvas)
	s.Reset(width, bottom+footerHeight, night)
	s.Gradient(image.Rect(0, 0, width, top), 0, accent, surface)
	s.Gradient(image.Rect(0, top-4, width, top), 0, gold.face, crimson)

	middle := image.Pt(margin+12+radius, top/2-2)
	s.Disc(middle, radius, gold.face)
	s.Disc(middle, radius-7, surface)
	s.centred(s.Line(card.LevelWord, bold(20), 2*radius), middle.Sub(image.Pt(0, 28)), muted)
	s.centred(s.shrunk(strconv.Itoa(card.Level), 68, 30, 120), middle.Add(image.Pt(0, 38)), gold.shine)

	const room = width - left - margin - 12
	s.Text(s.shrunk(card.Name, 50, 32, room), image.Pt(left, 74), white)
	s.Text(s.Line(card.Rank, bold(27), room), image.Pt(left, 114), gold.shine)
	track := image.Rect(left, 136, left+room, 162)
	s.Box(track, 13, night)
	if track.Max.X = left + int(card.Filled*room); card.Filled > 0 {
		s.Gradient(track.Union(image.Rect(left, 136, left+26, 162)), 13, gold.face, gold.shine)
	}
	s.Text(s.Line(card.Progress, draw.Style{Size: 23}, room), image.Pt(left, 196), white)

	s.rows(card.BestPositions, top+margin)
	s.centred(s.Line(card.Footer, draw.Style{Size: 22}, width-2*margin), image.Pt(width/2, bottom+31), muted)
	return s.PNG()
}
