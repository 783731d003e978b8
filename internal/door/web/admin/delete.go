package admin

import (
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

func askToDelete(v *visit.Visit, a community.Access) error {
	if err := a.RequireDeletable(); err != nil {
		return err
	}
	return renderDeletion(v, a, visit.Form{})
}

func renderDeletion(v *visit.Visit, a community.Access, form visit.Form) error {
	own, err := v.App.Accounts.Get(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.RenderForm(form, deletionPage(a, own, form))
}

func deleteCommunity(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	err = v.App.Erasure.Community(v.Context(), v.Actor, a.Slug, form.Get("current_password"))
	if err == nil {
		return v.Done("/dashboard", i18n.M("web.admin.deleted").With("Name", ui.Isolate(a.Name)))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderDeletion(v, a, form)
}
