package boardadmin

import (
	"cmp"
	"context"
	"net/url"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
)

func showSettings(v *request.Visit, b board.View) error {
	return v.Render(settingsPage(b, adminui.WithDigest(writeDetails(v.Language, b.Type, b.Details))))
}

func saveSettings(v *request.Visit, b board.View) error {
	return v.Submit(func(form request.Form) error {
		if arrangeTiers(form) {
			return v.Render(settingsPage(b, form))
		}
		dropBlankTiers(form)
		save := func(ctx context.Context) error { return update(ctx, v, b, form) }
		q := adminui.Question{
			Ask: i18n.M("preview.ask.settings"), Consequence: i18n.M("preview.settings_consequence"),
			Yes: i18n.M("web.admin.save"), Back: adminui.BoardPath(b, "/settings"),
		}
		if answered, err := previewui.Interpose(v, form, q, save); answered || err != nil {
			return err
		}
		if err := save(v.Context()); err != nil {
			return err
		}
		return v.Done(adminui.BoardPath(b, "/settings"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		placeRatingRefusal(&form)
		for row := range tierCount(form) {
			form.Move(tierField(row, ""), tierField(row, ".value"))
		}
		return v.RenderForm(form, settingsPage(b, form))
	})
}

func update(ctx context.Context, v *request.Visit, b board.View, form request.Form) error {
	wanted, err := readDetails(b.Type, form)
	if err != nil {
		return err
	}
	write := func(d board.Details) url.Values { return writeDetails(v.Language, b.Type, d) }
	_, err = v.App.Boards.Update(ctx, v.Actor, b.Ref(), func(d *board.Details) {
		wanted.Settings.Tags = d.Settings.Tags // which have a page of their own
		d.Name, d.Description, d.Settings = wanted.Name, wanted.Description, wanted.Settings
	}, adminui.Unchanged(form, write, wanted))
	return err
}

func writeDetails(l i18n.Language, t standing.Type, d board.Details) url.Values {
	s := d.Settings
	w := writer{url.Values{
		"name": {d.Name}, "description": {d.Description},
		"settings.best": {string(s.Best)}, "settings.approval": {string(s.Approval)},
		"medals": {adminui.Tick(!s.HideMedals)}, "hide_leavers": {adminui.Tick(s.HideLeavers)},
	}, l}
	w.whole("settings.auto_approve_hours", s.AutoApproveHours)
	w.whole("settings.min_results", s.MinResults)
	w.whole("settings.inactive_days", s.InactiveDays)
	w.whole("settings.season_months", s.SeasonMonths)
	w.whole("settings.season_weeks", s.SeasonWeeks)
	w.whole("settings.season_days", s.SeasonDays)
	w.Set("settings.period", string(cmp.Or(s.Period, period.Season)))
	w.tiers(t, s.Tiers)
	w.scoring(t, s)
	w.devices(t, s.Devices)
	if t.Rated() {
		w.rating(s.Rating)
	}
	if t.Placed() {
		w.Set("settings.quorum", string(s.Quorum))
	}
	if t.Sums() {
		w.Set("settings.best", string(cmp.Or(s.Best, board.Highest)))
	}
	if t.Versus() {
		w.Del("settings.best")
		w.Set("lowest_wins", adminui.Tick(s.Best == board.Lowest))
	}
	if s.Table != nil {
		w.optional("win", new(s.Table.Win.Float()))
		w.optional("draw", new(s.Table.Draw.Float()))
		w.optional("loss", new(s.Table.Loss.Float()))
	}
	return w.Values
}

func readDetails(t standing.Type, form request.Form) (board.Details, error) {
	r := &reader{Form: form}
	s := board.Settings{
		Best: board.Best(r.Get("settings.best")), Approval: board.Approval(r.Get("settings.approval")),
		Quorum:     board.Quorum(r.Get("settings.quorum")),
		HideMedals: !r.Checked("medals"), HideLeavers: r.Checked("hide_leavers"),
		AutoApproveHours: r.whole("settings.auto_approve_hours", board.MaxAutoApproveHours),
		MinResults:       r.whole("settings.min_results", board.MaxMinResults),
		InactiveDays:     r.whole("settings.inactive_days", board.MaxInactiveDays),
		SeasonMonths:     r.whole("settings.season_months", board.MaxSeasonMonths),
		SeasonWeeks:      r.whole("settings.season_weeks", board.MaxSeasonWeeks),
		SeasonDays:       r.whole("settings.season_days", board.MaxSeasonDays),
		Period:           period.Period(r.Get("settings.period")),
		Tiers:            r.tiers(t),
		Devices:          r.devices(t),
	}
	if t.Rated() {
		s.Rating = r.rating()
	}
	r.scoring(&s)
	if r.Checked("lowest_wins") {
		s.Best = board.Lowest
	}
	if t.Tabled() {
		s.Table = &standing.Table{Win: r.points("win"), Draw: r.points("draw"), Loss: r.points("loss")}
	}
	return board.Details{Name: r.Text("name"), Description: r.Text("description"), Settings: s}, r.err
}

// settingsFields lists the fields that show their own refusal.
func settingsFields(form request.Form) []string {
	names := []string{
		"name", "description", "system", "win", "draw", "loss", "settings.approval",
		"settings.auto_approve_hours", "settings.min_results", "settings.inactive_days", "settings.season_months",
		"settings.season_weeks", "settings.season_days", "settings.period", devicesMin, devicesMax, devicesPerHour,
	}
	names = append(names, scoringFields()...)
	for _, option := range numbersOf(rating.System(form.Get("system"))) {
		names = append(names, form.Get("system")+"."+option)
	}
	for row := range tierCount(form) {
		for _, part := range tierParts() {
			names = append(names, tierField(row, part))
		}
	}
	return names
}
