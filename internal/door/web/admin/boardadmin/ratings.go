package boardadmin

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

func showRatings(v *visit.Visit, b board.View) error { return renderRatings(v, b, visit.Form{}) }

func renderRatings(v *visit.Visit, b board.View, form visit.Form) error {
	if !b.Type.Rated() {
		return visit.ErrNoPage
	}
	request, err := v.Query().Page(admin.PerPage)
	if err != nil {
		return err
	}
	set, err := v.App.Boards.Corrections(v.Context(), v.Actor, b.Ref(), request)
	if err != nil {
		return err
	}
	return v.RenderForm(form, ratingsPage(b, form, request, set))
}

func setRating(v *visit.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	r := &reader{Form: form}
	m, err := admin.FindMember(v, b.Access, form, "player")
	value, at := r.required("rating"), r.moment("at", b.Access.Zone())
	if form.Checked("starting") {
		at = board.Origin()
	}
	if err = cmp.Or(err, r.err); err == nil {
		_, err = v.App.Boards.SetRating(v.Once(form), v.Actor, b.Ref(), community.Who{ID: m.ID}, value, at)
	}
	if err == nil {
		return v.Done(admin.BoardPath(b, "/ratings"), i18n.M("web.boardadmin.rating_set").With("Name", ui.Isolate(m.Name)))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderRatings(v, b, form)
}

func findCorrection(v *visit.Visit, b board.View) (board.Correction, error) {
	arrival, err := visit.PathID[int64](v, "arrival")
	set := page.Of[board.Correction]{More: true}
	for offset := 0; err == nil && set.More; offset += page.MaxLimit {
		set, err = v.App.Boards.Corrections(v.Context(), v.Actor, b.Ref(), page.Request{Limit: page.MaxLimit, Offset: offset})
		if i := slices.IndexFunc(set.Items, func(c board.Correction) bool { return c.Arrival == arrival }); i >= 0 {
			return set.Items[i], nil
		}
	}
	return board.Correction{}, cmp.Or(err, error(fault.NotFound("correction_unknown")))
}

func askToUnsetRating(v *visit.Visit, b board.View) error {
	c, err := findCorrection(v, b)
	if err != nil {
		return err
	}
	return v.Render(question(b, admin.Question{
		Ask:         i18n.M("web.boardadmin.unset_ask").With("Name", ui.Isolate(c.Player.Name)).With("Rating", b.Show(v.Language, c.Rating)),
		Consequence: i18n.M("web.boardadmin.unset_consequence"),
		Yes:         i18n.M("web.boardadmin.remove"), Back: admin.BoardPath(b, "/ratings"),
	}, visit.Form{}))
}

func unsetRating(v *visit.Visit, b board.View) error {
	arrival, err := visit.PathID[int64](v, "arrival")
	if err != nil {
		return err
	}
	err = v.App.Boards.UnsetRating(v.Context(), v.Actor, b.Ref(), arrival)
	return admin.Conclude(v, admin.BoardPath(b, "/ratings"), i18n.M("web.boardadmin.unset"), err)
}
