// Package dashboard has a signed-in player's own pages: a player's home page, the inbox, their communities, and the form for a new one.
package dashboard

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A Game reads the pet game's parts of the home page.
type Game func(*request.Visit) (gameui.Home, error)

// Routes lists the package's routes.
func Routes(game Game) []request.Route {
	home := request.Private(func(v *request.Visit) error { return showHome(v, game) })
	return []request.Route{
		request.Get("/lobby", home),
		request.Get(urls.Dashboard, home),
		request.Get("/communities/new", request.Private(showCreation)),
		request.Post("/communities/new", request.Private(createCommunity)),
		request.Get("/inbox", showInbox),
		request.Post("/inbox/seen", request.Private(markSeen)),
	}
}

// ownRequests leaves out those of others, which the operator is given too.
func ownRequests(v *request.Visit) ([]community.Request, error) {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	return slices.DeleteFunc(requests, func(r community.Request) bool { return r.Player != v.Actor.Player }), err
}
