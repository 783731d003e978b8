package players

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// latestBattles is how many stand beside the Arena's ranking.
const latestBattles = 8

// A rankedPlayer is a row of either of the game's rankings.
type rankedPlayer struct {
	position int
	person   community.Person
	value    templ.Component
}

func showRichest(v *request.Visit) error {
	request, err := v.Query().Page(rankedPerPage)
	if err != nil {
		return err
	}
	found, err := v.App.Wallets.Richest(v.Context(), request)
	if err != nil {
		return err
	}
	var rows []rankedPlayer
	for _, r := range found.Items {
		rows = append(rows,
			rankedPlayer{r.Position, community.Person{Name: r.Nickname, Nickname: r.Nickname}, gameui.Rewbs(r.Balance)})
	}
	return v.Render(richestPage(rows, ui.Paging{Request: request, More: found.More}))
}

func showArena(v *request.Visit) error {
	request, err := v.Query().Page(rankedPerPage)
	if err != nil {
		return err
	}
	found, err := v.App.Duels.Standings(v.Context(), request)
	if err != nil {
		return err
	}
	latest, err := v.App.Duels.History(v.Context(), 0, pagination.Request{Limit: latestBattles})
	if err != nil {
		return err
	}
	var rows []rankedPlayer
	for _, s := range found.Rows {
		rows = append(rows, rankedPlayer{s.Position, s.Player, plain(found.Show(v.Language, s.Value))})
	}
	return v.Render(arenaPage(rows,
		ui.Paging{Request: request, More: request.Offset+request.Limit < found.Total, Total: found.Total}, latest.Items))
}
