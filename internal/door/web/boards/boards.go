// Package boards shows a board to anyone who may see it: its standings, its
// players, its forecasts, and the views of it that go on other sites.
package boards

import (
	"github.com/placar/placar/internal/door/web/live"
	"github.com/placar/placar/internal/door/web/visit"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	const board = "/c/{community}/b/{board}"
	return []visit.Route{
		visit.Get(board, showStandings),
		visit.Get(board+"/events", events(live.NewStreams())),
		visit.Get(board+"/image.png", newBoardImages().serve),
		visit.Get(board+"/embed", showEmbed),
		visit.Get(board+"/results", showResults),
		visit.Get(board+"/p/{player}", showPlayer),
		visit.Post(board+"/p/{player}", visit.Private(adjust)),
		visit.Get(board+"/chances", showChances),
		visit.Get(board+"/teams", showTeams),
	}
}
