package operator

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/site"
	"github.com/placar/placar/internal/platform/i18n"
)

func writeSettings(s site.Settings) url.Values {
	creation, ticked := "operator", map[bool]string{true: "on"}
	if s.OpenCreation {
		creation = "anyone"
	}
	return url.Values{"creation": {creation}, "matches_per_day": {strconv.Itoa(s.MatchesPerDay)}, "about": {s.About}, "contact": {s.Contact},
		"allowed_servers": {strings.Join(s.AllowedServers, " ")}, "rewbs_off": {ticked[s.RewbsOff]}, "trading_off": {ticked[s.TradingOff]}}
}

func readSettings(form visit.Form) (site.Settings, error) {
	matches, err := form.Int("matches_per_day", 0, 1, site.MaxMatchesPerDay)
	return site.Settings{
		OpenCreation: form.Get("creation") == "anyone", MatchesPerDay: matches, About: form.Text("about"), Contact: form.Text("contact"),
		RewbsOff: form.Checked("rewbs_off"), TradingOff: form.Checked("trading_off"),
		AllowedServers: strings.Fields(strings.ReplaceAll(form.Get("allowed_servers"), ",", " ")),
	}, err
}

func showSettings(v *visit.Visit) error {
	present, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	return renderSettings(v, admin.Stamped(writeSettings(present)))
}

func renderSettings(v *visit.Visit, form visit.Form) error {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	status, err := v.App.Site.Status(v.Context(), v.Actor, v.Backups)
	if err != nil {
		return err
	}
	return v.RenderForm(form, settingsPage(form, len(requests), status))
}

func saveSettings(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	wanted, err := readSettings(form)
	if err == nil {
		_, err = v.App.Site.Update(v.Context(), v.Actor, func(s *site.Settings) {
			s.OpenCreation, s.MatchesPerDay, s.About, s.Contact = wanted.OpenCreation, wanted.MatchesPerDay, wanted.About, wanted.Contact
			s.AllowedServers, s.RewbsOff, s.TradingOff = wanted.AllowedServers, wanted.RewbsOff, wanted.TradingOff
		}, admin.Unchanged(form, writeSettings, wanted))
	}
	if err == nil {
		return v.Done(settingsPath, i18n.M("web.admin.saved"))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderSettings(v, form)
}
