package boardadmin

import (
	"net/url"
	"slices"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
)

func showSeasons(v *visit.Visit, b board.View) error { return v.Render(seasonsPage(b, visit.Form{})) }

// calendar is what a question about seasons rests on: their numbers shift when it changes.
func calendar(b board.View) url.Values {
	ends := url.Values{}
	for _, end := range append(slices.Clone(b.SeasonEnds), b.NextSeasonEnd) {
		ends.Add("end", admin.Number(end.UnixMilli()))
	}
	return ends
}

func stampedCalendar(b board.View) visit.Form {
	form := admin.Stamped(calendar(b))
	form.Del("end")
	return form
}

func sameCalendar(form visit.Form) terms.Condition[board.View] {
	return admin.AsShown(form, calendar, fault.Conflict("seasons_changed"))
}

func refuseEnd(v *visit.Visit, b board.View, form visit.Form, err error) error {
	if err := form.Refuse(err); err != nil {
		return err
	}
	return v.RenderForm(form, seasonsPage(b, form))
}

func askToEndSeason(v *visit.Visit, b board.View) error {
	r := &reader{Form: v.Query()}
	at := r.moment("at", b.Access.Zone())
	if r.err != nil {
		return refuseEnd(v, b, r.Form, r.err)
	}
	q := admin.Question{
		Ask: i18n.M("web.boardadmin.end_now_ask"), Consequence: i18n.M("web.boardadmin.end_consequence"),
		Yes: i18n.M("web.boardadmin.end"), Back: admin.BoardPath(b, "/seasons"),
	}
	if !at.IsZero() {
		q.Ask = i18n.M("web.boardadmin.end_ask").Nest("Moment", i18n.Moment(at))
	}
	if at.After(v.App.DB.Now()) {
		q.Yes = i18n.M("web.boardadmin.schedule")
	}
	form := stampedCalendar(b)
	form.Set("at", r.Text("at"))
	return v.Render(question(b, q, form))
}

func endSeason(v *visit.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	r := &reader{Form: form}
	at := r.moment("at", b.Access.Zone())
	if err = r.err; err == nil {
		_, err = v.App.Boards.EndSeason(v.Once(form), v.Actor, b.Ref(), at, sameCalendar(form))
	}
	if err != nil {
		return refuseEnd(v, b, form, err)
	}
	return v.Done(admin.BoardPath(b, "/seasons"), i18n.M("web.boardadmin.seasons_saved"))
}

func seasonOf(v *visit.Visit, b board.View) (board.Season, error) {
	number, err := visit.PathID[int64](v, "season")
	if err != nil {
		return board.Season{}, err
	}
	return b.Season(int(number))
}

func askToReopenSeason(v *visit.Visit, b board.View) error {
	season, err := seasonOf(v, b)
	if err != nil {
		return err
	}
	q := admin.Question{
		Ask:         i18n.M("web.boardadmin.reopen_ask").Int("Number", season.Number),
		Consequence: i18n.M("web.boardadmin.reopen_consequence"),
		Yes:         i18n.M("web.boardadmin.reopen_season"), Back: admin.BoardPath(b, "/seasons"),
	}
	if season.End.IsZero() {
		q.Ask = i18n.M("web.boardadmin.call_off_ask").Int("Number", season.Number)
		q.Consequence, q.Yes = i18n.M("web.boardadmin.call_off_consequence"), i18n.M("web.boardadmin.call_off")
	}
	return v.Render(question(b, q, stampedCalendar(b)))
}

func reopenSeason(v *visit.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	number, err := visit.PathID[int64](v, "season")
	if err == nil {
		_, err = v.App.Boards.ReopenSeason(v.Once(form), v.Actor, b.Ref(), int(number), sameCalendar(form))
	}
	return admin.Conclude(v, admin.BoardPath(b, "/seasons"), i18n.M("web.boardadmin.seasons_saved"), err)
}
