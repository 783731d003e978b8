package request

import (
	"net/http"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/i18n"
)

// LongestCookie is the longest that browsers keep a cookie.
const LongestCookie = 400 * 24 * time.Hour

// LanguageKey names a cookie, a form's field, and a parameter for what has no
// cookies: link previews and streaming programs.
const LanguageKey = "lang"

const flashCookie = "flash"

// Cookie is a cookie's value, or empty.
func (v *Visit) Cookie(name string) string {
	if cookie, err := v.Request.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// SetCookie sets a cookie that scripts and other sites' forms cannot use.
func (v *Visit) SetCookie(name, value string, life time.Duration) {
	http.SetCookie(v.Writer, &http.Cookie{ //nolint:gosec // Secure would lock out a site served over plain HTTP
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(v.BaseURL, "https:"),
	})
}

// ClearCookie removes a cookie.
func (v *Visit) ClearCookie(name string) { v.SetCookie(name, "", -time.Second) }

// Done redirects after a form, to a page that says once what was done.
func (v *Visit) Done(path string, flash i18n.Message) error {
	if err := setJSONCookie(v, flashCookie, flash); err != nil {
		return err
	}
	return v.Redirect(path)
}

func (v *Visit) takeFlash() {
	if v.Cookie(flashCookie) == "" {
		return
	}
	v.ClearCookie(flashCookie)
	if flash, found := jsonCookie[i18n.Message](v, flashCookie); found && flash.Known() {
		v.Flash = flash
	}
}
