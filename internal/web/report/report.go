// Package report has the form that reports a result, and that edits one.
package report

import (
	"context"
	"net/url"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const report, edit = "/c/{community}/b/{board}/report", "/results/{result}/edit"
	return []request.Route{
		request.Get(report, showReport),
		request.Post(report, sendReport).WithFile(upload.MaxBytes),
		request.Get(edit, showEdit),
		request.Post(edit, sendEdit).WithFile(upload.MaxBytes),
	}
}

func openBoard(v *request.Visit) (reportForm, error) {
	b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.Play)
	if err != nil {
		return reportForm{}, err
	}
	return reportForm{Board: b}, b.RequireOpen()
}

func showReport(v *request.Visit) error {
	s, err := openBoard(v)
	if err != nil {
		return err
	}
	s.Values = url.Values{}
	if split, err := tag.Parse("tag", v.Query().Text("tag")); err == nil {
		s.fillTags("", tag.Set{split})
	}
	if s.Board.Access.Status == community.Active {
		own, err := v.App.Communities.Member(v.Context(), v.Actor, v.Community(), community.Who{ID: v.Actor.Player})
		if err != nil {
			return err
		}
		s.seatPlayer(0, own.Person)
		if s.Board.Type.TakesEndings() {
			s.Set(layoutField, duelLayout)
		}
	}
	return s.render(v)
}

func sendReport(v *request.Visit) error {
	s, err := openBoard(v)
	if err != nil {
		return err
	}
	return s.receive(v, func(ctx context.Context, _ request.Form, draft result.Draft) error {
		r, err := v.App.Results.Report(ctx, v.Actor, v.Board(), draft)
		if err != nil {
			return err
		}
		return v.Done(urls.Result(r.ID), i18n.M("web.report.done_"+string(r.Status)))
	})
}

// receive reads the form that was sent, and shows it again unless submit accepts its draft.
func (s reportForm) receive(v *request.Visit, submit func(context.Context, request.Form, result.Draft) error) (err error) {
	var picture []byte
	s.Form, picture, err = v.Upload()
	s.LostPicture = picture != nil
	refuse := func(err error) error {
		if err := s.Refuse(err); err != nil {
			return err
		}
		return s.render(v)
	}
	if err != nil {
		return refuse(err)
	}
	if s.Has(reshapeField) {
		s.reshape()
		return s.render(v)
	}
	s.closeGaps()
	draft, err := s.draft(v, picture)
	if err != nil {
		return refuse(err)
	}
	if err := submit(v.Once(), s.Form, draft); err != nil {
		return refuse(err)
	}
	return nil
}

func (s reportForm) render(v *request.Visit) error {
	suggested, err := memberui.Suggest(v, s.Board.Access.Slug, "")
	if err != nil {
		return err
	}
	if s.isDuel() {
		suggested = slices.DeleteFunc(suggested, func(m community.Member) bool { return m.ID == v.Actor.Player })
	}
	values, err := s.suggestTags(v)
	if err != nil {
		return err
	}
	return v.RenderForm(s.Form, reportPage(s, suggested, values))
}
