// Package images draws the pictures that the site and the bot show: boards and
// property cards.
package images

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"strconv"
	"sync"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/rules/cosmetic"
)

// MaxRows is the most that one picture of a board shows.
const MaxRows = 25

// A Board is one page of standings, already translated.
type Board struct {
	Title, Subtitle, Footer string
	Empty                   string // shown when there are no rows
	Rows                    []Row
}

// A Row is one standing, already translated.
type Row struct {
	Position  int
	Medal     int // 1 to 3, or 0 for none
	Name      string
	Tag       string // a tier, or "bot"; may be empty
	Detail    string // such as "12 W · 1 D · 3 L"
	Value     string
	Highlight bool
	Look      cosmetic.Look
	// emoji is the picture of the look's, if that is a server's own.
	emoji image.Image
}

const (
	night   draw.Color = 0x0D0D0D
	surface draw.Color = 0x260104
	raised  draw.Color = 0x40010D
	accent  draw.Color = 0x8C030E
	crimson draw.Color = 0x8C031C
	white   draw.Color = 0xFFFFFF
	muted   draw.Color = 0xD9BFC2
)

// Everything is twice the size at which Discord shows it.
const (
	width        = 800
	margin       = 20
	headerHeight = 136
	emptyHeight  = 216
	footerHeight = 52
)

// A Painter draws boards, bews and battles. It is safe for concurrent use; keep one.
type Painter struct {
	typesetter *draw.Typesetter
	canvases   sync.Pool
	// drawQueue keeps drawing to half of the processors.
	drawQueue *limiter.Queue
}

// New makes a painter, which loads nothing until it first draws.
func New() *Painter {
	return &Painter{
		typesetter: draw.NewTypesetter(), canvases: sync.Pool{New: func() any { return new(draw.Canvas) }},
		drawQueue: limiter.NewQueue(max(1, runtime.GOMAXPROCS(0)/2)),
	}
}

// A drawing is one picture being drawn.
type drawing struct {
	*draw.Canvas
	*draw.Typesetter
}

// Board draws a PNG that is 800 pixels wide and as tall as its rows need.
func (p *Painter) Board(ctx context.Context, b Board) ([]byte, error) {
	leave, err := p.drawQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	if len(b.Rows) > MaxRows {
		return nil, fmt.Errorf("poster: %d rows, and at most %d fit", len(b.Rows), MaxRows)
	}
	const top = headerHeight + margin
	bottom := top + emptyHeight
	if len(b.Rows) > 0 {
		bottom = top
		for _, row := range b.Rows {
			bottom += row.height() + rowGap
		}
	}
	s := drawing{p.canvases.Get().(*draw.Canvas), p.typesetter}
	defer p.canvases.Put(s.Canvas)
	s.Reset(width, bottom+footerHeight, night)
	s.header(b.Title, b.Subtitle)
	if len(b.Rows) == 0 {
		s.empty(b.Empty, top)
	}
	s.rows(b.Rows, top)
	s.centred(s.Line(b.Footer, draw.Style{Size: 22}, width-2*margin), image.Pt(width/2, bottom+31), muted)
	return s.PNG()
}

func (s drawing) header(title, subtitle string) { s.wideHeader(title, subtitle, width) }

func (s drawing) wideHeader(title, subtitle string, width int) {
	left, room := margin+12, width-200
	s.Gradient(image.Rect(0, 0, width, headerHeight), 0, accent, raised)
	for i, share := range []float64{0.35, 0.7} {
		s.Polygon(image.Pt(width-190+36*i, 0), raised.Mix(surface, share),
			image.Pt(44, 0), image.Pt(190, 0), image.Pt(190, headerHeight), image.Pt(0, headerHeight))
	}
	s.trophy(image.Pt(width-68, 26))
	s.Gradient(image.Rect(0, headerHeight-4, width, headerHeight), 0, gold.face, crimson)
	baseline := 68
	if subtitle == "" {
		baseline = 83
	}
	s.Text(s.shrunk(title, 48, 34, room), image.Pt(left, baseline), white)
	s.Text(s.Line(subtitle, draw.Style{Size: 25}, room), image.Pt(left, 106), white.Mix(muted, 0.5))
}

// empty shows a podium that is there for the taking.
func (s drawing) empty(words string, top int) {
	s.Box(image.Rect(margin, top, width-margin, top+emptyHeight-rowGap), 14, surface)
	for i, place := range []int{2, 1, 3} {
		step := image.Rect(-38, 16+22*place, 38, 132).Add(image.Pt(width/2+(i-1)*82, top))
		s.Box(step, 8, accent.Mix(raised, float64(place-1)*0.35))
		s.centred(s.Line(strconv.Itoa(place), bold(30), step.Dx()), step.Min.Add(image.Pt(38, 36)), metals[place].shine)
	}
	s.centred(s.shrunk(words, 28, 22, width-4*margin), image.Pt(width/2, top+180), white)
}

func bold(size int) draw.Style { return draw.Style{Size: size, Bold: true} }

// shrunk sets bold text smaller before it resorts to cutting it.
func (s drawing) shrunk(text string, size, smallest, room int) draw.Line {
	if full := s.Line(text, bold(size), 2*width).Width; full > room {
		size = max(size*room/full, smallest)
	}
	return s.Line(text, bold(size), room)
}

func (s drawing) centred(line draw.Line, middle image.Point, ink draw.Color) {
	s.Text(line, middle.Sub(image.Pt(line.Width/2, 0)), ink)
}
