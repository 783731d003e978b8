package request

import (
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/upload"
)

// ResendPath is the page from which a form is sent again, after its sender has had to sign in.
const ResendPath = "/login/resend"

const keptFormCookie = "kept_form"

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
	if v.posted == nil {
		_, _, _ = v.Upload(upload.MaxBytes) // as much as can be read is kept
	}
	kept := KeptForm{Action: v.Request.URL.RequestURI(), From: v.Here(), Fields: v.posted.Values, FileField: v.posted.fileField}
	// Only the site's own pages have this field. A password is typed again, on its page.
	if !kept.Fields.Has(OnceField) || kept.Fields.Has("password") || kept.Fields.Has("current_password") {
		return v.Here()
	}
	encoded, _ := json.Marshal(kept) //nolint:errchkjson // it holds only strings
	token, err := v.App.Accounts.KeepForm(v.Context(), string(encoded), v.Client())
	if err != nil {
		return v.Here()
	}
	v.SetCookie(keptFormCookie, token, auth.KeptFormLife)
	return ResendPath
}

// KeptForm reads the form that AfterSignIn kept for this browser.
func (v *Visit) KeptForm() (kept KeptForm, err error) {
	encoded, err := v.App.Accounts.KeptForm(v.Context(), v.Cookie(keptFormCookie))
	if err == nil {
		err = json.Unmarshal([]byte(encoded), &kept)
	}
	return kept, err
}
