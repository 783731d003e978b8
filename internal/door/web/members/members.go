// Package members lets a player join and leave a community, see who is in it, and claim a guest.
package members

import (
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/page"
)

const membersPerPage = 50

// Routes lists the package's routes.
func Routes() []visit.Route {
	return append(visit.LinkRoutes(community.JoinPath, showJoinLink, joinByLink),
		visit.Get("/c/{community}/members", showMembers),
		visit.Get("/c/{community}/members/names", showNames),
		visit.Post("/c/{community}/join", join),
		visit.Post("/c/{community}/leave", leave),
		visit.Post("/c/{community}/claim", claim))
}

type membersView struct {
	community.Access
	Form    visit.Form
	Page    page.Request
	Members page.Of[community.Member]
	Claimed []id.Player
}

func showMembers(v *visit.Visit) (err error) {
	view := membersView{Form: v.Query()}
	if view.Access, err = v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See); err != nil {
		return err
	}
	if view.Page, err = view.Form.Page(membersPerPage); err != nil {
		return err
	}
	filter := community.MemberFilter{Search: view.Form.Text("search"), Page: view.Page}
	if view.Members, err = v.App.Communities.Members(v.Context(), v.Actor, view.Slug, filter); err != nil {
		return err
	}
	if view.Claimed, err = Claimed(v, view.Access); err != nil {
		return err
	}
	return v.Render(membersPage(view))
}
