package images

import (
	"context"
	"image"

	"github.com/placar/placar/internal/platform/draw"
)

// The measures of a bracket, in pixels.
const (
	cardWidth     = 280
	columnGap     = 40
	lineHeight    = 36
	cardGap       = 16
	headingHeight = 52
	stroke        = 2
)

func bandHeight(band []Column) (height int) {
	for _, column := range band {
		for _, card := range column.Cards {
			height = max(height, len(column.Cards)*(len(card)*lineHeight+cardGap))
		}
	}
	return headingHeight + height
}

// Bracket draws a PNG that is as large as its columns need.
func (p *Painter) Bracket(ctx context.Context, b Bracket) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	wide, high := width, headerHeight+footerHeight
	for _, band := range b.Bands {
		wide, high = max(wide, 2*margin+len(band)*(cardWidth+columnGap)-columnGap), high+bandHeight(band)
	}
	s := drawing{new(draw.Canvas), p.typesetter}
	s.Reset(wide, high, night)
	s.wideHeader(b.Title, b.Subtitle, wide)
	top := headerHeight
	for _, band := range b.Bands {
		step := cardWidth + columnGap
		if len(b.Bands) == 1 {
			step = (wide - 2*margin + columnGap) / len(band)
		}
		for i, column := range band {
			s.column(column, image.Rect(0, 0, step-columnGap, bandHeight(band)).Add(image.Pt(margin+i*step, top)))
		}
		top += bandHeight(band)
	}
	s.centred(s.Line(b.Footer, draw.Style{Size: 22}, wide-2*margin), image.Pt(wide/2, top+31), muted)
	return s.PNG()
}

func (s drawing) column(c Column, box image.Rectangle) {
	s.Text(s.Line(c.Name, bold(22), box.Dx()), box.Min.Add(image.Pt(4, headingHeight-14)), gold.face)
	room := (box.Dy() - headingHeight) / len(c.Cards)
	for i, lines := range c.Cards {
		if len(lines) == 0 {
			continue
		}
		middle := box.Min.Y + headingHeight + i*room + room/2
		s.card(lines, image.Rect(box.Min.X, middle-len(lines)*lineHeight/2, box.Max.X, middle+len(lines)*lineHeight/2))
		if !c.Leads {
			continue
		}
		bend, next := box.Max.X+columnGap/2, middle
		if c.Joins {
			next += room / 2 * (1 - 2*(i%2))
		}
		for _, line := range []image.Rectangle{
			image.Rect(box.Max.X, middle, bend, middle), image.Rect(bend, middle, bend, next), image.Rect(bend, next, box.Max.X+columnGap, next),
		} {
			s.Box(image.Rectangle{line.Min, line.Max.Add(image.Pt(stroke, stroke))}, 0, accent.Mix(muted, 0.3))
		}
	}
}

func (s drawing) card(lines []CardLine, box image.Rectangle) {
	const padding = 12
	s.Box(box, 8, raised)
	for i, line := range lines {
		top, ink := box.Min.Y+i*lineHeight, muted.Mix(raised, 0.25)
		if line.Bright {
			ink = white
		}
		if i > 0 {
			s.Box(image.Rect(box.Min.X, top, box.Max.X, top+1), 0, night)
		}
		mark := s.Line(line.Mark, bold(22), box.Dx()/3)
		s.Text(mark, image.Pt(box.Max.X-padding-mark.Width, top+26), ink)
		s.Text(s.Line(line.Name, draw.Style{Size: 22, Bold: line.Bright}, box.Dx()-3*padding-mark.Width),
			image.Pt(box.Min.X+padding, top+26), ink)
	}
}
