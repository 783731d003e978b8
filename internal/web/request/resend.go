package request

import (
	"net/http"
	"net/url"
	"time"

	"github.com/placar/placar/internal/platform/secret"
)

// ResendPath is the page from which a form is sent again, after its sender has had to sign in.
const ResendPath = "/login/resend"

const (
	keptFormCookie = "kept_form"
	keptFormLife   = time.Hour
)

// A KeptForm is one that was posted by someone who was no longer signed in.
type KeptForm struct {
	// Action is where it was sent, and From the page that it was on.
	Action, From string
	Fields       url.Values
	// FileField names the field of a file that came with it, which is not kept.
	FileField string
}

// AfterSignIn is where someone who has to sign in goes on: this page, or for a form,
// the one that sends it again. A form that cannot be kept leads back to its page.
func (v *Visit) AfterSignIn() string {
	if v.Request.Method != http.MethodPost {
		return v.Here()
	}
	form, _ := v.Form() // as much as could be read is kept
	kept := KeptForm{Action: v.Request.URL.RequestURI(), From: v.Here(), Fields: form.Values, FileField: form.fileField}
	// Only the site's own pages have this field. A password is typed again, on its page.
	if !kept.Fields.Has(OnceField) || kept.Fields.Has("password") || kept.Fields.Has("current_password") {
		return v.Here()
	}
	token := secret.New()
	if _, err := v.App.Forms.Add(v.Context(), v.entry("kept "+token, kept, keptFormLife)); err != nil {
		return v.Here()
	}
	v.SetCookie(keptFormCookie, token, keptFormLife)
	return ResendPath
}

// KeptForm reads the form that AfterSignIn kept for this browser, if it is still there.
func (v *Visit) KeptForm() (kept KeptForm, found bool, err error) {
	found, err = v.App.Forms.Get(v.Context(), "kept "+v.Cookie(keptFormCookie), &kept)
	return kept, found, err
}
