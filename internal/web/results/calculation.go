package results

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/web/components/resultui"
	"github.com/placar/placar/internal/web/components/ui"
)

// A calculation spells out a settlement from its stored numbers alone, so that it
// reads the same whatever has changed since.
type calculation struct {
	result.Breakdown
	board board.Board
}

func calculationOf(r result.Receipt, s result.Settlement) calculation {
	return calculation{s.Breakdown, r.Board.Board}
}

// decimals is how finely a receipt shows ratings: finer than a board does, or sums would not add up.
func (w calculation) decimals() int { return w.Rating.Decimals() + 1 }

func (w calculation) value(ctx context.Context, value float64) string {
	if !w.board.Type.Rated() {
		return w.board.Show(ui.Language(ctx), value)
	}
	return ui.Decimal(ctx, value, w.decimals(), w.decimals())
}

func (w calculation) move(ctx context.Context, before *float64, after float64) string {
	if before == nil {
		return w.value(ctx, after)
	}
	return w.value(ctx, *before) + " → " + w.value(ctx, after)
}

func (w calculation) lines(ctx context.Context, f result.SeatBreakdown, outcome match.Outcome) []resultui.Line {
	switch {
	case w.board.Type.Rated() && match.IsForfeit(w.finishes()):
		return []resultui.Line{{Label: i18n.M("web.receipt.unrated"), Text: w.value(ctx, f.After)}}
	case w.board.Type.Rated():
		return w.ratingLines(ctx, f)
	case w.board.Type.ByPlace():
		seat := slices.IndexFunc(w.Seats, func(s result.SeatBreakdown) bool { return s.Player == f.Player })
		return []resultui.Line{
			{Label: i18n.M("web.receipt.place_points"), Text: w.value(ctx, w.Places.For(w.finishes(), seat).Float())},
			{Label: i18n.M("web.receipt.total"), Text: w.move(ctx, f.Before, f.After)},
		}
	case w.board.Type.Together():
		return []resultui.Line{{Label: w.board.Type.ValueName(), Text: w.move(ctx, f.Before, f.After)}}
	case w.board.Type.Tabled():
		return []resultui.Line{{Label: i18n.M("web.receipt.table_points"), Text: w.sum(ctx, f, w.Table.For(outcome))}}
	case w.board.Type.Sums():
		return []resultui.Line{{Label: i18n.M("web.receipt.total"), Text: w.sum(ctx, f, *f.Score)}}
	case w.board.Type.KeepsBest():
		return []resultui.Line{w.bestLine(ctx, f)}
	default:
		return nil
	}
}

func (w calculation) finishes() []match.Finish {
	finishes := make([]match.Finish, len(w.Seats))
	for i, s := range w.Seats {
		finishes[i] = match.Finish{Side: s.Side, Place: s.Place, Forfeited: s.Forfeited}
	}
	return finishes
}

func (w calculation) sum(ctx context.Context, f result.SeatBreakdown, added score.Score) string {
	sign := "+"
	if added < 0 {
		sign = "−"
	}
	return fmt.Sprintf("%s %s %s = %s", w.value(ctx, *f.Before), sign, w.value(ctx, math.Abs(added.Float())), w.value(ctx, f.After))
}

func (w calculation) bestLine(ctx context.Context, f result.SeatBreakdown) resultui.Line {
	switch {
	case f.Before == nil:
		return resultui.Line{Label: i18n.M("web.receipt.first_best"), Text: w.value(ctx, f.After)}
	case *f.Before == f.After:
		return resultui.Line{Label: i18n.M("web.receipt.same_best"), Text: w.value(ctx, f.After)}
	default:
		return resultui.Line{Label: i18n.M("web.receipt.new_best"), Text: w.move(ctx, f.Before, f.After)}
	}
}

func (w calculation) ratingLines(ctx context.Context, f result.SeatBreakdown) (lines []resultui.Line) {
	expected, actual := ui.Decimal(ctx, f.Expected, 2, 3), ui.Decimal(ctx, f.Actual, 0, 3)
	if w.hasAdvantage(f.Side) {
		lines = append(lines, resultui.Line{Label: i18n.M("web.setting.advantage"), Text: "+" + ui.Decimal(ctx, w.Rating.Advantage, 0, 3)})
	}
	lines = append(lines,
		resultui.Line{Label: i18n.M("web.receipt.expected"), Text: w.expectation(ctx, f) + expected},
		resultui.Line{Label: i18n.M("web.receipt.actual"), Text: actual})
	formula := ""
	switch k := ui.Decimal(ctx, w.Rating.K, 0, 3); {
	case w.Rating.System != rating.Elo:
		deviation := w.move(ctx, &f.DeviationBefore, f.DeviationAfter)
		lines = append(lines, resultui.Line{Label: i18n.M("web.receipt.deviation"), Text: deviation})
		surprise, scale := w.factors(ctx, f)
		lines = append(lines, resultui.Line{Label: i18n.M("web.receipt.surprise"), Text: surprise})
		formula = fmt.Sprintf("%s × (%s) / %s = ", w.variance(ctx, f), surprise, scale)
	case f.Multiplier == 0:
		lines = append(lines, resultui.Line{Label: i18n.M("web.setting.margin"), Text: ui.Say(ctx, i18n.M("web.receipt.margin_varies"))})
	case f.Multiplier == 1:
		formula = fmt.Sprintf("%s × (%s − %s) = ", k, actual, expected)
	default:
		multiplier := ui.Decimal(ctx, f.Multiplier, 2, 3)
		lines = append(lines, resultui.Line{Label: i18n.M("web.setting.margin"), Text: "× " + multiplier})
		formula = fmt.Sprintf("%s × %s × (%s − %s) = ", k, multiplier, actual, expected)
	}
	return append(lines,
		resultui.Line{Label: i18n.M("web.receipt.change"), Text: formula + ui.Signed(ctx, resultui.RatingChange(f), w.decimals())},
		resultui.Line{Label: i18n.M("web.receipt.rating"), Text: w.move(ctx, f.Before, f.After)})
}

func (w calculation) factors(ctx context.Context, f result.SeatBreakdown) (surprise, scale string) {
	sides, deviations := 0, make([]float64, len(w.Seats))
	for i, seat := range w.Seats {
		sides, deviations[i] = max(sides, seat.Side+1), seat.DeviationBefore
	}
	before := rating.Skill{Rating: *f.Before, Deviation: f.DeviationBefore}
	after := rating.Skill{Rating: f.After, Deviation: f.DeviationAfter}
	gap, divisor := w.Rating.Factors(before, after, sides, deviations)
	return ui.Signed(ctx, gap, 4), ui.Decimal(ctx, divisor, 0, 3)
}

// variance writes the factor by which a less sure rating moves further.
func (w calculation) variance(ctx context.Context, f result.SeatBreakdown) string {
	if w.Rating.System == rating.Glicko2 {
		return w.value(ctx, f.DeviationAfter) + "²"
	}
	return fmt.Sprintf("(%s² + %s²)", w.value(ctx, f.DeviationBefore), ui.Decimal(ctx, *w.Rating.Tau, 0, 3))
}

func (w calculation) hasAdvantage(side int) bool {
	return side == 0 && !w.Neutral && w.Rating.Advantage != 0
}

// expectation is the left of Elo's equation, where there are two sides. With
// more, the expected score is a mean of as many equations as opponents.
func (w calculation) expectation(ctx context.Context, f result.SeatBreakdown) string {
	var ratings, sizes [2]float64
	for _, s := range w.Seats {
		if s.Side > 1 || w.Rating.System != rating.Elo {
			return ""
		}
		ratings[s.Side] += *s.Before
		sizes[s.Side]++
	}
	strength := func(side int) string {
		mean := ratings[side] / sizes[side]
		if w.hasAdvantage(side) {
			mean += w.Rating.Advantage
		}
		return w.value(ctx, mean)
	}
	return fmt.Sprintf("1 / (1 + 10^((%s − %s) / 400)) = ", strength(1-f.Side), strength(f.Side))
}

// explanation says what the lines leave out.
func (w calculation) explanation() i18n.Message {
	return i18n.M("web.receipt.about_" + string(w.Rating.System))
}
