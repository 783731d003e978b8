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
		admin.Get(one+"/settings", community.ManageBoards, onBoard(showSettings)),
		admin.Post(one+"/settings", community.ManageBoards, onBoard(saveSettings)),
		admin.Get(one+"/archive", community.ManageBoards, onBoard(askToArchive)),
		admin.Post(one+"/archive", community.ManageBoards, onBoard(archive)),
		admin.Post(one+"/reopen", community.ManageBoards, onBoard(reopen)),
		admin.Get(one+"/seasons", community.ManageBoards, onBoard(showSeasons)),
		admin.Get(one+"/seasons/end", community.ManageBoards, onBoard(askToEndSeason)),
		admin.Post(one+"/seasons/end", community.ManageBoards, onBoard(endSeason)),
		admin.Get(one+"/seasons/{season}/reopen", community.ManageBoards, onBoard(askToReopenSeason)),
		admin.Post(one+"/seasons/{season}/reopen", community.ManageBoards, onBoard(reopenSeason)),
		admin.Get(one+"/ratings", community.Moderate, onBoard(showRatings)),
		admin.Post(one+"/ratings", community.Moderate, onBoard(setRating)),
		admin.Get(one+"/ratings/{arrival}/remove", community.Moderate, onBoard(askToUnsetRating)),
		admin.Post(one+"/ratings/{arrival}/remove", community.Moderate, onBoard(unsetRating)),
	}
}

const one = "/boards/b/{board}"

func onBoard(handler func(*visit.Visit, board.View) error) admin.Handler {
	return func(v *visit.Visit, _ community.Access) error {
		b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.See)
		if err != nil {
			return err
		}
		return handler(v, b)
	}
}

func showBoards(v *visit.Visit, a community.Access) error {
	all, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(listPage(a, all))
}

// tabs are those of a board's admin pages that the actor may open.
func tabs(ctx context.Context, b board.View) (links []ui.Link) {
	add := func(label i18n.Message, path string) {
		path = admin.BoardPath(b, path)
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
