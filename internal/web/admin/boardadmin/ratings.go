package boardadmin

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

func showRatings(v *request.Visit, b board.View) error { return renderRatings(v, b, request.Form{}) }

func renderRatings(v *request.Visit, b board.View, form request.Form) error {
	if !b.Type.Rated() {
		return request.ErrNoPage
	}
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	set, err := v.App.Boards.Corrections(v.Context(), v.Actor, b.Ref(), request)
	if err != nil {
		return err
	}
	return v.RenderForm(form, ratingsPage(b, form, request, set))
}

func setRating(v *request.Visit, b board.View) error {
	return v.Submit(func(form request.Form) error {
		m, err := adminui.FindMember(v, b.Access, form, "player")
		if err != nil {
			return err
		}
		r := &reader{Form: form}
		value, at := r.required("rating"), r.at(b.Access.Zone())
		if r.err != nil {
			return r.err
		}
		if form.Checked("starting") {
			at = board.StartingRatingDate()
		}
		if _, err := v.App.Boards.SetRating(v.Once(), v.Actor, b.Ref(), community.Who{ID: m.ID}, value, at); err != nil {
			return err
		}
		return v.Done(adminui.BoardPath(b, "/ratings"), i18n.M("web.boardadmin.rating_set").With("Name", ui.Isolate(m.Name)))
	}, func(form request.Form) error {
		return renderRatings(v, b, form)
	})
}

func findCorrection(v *request.Visit, b board.View) (board.Correction, error) {
	arrival, err := request.PathID[int64](v, "arrival")
	if err != nil {
		return board.Correction{}, err
	}
	for page := (pagination.Request{Limit: pagination.MaxLimit}); ; page.Offset += page.Limit {
		set, err := v.App.Boards.Corrections(v.Context(), v.Actor, b.Ref(), page)
		if err != nil {
			return board.Correction{}, err
		}
		if i := slices.IndexFunc(set.Items, func(c board.Correction) bool { return c.Arrival == arrival }); i >= 0 {
			return set.Items[i], nil
		}
		if !set.More {
			return board.Correction{}, apperr.NotFound("correction_unknown")
		}
	}
}

func askToUnsetRating(v *request.Visit, b board.View) error {
	c, err := findCorrection(v, b)
	if err != nil {
		return err
	}
	return v.Render(question(b, adminui.Question{
		Ask: i18n.M("web.boardadmin.unset_ask").With("Name", ui.Isolate(c.Player.Name)).
			With("Rating", b.Show(v.Language, c.Rating)),
		Consequence: i18n.M("web.boardadmin.unset_consequence"),
		Yes:         i18n.M("web.boardadmin.remove"), Back: adminui.BoardPath(b, "/ratings"),
	}, request.Form{}))
}

func unsetRating(v *request.Visit, b board.View) error {
	arrival, err := request.PathID[int64](v, "arrival")
	if err != nil {
		return err
	}
	err = v.App.Boards.UnsetRating(v.Context(), v.Actor, b.Ref(), arrival)
	return adminui.Conclude(v, adminui.BoardPath(b, "/ratings"), i18n.M("web.boardadmin.unset"), err)
}
