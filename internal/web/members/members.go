// Package members lets a player join and leave a community, see who is in it, and claim a guest.
package members

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
)

const membersPerPage = 50

// Routes lists the package's routes.
func Routes() []request.Route {
	return append(request.LinkRoutes(community.JoinPath, showJoinLink, joinByLink),
		request.Get("/c/{community}/members", showMembers),
		request.Get("/c/{community}/members/names", showNames),
		request.Post("/c/{community}/join", join),
		request.Post("/c/{community}/leave", leave),
		request.Post("/c/{community}/claim", claim))
}

type membersView struct {
	community.Access
	Form    request.Form
	Page    pagination.Request
	Members pagination.Of[community.Member]
	Claimed []id.Player
}

func showMembers(v *request.Visit) (err error) {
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
	if view.Claimed, err = memberui.Claimed(v, view.Access); err != nil {
		return err
	}
	return v.Render(membersPage(view))
}
