// Package home has the pages that visitors start from: the site's and each community's.
package home

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
)

// communitiesPerPage fills rows of two cards or of three.
const communitiesPerPage = 24

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/{$}", showHome),
		request.Get("/communities", listing(communitiesPage)),
		request.Get("/c/{community}", showCommunity),
	}
}

func showHome(v *request.Visit) error {
	if v.SignedIn() {
		return v.Redirect("/lobby")
	}
	on, err := gameui.On(v)
	if err != nil {
		return err
	}
	if on {
		return listing(landingPage)(v)
	}
	return listing(homePage)(v)
}

type directoryView struct {
	Request     pagination.Request
	Communities pagination.Of[community.Access]
	// AnyMembersOnly is read only if the visitor can see none.
	AnyMembersOnly bool
}

// listing shows a page that lists communities.
func listing(show func(directoryView) templ.Component) request.Handler {
	return func(v *request.Visit) error {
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
