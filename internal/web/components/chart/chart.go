// Package chart draws a value over time as SVG. Everything is placed in
// percentages and nothing is scaled, so labels keep their size on a phone.
package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Series is at least one point, in order of time, and how to word them.
type Series struct {
	Points   []board.Point
	Zone     *time.Location
	Language i18n.Language
	Show     func(float64) string
}

// A tick is a label, at a percentage of its axis.
type tick struct {
	At    float64
	Label string
}

// A plot is a series laid out on a square of 100 by 100, from its top left.
type plot struct {
	Series
	low, high, step float64
}

const (
	// intervals is about how many parts an axis has.
	intervals = 4
	// shortestSpan is the least that is drawn by the clock. An evening's results are spaced evenly.
	shortestSpan = 48 * time.Hour
)

func byValue(a, b board.Point) int { return cmp.Compare(a.Value, b.Value) }

func (s Series) first() board.Point   { return s.Points[0] }
func (s Series) last() board.Point    { return s.Points[len(s.Points)-1] }
func (s Series) lowest() board.Point  { return slices.MinFunc(s.Points, byValue) }
func (s Series) highest() board.Point { return slices.MaxFunc(s.Points, byValue) }

func layOut(s Series) plot {
	low, high := s.lowest().Value, s.highest().Value
	step := roundStep(max((high-low)/intervals, 0.001))
	if low == high {
		step = roundStep(max(math.Abs(low)/100, 1))
		low, high = low-step, high+step
	}
	for ; ; step = roundStep(step * 1.5) {
		if p := (plot{s, math.Floor(low/step) * step, math.Ceil(high/step) * step, step}); !p.finerThanLabels() {
			return p
		}
	}
}

func (p plot) finerThanLabels() bool {
	ticks := p.valueTicks()
	return len(ticks) > len(slices.CompactFunc(ticks, func(a, b tick) bool { return a.Label == b.Label }))
}

// roundStep is the least of 1, 2, 5, 10, 20… that is at least rough.
func roundStep(rough float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, times := range []float64{1, 2, 5} {
		if unit*times >= rough {
			return unit * times
		}
	}
	return unit * 10
}

func (p plot) evenlySpaced() bool { return p.last().At.Sub(p.first().At) < shortestSpan }

// across counts in milliseconds, because a time.Duration ends at 292 years.
func (p plot) across(at time.Time) float64 {
	start := p.first().At.UnixMilli()
	return 100 * float64(at.UnixMilli()-start) / float64(p.last().At.UnixMilli()-start)
}

func (p plot) x(index int) float64 {
	switch {
	case len(p.Points) == 1:
		return 50
	case p.evenlySpaced():
		return 100 * float64(index) / float64(len(p.Points)-1)
	default:
		return p.across(p.Points[index].At)
	}
}

func (p plot) y(value float64) float64 { return 100 * (p.high - value) / (p.high - p.low) }

func (p plot) line() string {
	var points strings.Builder
	for i, point := range p.Points {
		fmt.Fprintf(&points, "%.2f,%.2f ", p.x(i), p.y(point.Value))
	}
	return points.String()
}

func (p plot) valueTicks() (ticks []tick) {
	for i := range int(math.Round((p.high-p.low)/p.step)) + 1 {
		value := p.low + float64(i)*p.step
		ticks = append(ticks, tick{p.y(value), p.Show(value)})
	}
	return ticks
}

// timeTicks marks round years, or in a shorter history the first and last days.
func (p plot) timeTicks() (ticks []tick) {
	first, last := p.first().At.In(p.Zone), p.last().At.In(p.Zone)
	if years := last.Year() - first.Year(); years >= intervals {
		step := int(roundStep(float64(years) / (intervals + 2)))
		step = max(step, 1)
		for year := (first.Year()/step + 1) * step; year <= last.Year(); year += step {
			ticks = append(ticks, tick{p.across(time.Date(year, time.January, 1, 0, 0, 0, 0, p.Zone)), strconv.Itoa(year)})
		}
		return ticks
	}
	start, end := p.Language.Say(i18n.Date(first)), p.Language.Say(i18n.Date(last))
	if start == end {
		return []tick{{50, start}}
	}
	return []tick{{0, start}, {100, end}}
}

// gutter is the class that leaves room for the longest label of a value.
func (p plot) gutter() string {
	switch length := max(len(p.Show(p.low)), len(p.Show(p.high))); {
	case length <= 5:
		return "gutter-short"
	case length <= 11:
		return "gutter-medium"
	default:
		return "gutter-long"
	}
}

func (s Series) summary() i18n.Message {
	mark := func(p board.Point) i18n.Message {
		return i18n.M("web.chart.mark").With("Value", s.Show(p.Value)).Nest("Date", i18n.Date(p.At.In(s.Zone)))
	}
	if len(s.Points) == 1 {
		return i18n.M("web.chart.single").Nest("Last", mark(s.last()))
	}
	return i18n.M("web.chart.summary").Nest("First", mark(s.first())).Nest("Last", mark(s.last())).
		Nest("Highest", mark(s.highest())).Nest("Lowest", mark(s.lowest()))
}

func percent(at float64) string { return fmt.Sprintf("%.2f%%", at) }

// anchor keeps a label at the end of the time axis inside the chart.
func (t tick) anchor() string {
	switch t.At {
	case 0:
		return "start"
	case 100:
		return "end"
	default:
		return "middle"
	}
}
