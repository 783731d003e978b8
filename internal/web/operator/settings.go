package operator

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func writeSettings(s settings.Settings) url.Values {
	creation, ticked := "operator", map[bool]string{true: "on"}
	if s.OpenCreation {
		creation = "anyone"
	}
	return url.Values{"creation": {creation}, "matches_per_day": {strconv.Itoa(s.MatchesPerDay)},
		"about": {s.About}, "contact": {s.Contact},
		"allowed_servers": {strings.Join(s.AllowedServers, " ")},
		"rewbs_off":       {ticked[s.RewbsOff]}, "trading_off": {ticked[s.TradingOff]}}
}

func readSettings(form request.Form) (settings.Settings, error) {
	matches, err := form.Int("matches_per_day", 0, 1, settings.MaxMatchesPerDay)
	return settings.Settings{
		OpenCreation: form.Get("creation") == "anyone", MatchesPerDay: matches,
		About: form.Text("about"), Contact: form.Text("contact"),
		RewbsOff: form.Checked("rewbs_off"), TradingOff: form.Checked("trading_off"),
		AllowedServers: strings.Fields(strings.ReplaceAll(form.Get("allowed_servers"), ",", " ")),
	}, err
}

func showSettings(v *request.Visit) error {
	present, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	return renderSettings(v, adminui.WithDigest(writeSettings(present)))
}

func renderSettings(v *request.Visit, form request.Form) error {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	list, err := runChecklist(v)
	if err != nil {
		return err
	}
	return v.RenderForm(form, settingsPage(form, len(requests), list))
}

func saveSettings(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		wanted, err := readSettings(form)
		if err != nil {
			return err
		}
		_, err = v.App.Site.Update(v.Context(), v.Actor, func(s *settings.Settings) {
			s.OpenCreation, s.MatchesPerDay = wanted.OpenCreation, wanted.MatchesPerDay
			s.About, s.Contact = wanted.About, wanted.Contact
			s.AllowedServers, s.RewbsOff, s.TradingOff = wanted.AllowedServers, wanted.RewbsOff, wanted.TradingOff
		}, adminui.Unchanged(form, writeSettings, wanted))
		if err != nil {
			return err
		}
		return v.Done(settingsPath, i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return renderSettings(v, form)
	})
}
