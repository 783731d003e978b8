// Package dashboard has a player's own communities, under their game, and the form for a new one.
package dashboard

import (
	"slices"

	"github.com/placar/placar/internal/door/web/den"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
)

// CommunityRoutes lists the package's routes.
func CommunityRoutes() []visit.Route {
	return []visit.Route{
		visit.Get("/dashboard", visit.Private(showDashboard)),
		visit.Get("/communities/new", visit.Private(showFounding)),
		visit.Post("/communities/new", visit.Private(found)),
	}
}

func showDashboard(v *visit.Visit) error {
	all, err := v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player)
	if err != nil {
		return err
	}
	var run, joined []community.Access
	for _, a := range all {
		switch {
		case a.IsHouse():
		case a.May(community.SeeLog):
			run = append(run, a)
		default:
			joined = append(joined, a)
		}
	}
	requests, err := ownRequests(v)
	if err != nil {
		return err
	}
	home, err := den.Home(v)
	if err != nil {
		return err
	}
	return v.Render(dashboardPage(home, run, joined, requests))
}

// ownRequests leaves out those of others, which the operator is given too.
func ownRequests(v *visit.Visit) ([]community.Request, error) {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	return slices.DeleteFunc(requests, func(r community.Request) bool { return r.Player != v.Actor.Player }), err
}
