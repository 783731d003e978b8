package adminui

import (
	"net/url"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

// ReadSettings reads the fields of SettingsFields, and the name.
func ReadSettings(form request.Form) community.Settings {
	return community.Settings{
		Name: form.Text("name"), Description: form.Text("description"),
		Language: i18n.Language(form.Get("language")), TimeZone: form.Text("time_zone"),
		MembersOnly: form.Get("visibility") == "members", Admission: community.Admission(form.Get("admission")),
	}
}

// WriteSettings is the reverse of ReadSettings.
func WriteSettings(s community.Settings) url.Values {
	visibility := "public"
	if s.MembersOnly {
		visibility = "members"
	}
	return url.Values{
		"name": {s.Name}, "description": {s.Description}, "language": {string(s.Language)}, "time_zone": {s.TimeZone},
		"visibility": {visibility}, "admission": {string(s.Admission)},
	}
}
