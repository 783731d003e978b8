// Package boardadmin is the admin area for boards: their settings, their seasons
// and the ratings that moderators set.
package boardadmin

import (
	"context"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		admin.Get("/boards", community.Moderate, showBoards),
		admin.Get("/boards/new", community.ManageBoards, showCreation),
		admin.Post("/boards/new", community.ManageBoards, create),
	}
}

func showBoards(v *visit.Visit, a community.Access) error {
	all, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(listPage(a, all))
}

// pathOf is the address of one of a board's admin pages.
func pathOf(b board.View, path string) string { return admin.Path(b.Access, "/boards/b/"+b.Slug+path) }

// tabs are those of a board's admin pages that the actor may open.
func tabs(ctx context.Context, b board.View) (links []ui.Link) {
	add := func(label i18n.Message, path string) {
		path = pathOf(b, path)
		links = append(links, ui.Link{Label: ui.Say(ctx, label), Path: path, Current: path == visit.From(ctx).Request.URL.Path})
	}
	if b.Access.May(community.ManageBoards) {
		add(i18n.M("web.admin.settings"), "/settings")
		add(i18n.M("web.boardadmin.seasons"), "/seasons")
	}
	if b.Type.Rated() {
		add(i18n.M("web.boardadmin.ratings"), "/ratings")
	}
	return links
}
