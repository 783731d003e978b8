package accounts

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// showDeviceCode asks for a code. One in the address is only filled in, since looking it up counts as a guess.
func showDeviceCode(v *request.Visit) error { return v.Render(deviceCodePage(v.Query())) }

// useDeviceCode first shows whose code it is, and then gives that player a password, or merges them into the viewer.
func useDeviceCode(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	code := form.Get("code")
	offer, err := v.App.Accounts.CheckDeviceCode(v.Context(), code, v.Client())
	if err != nil {
		return v.Retry(form, err, deviceCodePage)
	}
	offerPage := func(form request.Form) templ.Component { return deviceOfferPage(form, offer) }
	switch {
	case form.Checked("merge"):
		_, err = v.App.Merges.AddDevice(v.Context(), v.Actor, code, v.Client())
	case form.Has("password"):
		var in auth.SignedIn
		if in, err = v.App.Accounts.SignUpDevice(v.Context(), code, form.Get("email"), form.Get("password"), v.Client()); err == nil {
			v.StartSession(in)
		}
	default:
		return v.Render(offerPage(form))
	}
	if err != nil {
		return v.Retry(form, err, offerPage)
	}
	return v.Done(urls.Community(offer.Community.Slug), i18n.M("web.device_code.done"))
}
