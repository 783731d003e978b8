// Package boardadmin is the admin area for boards: their settings, their seasons
// and the ratings that moderators set.
package boardadmin

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get("/boards", community.Moderate, showBoards),
		adminui.Get("/boards/new", community.ManageBoards, showCreation),
		adminui.Post("/boards/new", community.ManageBoards, create),
		adminui.Get("/boards/derive", community.ManageBoards, showDerivation),
		adminui.Post("/boards/derive", community.ManageBoards, derive),
		adminui.Get(one+"/settings", community.ManageBoards, onBoard(showSettings)),
		adminui.Post(one+"/settings", community.ManageBoards, onBoard(saveSettings)),
		adminui.Get(one+"/tags", community.Moderate, onBoard(showTags)),
		adminui.Post(one+"/tags", community.ManageBoards, onBoard(saveTags)),
		adminui.Post(one+"/tags/rename", community.Moderate, onBoard(renameTag)),
		adminui.Get(one+"/deductions", community.Moderate, onBoard(showDeductions)),
		adminui.Post(one+"/deductions", community.Moderate, onBoard(deduct)),
		adminui.Post(one+"/deductions/{arrival}/remove", community.Moderate, onBoard(removeDeduction)),
		adminui.Get(one+"/archive", community.ManageBoards, onBoard(askToArchive)),
		adminui.Post(one+"/archive", community.ManageBoards, onBoard(archive)),
		adminui.Post(one+"/reopen", community.ManageBoards, onBoard(reopen)),
		adminui.Get(one+"/seasons", community.ManageBoards, onBoard(showSeasons)),
		adminui.Get(one+"/seasons/end", community.ManageBoards, onBoard(askToEndSeason)),
		adminui.Post(one+"/seasons/end", community.ManageBoards, onBoard(endSeason)),
		adminui.Get(one+"/seasons/{season}/reopen", community.ManageBoards, onBoard(askToReopenSeason)),
		adminui.Post(one+"/seasons/{season}/reopen", community.ManageBoards, onBoard(reopenSeason)),
		adminui.Get(one+"/predictions", community.ManageBoards, onBoard(showPredictions)),
		adminui.Post(one+"/predictions", community.ManageBoards, onBoard(adopt)),

		adminui.Get(one+"/ratings", community.Moderate, onBoard(showRatings)),
		adminui.Post(one+"/ratings", community.Moderate, onBoard(setRating)),
		adminui.Get(one+"/ratings/{arrival}/remove", community.Moderate, onBoard(askToUnsetRating)),
		adminui.Post(one+"/ratings/{arrival}/remove", community.Moderate, onBoard(unsetRating)),
	}
}

const one = "/boards/b/{board}"

func onBoard(handler func(*request.Visit, board.View) error) adminui.Handler {
	return func(v *request.Visit, _ community.Access) error {
		b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.See)
		if err != nil {
			return err
		}
		return handler(v, b)
	}
}

func showBoards(v *request.Visit, a community.Access) error {
	all, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(listPage(a, all))
}

// tabs are those of a board's admin pages that the actor may open.
func tabs(ctx context.Context, b board.View) (links []ui.Link) {
	add := func(label i18n.Message, path string) {
		path = adminui.BoardPath(b, path)
		links = append(links, ui.Link{Label: ui.Say(ctx, label), Path: path, Current: path == request.From(ctx).Request.URL.Path})
	}
	if b.Access.May(community.ManageBoards) {
		add(i18n.M("web.admin.settings"), "/settings")
		add(i18n.M("web.boardadmin.seasons"), "/seasons")
	}
	if b.Access.May(community.ManageBoards) || len(b.AskedTags()) > 0 {
		add(i18n.M("web.tags.title"), "/tags")
	}
	if b.Type.AwardsPoints() && b.From == nil {
		add(i18n.M("web.deduction.title"), "/deductions")
	}
	if b.Type.Rated() && b.From == nil {
		add(i18n.M("web.boardadmin.ratings"), "/ratings")
	}
	if b.Type.Rated() && b.Access.May(community.ManageBoards) {
		add(i18n.M("prediction.tab"), "/predictions")
	}
	return links
}
