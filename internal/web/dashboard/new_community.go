package dashboard

import (
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showCreation(v *request.Visit) error {
	return renderCreation(v,
		adminui.Filled(adminui.WriteSettings(community.Settings{Language: v.Language, Admission: community.ByApproval})))
}

func renderCreation(v *request.Visit, form request.Form) error {
	rules, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	requests, err := ownRequests(v)
	if err != nil {
		return err
	}
	return v.RenderForm(form, creationPage(form, rules.OpenCreation || v.Actor.RunsSite(), requests))
}

func createCommunity(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		slug, err := adminui.Slug(form)
		if err != nil {
			return err
		}
		next, done := urls.Admin(slug), i18n.M("web.dashboard.created")
		_, err = v.App.Communities.Create(v.Once(), v.Actor, slug, adminui.ReadSettings(form))
		if errors.Is(err, community.ErrCreationClosed) {
			next, done = "/dashboard", i18n.M("web.dashboard.requested")
			// Outside Once: a repeat replaces the request, which is harmless.
			_, err = v.App.Communities.Request(v.Context(), v.Actor, slug, adminui.ReadSettings(form))
		}
		if err != nil {
			return err
		}
		return v.Done(next, done)
	}, func(form request.Form) error {
		return renderCreation(v, form)
	})
}
