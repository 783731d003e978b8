// Package boards shows a board to anyone who may see it: its standings, its
// players, its forecasts, and the views of it that go on other sites.
package boards

import (
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const board = "/c/{community}/b/{board}"
	return []request.Route{
		request.Get(board, showStandings),
		request.Get(board+"/events", events(live.NewStreams())),
		request.Get(board+"/image.png", newBoardImages().serve),
		request.Get(board+"/embed", showEmbed),
		request.Get(board+"/results", showResults),
		request.Get(board+"/p/{player}", showPlayer),
		request.Post(board+"/p/{player}", request.Private(adjust)),
		request.Get(board+"/statistics", showStatistics),
		request.Get(board+"/chances", showChances),
		request.Get(board+"/teams", showTeams),
	}
}
