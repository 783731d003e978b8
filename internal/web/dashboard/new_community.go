package dashboard

import (
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showFounding(v *request.Visit) error {
	return renderFounding(v,
		adminui.Filled(adminui.WriteSettings(community.Settings{Language: v.Language, Admission: community.ByApproval})))
}

func renderFounding(v *request.Visit, form request.Form) error {
	rules, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	requests, err := ownRequests(v)
	if err != nil {
		return err
	}
	return v.RenderForm(form, foundingPage(form, rules.OpenCreation || v.Actor.RunsSite(), requests))
}

func found(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	slug, err := adminui.Slug(form)
	if err == nil {
		_, err = v.App.Communities.Create(v.Once(), v.Actor, slug, adminui.ReadSettings(form))
	}
	if err == nil {
		return v.Done(urls.Admin(slug), i18n.M("web.dashboard.created"))
	}
	if errors.Is(err, community.ErrCreationClosed) {
		// Outside Once: a repeat replaces the request, which is harmless.
		if _, err = v.App.Communities.Request(v.Context(), v.Actor, slug, adminui.ReadSettings(form)); err == nil {
			return v.Done("/dashboard", i18n.M("web.dashboard.requested"))
		}
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderFounding(v, form)
}
