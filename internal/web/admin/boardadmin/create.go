package boardadmin

import (
	"net/url"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showCreation(v *request.Visit, a community.Access) error {
	return v.Render(creationPage(a, adminui.Filled(url.Values{"type": {string(board.Chess)}})))
}

func create(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		slug, err := adminui.Slug(form)
		if err != nil {
			return err
		}
		ref := board.Ref{Community: a.Slug, Board: slug}
		details := board.Details{Name: form.Get("name"), Description: form.Get("description")}
		t := board.Choose(form.Get("type"), &details, a.Language)
		if _, err := v.App.Boards.Create(v.Once(), v.Actor, ref, t, details); err != nil {
			return err
		}
		return v.Done(urls.Board(ref), i18n.M("web.boardadmin.created"))
	}, func(form request.Form) error {
		return v.RenderForm(form, creationPage(a, form))
	})
}
