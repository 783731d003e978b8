package connect

import (
	"cmp"
	"net/url"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const (
	linkPath    = "/discord/link"
	offerCookie = "discord_link"
)

func offerLink(v *request.Visit, who auth.Identity, next string) error {
	token, err := v.App.Accounts.OfferLink(v.Context(), v.Actor, who)
	if err != nil {
		return err
	}
	if token == "" {
		return v.Redirect(next)
	}
	v.SetCookie(offerCookie, token, auth.LinkingLife)
	return v.Redirect(urls.With(linkPath, url.Values{"next": {next}}))
}

func showLink(v *request.Visit) error { return renderLink(v, v.Query()) }

func renderLink(v *request.Visit, form request.Form) error {
	offer, err := v.App.Accounts.LinkOffer(v.Context(), v.Actor, v.Cookie(offerCookie))
	if err != nil {
		return adminui.Conclude(v, "/settings", i18n.Message{}, err)
	}
	return v.RenderForm(form, linkPage(form, offer))
}

func confirmLink(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	linked, err := v.App.Merges.Link(v.Context(), v.Actor, v.Cookie(offerCookie), form.Get("current_password"), form.Terms())
	if err != nil {
		if err := form.Refuse(err); err != nil {
			return err
		}
		return renderLink(v, form)
	}
	v.ClearCookie(offerCookie)
	return v.Done(cmp.Or(form.Get("next"), "/settings"), i18n.M("web.connect.linked").With("Name", linked.Username))
}
