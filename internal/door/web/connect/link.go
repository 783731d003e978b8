package connect

import (
	"cmp"
	"net/url"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/i18n"
)

const (
	linkPath    = "/discord/link"
	offerCookie = "discord_link"
)

func offerLink(v *visit.Visit, who account.Identity, next string) error {
	token, err := v.App.Accounts.OfferLink(v.Context(), v.Actor, who)
	if err != nil {
		return err
	}
	if token == "" {
		return v.Redirect(next)
	}
	v.SetCookie(offerCookie, token, account.LinkingLife)
	return v.Redirect(link.With(linkPath, url.Values{"next": {next}}))
}

func showLink(v *visit.Visit) error { return renderLink(v, v.Query()) }

func renderLink(v *visit.Visit, form visit.Form) error {
	offer, err := v.App.Accounts.LinkOffer(v.Context(), v.Actor, v.Cookie(offerCookie))
	if err != nil {
		return admin.Conclude(v, "/settings", i18n.Message{}, err)
	}
	return v.RenderForm(form, linkPage(form, offer))
}

func confirmLink(v *visit.Visit) error {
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
