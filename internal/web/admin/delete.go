package admin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

func askToDelete(v *request.Visit, a community.Access) error {
	if err := a.RequireDeletable(); err != nil {
		return err
	}
	return renderDeletion(v, a, request.Form{})
}

func renderDeletion(v *request.Visit, a community.Access, form request.Form) error {
	own, err := v.App.Accounts.Get(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.RenderForm(form, deletionPage(a, own, form))
}

func deleteCommunity(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		if err := v.App.Deletions.Community(v.Context(), v.Actor, a.Slug, form.Get("current_password")); err != nil {
			return err
		}
		return v.Done("/dashboard", i18n.M("web.admin.deleted").With("Name", ui.Isolate(a.Name)))
	}, func(form request.Form) error {
		return renderDeletion(v, a, form)
	})
}
