package boardadmin

import (
	"net/url"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showSeasons(v *request.Visit, b board.View) error {
	return v.Render(seasonsPage(b, request.Form{}))
}

// writeSeasons is what a question about seasons rests on: their numbers shift when it changes.
func writeSeasons(b board.View) url.Values {
	ends := url.Values{}
	for _, end := range append(slices.Clone(b.SeasonEnds), b.NextSeasonEnd) {
		ends.Add("end", adminui.Number(end.UnixMilli()))
	}
	return ends
}

func seasonsWithDigest(b board.View) request.Form {
	form := adminui.WithDigest(writeSeasons(b))
	form.Del("end")
	return form
}

func sameSeasons(form request.Form) terms.Condition[board.View] {
	return adminui.AsShown(form, writeSeasons, apperr.Conflict("seasons_changed"))
}

func refuseEnd(v *request.Visit, b board.View, form request.Form, err error) error {
	if err := form.Refuse(err); err != nil {
		return err
	}
	return v.RenderForm(form, seasonsPage(b, form))
}

func askToEndSeason(v *request.Visit, b board.View) error {
	r := &reader{Form: v.Query()}
	at := r.at(b.Access.Zone())
	if r.err != nil {
		return refuseEnd(v, b, r.Form, r.err)
	}
	q := adminui.Question{
		Ask: i18n.M("web.boardadmin.end_now_ask"), Consequence: i18n.M("web.boardadmin.end_consequence"),
		Yes: i18n.M("web.boardadmin.end"), Back: adminui.BoardPath(b, "/seasons"),
	}
	if !at.IsZero() {
		q.Ask = i18n.M("web.boardadmin.end_ask").Nest("Moment", i18n.Moment(at))
	}
	if at.After(v.App.DB.Now()) {
		q.Yes = i18n.M("web.boardadmin.schedule")
	}
	form := seasonsWithDigest(b)
	form.Set("at", r.Text("at"))
	return v.Render(question(b, q, form))
}

func endSeason(v *request.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	r := &reader{Form: form}
	at := r.at(b.Access.Zone())
	if r.err != nil {
		return refuseEnd(v, b, form, r.err)
	}
	if _, err := v.App.Boards.EndSeason(v.Once(), v.Actor, b.Ref(), at, sameSeasons(form)); err != nil {
		return refuseEnd(v, b, form, err)
	}
	return v.Done(adminui.BoardPath(b, "/seasons"), i18n.M("web.boardadmin.seasons_saved"))
}

func seasonOf(v *request.Visit, b board.View) (board.Season, error) {
	number, err := request.PathID[int64](v, "season")
	if err != nil {
		return board.Season{}, err
	}
	return b.Season(int(number))
}

func askToReopenSeason(v *request.Visit, b board.View) error {
	season, err := seasonOf(v, b)
	if err != nil {
		return err
	}
	q := adminui.Question{
		Ask:         i18n.M("web.boardadmin.reopen_ask").Int("Number", season.Number),
		Consequence: i18n.M("web.boardadmin.reopen_consequence"),
		Yes:         i18n.M("web.boardadmin.reopen_season"), Back: adminui.BoardPath(b, "/seasons"),
	}
	if season.End.IsZero() {
		q.Ask = i18n.M("web.boardadmin.call_off_ask").Int("Number", season.Number)
		q.Consequence, q.Yes = i18n.M("web.boardadmin.call_off_consequence"), i18n.M("web.boardadmin.call_off")
	}
	return v.Render(question(b, q, seasonsWithDigest(b)))
}

func reopenSeason(v *request.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	number, err := request.PathID[int64](v, "season")
	if err != nil {
		return err
	}
	_, err = v.App.Boards.ReopenSeason(v.Once(), v.Actor, b.Ref(), int(number), sameSeasons(form))
	return adminui.Conclude(v, adminui.BoardPath(b, "/seasons"), i18n.M("web.boardadmin.seasons_saved"), err)
}
