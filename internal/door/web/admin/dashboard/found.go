package dashboard

import (
	"errors"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

func showFounding(v *visit.Visit) error {
	return renderFounding(v, admin.Filled(admin.WriteSettings(community.Settings{Language: v.Language, Admission: community.ByApproval})))
}

func renderFounding(v *visit.Visit, form visit.Form) error {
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

func found(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	slug, err := admin.Slug(form)
	if err == nil {
		_, err = v.App.Communities.Create(v.Once(form), v.Actor, slug, admin.ReadSettings(form))
	}
	if err == nil {
		return v.Done(link.Admin(slug), i18n.M("web.dashboard.created"))
	}
	if errors.Is(err, community.ErrCreationClosed) {
		// Outside Once: a repeat replaces the request, which is harmless.
		if _, err = v.App.Communities.Request(v.Context(), v.Actor, slug, admin.ReadSettings(form)); err == nil {
			return v.Done("/dashboard", i18n.M("web.dashboard.requested"))
		}
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderFounding(v, form)
}
