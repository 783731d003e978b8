package images

import (
	"image"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/draw"
)

const (
	medalRowHeight = 84
	plainRowHeight = 50
	rowGap         = 6
	padding        = 18
	maxValueWidth  = 330
	maxDetailWidth = 230
	maxTagWidth    = 130
	// minNameWidth is what a plain row's name keeps, at the cost of its detail.
	minNameWidth = 240
)

func (r Row) hasMedal() bool { return r.Medal >= 1 && r.Medal < len(metals) }

func (r Row) height() int {
	if r.hasMedal() {
		return medalRowHeight
	}
	return plainRowHeight
}

func (r Row) frame() draw.Color {
	if r.Highlight {
		return white
	}
	return metals[r.Medal].face
}

func (r Row) ink() draw.Color {
	if color, err := strconv.ParseUint(strings.TrimPrefix(r.Look.Color, "#"), 16, 24); err == nil {
		return draw.Color(color)
	}
	return white
}

// cells are the parts of a row that are set first. The name takes what is left.
type cells struct{ position, detail, value draw.Line }

// columns are the widths that the rows share, so that they line up.
type columns struct{ position, detail, value int }

func (s drawing) rows(rows []Row, top int) {
	set := make([]cells, len(rows))
	widest := columns{position: 50}
	for i, row := range rows {
		set[i] = s.cells(row)
		widest.position = max(widest.position, set[i].position.Width)
		if !row.hasMedal() {
			widest.detail = max(widest.detail, set[i].detail.Width)
			widest.value = max(widest.value, set[i].value.Width)
		}
	}
	for i, row := range rows {
		box := image.Rect(margin, top, width-margin, top+row.height())
		s.backdrop(row, box)
		if row.hasMedal() {
			s.medalRow(row, set[i], widest, box)
		} else {
			s.plainRow(row, set[i], widest, box)
		}
		top = box.Max.Y + rowGap
	}
}

func (s drawing) cells(row Row) cells {
	valueSize, detailWidth := 28, maxDetailWidth
	if row.hasMedal() {
		valueSize, detailWidth = 38, 300
	}
	return cells{
		position: s.Line(strconv.Itoa(row.Position), bold(26), 140),
		detail:   s.Line(row.Detail, draw.Style{Size: 21}, detailWidth),
		value:    s.shrunk(row.Value, valueSize, 22, maxValueWidth),
	}
}

func (s drawing) backdrop(row Row, box image.Rectangle) {
	const radius = 12
	switch {
	case row.Look.Color != "" && (row.Highlight || row.hasMedal()):
		// A colour is readable only on the site's own surfaces.
		s.Gradient(box, radius, row.frame(), raised)
		s.Gradient(box.Inset(2), radius-2, raised, surface)
	case row.Highlight:
		s.Box(box, radius, white)
		s.Gradient(box.Inset(2), radius-2, crimson, crimson.Mix(raised, 0.5))
	case row.hasMedal():
		s.Gradient(box, radius, metals[row.Medal].face, raised)
		s.Gradient(box.Inset(2), radius-2, accent.Mix(raised, 0.2+0.2*float64(row.Medal)), raised.Mix(surface, 0.3))
	default:
		s.Box(box, radius, surface)
	}
}

func (s drawing) medalRow(row Row, set cells, widest columns, box image.Rectangle) {
	if middle := box.Min.Add(image.Pt(padding+widest.position/2, 50)); row.Look.Emoji == "" {
		s.medal(metals[row.Medal], set.position, middle)
	} else {
		if row.emoji != nil {
			s.Picture(image.Rect(-22, -41, 22, 3).Add(middle), row.emoji)
		} else {
			s.centred(s.Line(row.Look.Emoji, bold(38), 2*widest.position), middle.Sub(image.Pt(0, 5)), white)
		}
		s.centred(s.Line(strconv.Itoa(row.Position), bold(18), widest.position),
			middle.Add(image.Pt(0, 25)), metals[row.Medal].shine)
	}
	valueLeft := box.Max.X - padding - set.value.Width
	s.Text(set.value, image.Pt(valueLeft, box.Min.Y+55), metals[row.Medal].shine)
	start := box.Min.Add(image.Pt(2*padding+widest.position, 53))
	if set.detail.Width > 0 {
		start.Y -= 13
		s.Text(set.detail, start.Add(image.Pt(0, 29)), muted)
	}
	s.name(row, 32, start, valueLeft-padding)
}

func (s drawing) plainRow(row Row, set cells, widest columns, box image.Rectangle) {
	baseline := box.Min.Y + 35
	s.centred(set.position, image.Pt(box.Min.X+padding+widest.position/2, baseline-1), muted)
	right := box.Max.X - padding
	s.Text(set.value, image.Pt(right-set.value.Width, baseline), white)
	left := box.Min.X + 2*padding + widest.position
	right -= widest.value + padding
	if widest.detail > 0 && right-widest.detail-padding-left >= minNameWidth {
		s.Text(set.detail, image.Pt(right-set.detail.Width-6, baseline-2), muted)
		right -= set.detail.Width + 6 + padding
	}
	if row.emoji != nil {
		const side = 32
		s.Picture(image.Rect(0, 6-side, side, 6).Add(image.Pt(left, baseline)), row.emoji)
		left += side + padding/2
	} else if emoji := s.Line(row.Look.Emoji, bold(27), widest.position); emoji.Width > 0 {
		s.Text(emoji, image.Pt(left, baseline), white)
		left += emoji.Width + padding/2
	}
	s.name(row, 27, image.Pt(left, baseline), right)
}

// name draws the name, its prestige and then its tag, none going past right.
func (s drawing) name(row Row, size int, start image.Point, right int) {
	const gap, inset = 10, 10
	tag := s.Line(row.Tag, bold(18), min(maxTagWidth, (right-start.X)/3))
	if tag.Width > 0 {
		right -= gap + tag.Width + 2*inset
	}
	var prestige draw.Line
	if row.Look.Prestige > 0 {
		prestige = s.Line(strconv.Itoa(row.Look.Prestige), bold(20), maxTagWidth)
		right -= gap + starWidth + prestige.Width
	}
	name := s.Line(row.Name, bold(size), right-start.X)
	s.Text(name, start, row.ink())
	middle := start.Add(image.Pt(name.Width+gap, -size*3/8))
	if prestige.Width > 0 {
		s.star(middle.Add(image.Pt(starWidth/2-1, 0)))
		s.Text(prestige, middle.Add(image.Pt(starWidth, 7)), gold.shine)
		middle.X += starWidth + prestige.Width + gap
	}
	if tag.Width == 0 {
		return
	}
	fill := crimson
	if row.Highlight || row.hasMedal() {
		fill = surface
	}
	s.Box(image.Rect(0, -14, tag.Width+2*inset, 14).Add(middle), 14, fill)
	s.Text(tag, middle.Add(image.Pt(inset, 6)), white)
}
