// Package dashboard has a signed-in player's own pages: a player's home page, the inbox, their communities, and the form for a new one.
package dashboard

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/request"
)

// A Frame gives the page around a player's communities, which are its children.
type Frame func(*request.Visit) (templ.Component, error)

func communityRoutes(frame Frame) []request.Route {
	return []request.Route{
		request.Get("/dashboard", request.Private(func(v *request.Visit) error { return showDashboard(v, frame) })),
		request.Get("/communities/new", request.Private(showCreation)),
		request.Post("/communities/new", request.Private(createCommunity)),
	}
}

func showDashboard(v *request.Visit, frame Frame) error {
	all, err := v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player)
	if err != nil {
		return err
	}
	var run, joined []community.Access
	for _, a := range all {
		switch {
		case a.IsGameCommunity():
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
	home, err := frame(v)
	if err != nil {
		return err
	}
	return v.Render(dashboardPage(home, run, joined, requests))
}

// ownRequests leaves out those of others, which the operator is given too.
func ownRequests(v *request.Visit) ([]community.Request, error) {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	return slices.DeleteFunc(requests, func(r community.Request) bool { return r.Player != v.Actor.Player }), err
}
