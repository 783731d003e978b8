package boards

import (
	"context"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/urls"
)

// typedRankingFields are those of a ranking that a visitor types, and so can get wrong.
func typedRankingFields() []string { return []string{"from", "to", "min_results"} }

func (l listing) pathOf(r board.Ranking) string {
	return urls.With(urls.Board(l.Ref()), boardui.RankingQuery(r))
}

// periodLinks lead to the present day, week and so on, in the same order of players. Without seasons, a board's season is all time.
func (l listing) periodLinks(ctx context.Context) (links []ui.Link) {
	periods, shown := period.Periods(), l.Span.Period
	if l.Span.IsSeason() {
		shown = period.Season
	}
	if len(l.SeasonEnds) == 0 {
		periods = []period.Period{period.All, period.Day, period.Week, period.Month, period.Year}
		if l.Span.IsSeason() {
			shown = period.All
		}
	}
	for _, p := range periods {
		r := board.Ranking{Tag: l.Asked.Tag, Period: period.Request{Period: p}, Sort: l.Sort, MinResults: l.Asked.MinResults}
		label := ui.Say(ctx, i18n.M("web.period.short."+string(p)))
		links = append(links, ui.Link{Label: label, Path: l.pathOf(r), Current: p == shown && l.Asked.Period.Ago == 0})
	}
	return links
}

// pathAgo leads to the period that is some before the one shown.
func (l listing) pathAgo(periods int) string {
	l.Asked.Period.Ago += periods
	return l.pathOf(l.Asked)
}

func (l listing) choosesSeason() bool { return len(l.SeasonEnds) > 0 && l.Span.IsSeason() }

// rollover tells live.js when the address comes to mean the next period.
func (l listing) rollover() templ.Attributes {
	if !l.Span.Period.Repeats() {
		return nil
	}
	next := l.Span.Period.Start(l.Span.Start, 1+l.Asked.Period.Ago)
	return templ.Attributes{"data-until": strconv.FormatInt(next.UnixMilli(), 10)}
}

func (l listing) sortChoices(ctx context.Context) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Say(ctx, l.ValueName())}}
	for _, by := range standing.Sorts()[1:] {
		choices = append(choices, ui.Choice{Value: string(by), Label: ui.Say(ctx, by.Name())})
	}
	return choices
}

// refused reports whether the form's refusal is at one of some fields.
func (view standingsView) refused(fields ...string) bool {
	return view.Form.Refusal != nil && slices.Contains(fields, view.Form.Refusal.Field)
}
