// Package home has the pages that visitors start from: the site's and each community's.
package home

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/game"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/page"
)

// communitiesPerPage fills rows of two cards or of three.
const communitiesPerPage = 24

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		visit.Get("/{$}", showHome),
		visit.Get("/communities", listing(communitiesPage)),
		visit.Get("/c/{community}", showCommunity),
	}
}

func showHome(v *visit.Visit) error {
	if v.SignedIn() {
		return v.Redirect("/lobby")
	}
	on, err := game.On(v)
	if err != nil {
		return err
	}
	if on {
		return listing(landingPage)(v)
	}
	return listing(homePage)(v)
}

type directoryView struct {
	Request     page.Request
	Communities page.Of[community.Access]
	// AnyMembersOnly is read only if the visitor can see none.
	AnyMembersOnly bool
}

// listing shows a page that lists communities.
func listing(show func(directoryView) templ.Component) visit.Handler {
	return func(v *visit.Visit) error {
		request, err := v.Query().Page(communitiesPerPage)
		if err != nil {
			return err
		}
		communities, err := v.App.Communities.List(v.Context(), v.Actor, request)
		if err != nil {
			return err
		}
		view := directoryView{Request: request, Communities: communities}
		if len(communities.Items) == 0 {
			if view.AnyMembersOnly, err = v.App.Communities.AnyMembersOnly(v.Context()); err != nil {
				return err
			}
		}
		return v.Render(show(view))
	}
}
