package boardui

import (
	"cmp"
	"context"
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// ReadRanking reads the parameters that say which of a board's results count, and how its players are ordered.
func ReadRanking(form request.Form) (board.Ranking, error) {
	season, badSeason := form.Int("season", 0, 0, board.MaxSeasons+1)
	ago, badAgo := form.Int("ago", 0, 0, period.MaxAgo)
	least, badLeast := form.Int("min_results", 0, 0, board.MaxMinResults)
	return board.Ranking{
		Tag: form.Text("tag"), Season: season, Sort: standing.Sort(form.Text("sort")), MinResults: least,
		Period: period.Request{Period: period.Period(form.Text("period")), Ago: ago, From: form.Text("from"), To: form.Text("to")},
	}, cmp.Or(badSeason, badAgo, badLeast)
}

// RankingQuery writes the parameters that ReadRanking reads.
func RankingQuery(r board.Ranking) url.Values {
	query := url.Values{
		"tag": {r.Tag}, "period": {string(r.Period.Period)}, "from": {r.Period.From}, "to": {r.Period.To}, "sort": {string(r.Sort)},
	}
	for name, number := range map[string]int{"season": r.Season, "ago": r.Period.Ago, "min_results": r.MinResults} {
		if number != 0 {
			query.Set(name, strconv.Itoa(number))
		}
	}
	return query
}

// Periods lists the periods for a select.
func Periods(ctx context.Context) (choices []ui.Choice) {
	for _, p := range period.Periods() {
		choices = append(choices, ui.Choice{Value: string(p), Label: ui.Say(ctx, p.Name())})
	}
	return choices
}

// PeriodsOrOwn is Periods after an empty choice, for the one that the board opens on.
func PeriodsOrOwn(ctx context.Context) []ui.Choice {
	return append([]ui.Choice{{Label: ui.Say(ctx, i18n.M("web.period.own"))}}, Periods(ctx)...)
}
