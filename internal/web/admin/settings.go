package admin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showSettings(v *request.Visit, a community.Access) error {
	return v.Render(settingsPage(a, adminui.WithDigest(adminui.WriteSettings(a.Settings))))
}

func saveSettings(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		wanted := adminui.ReadSettings(form)
		change := func(s *community.Settings) { *s = wanted }
		_, err := v.App.Communities.Update(v.Context(), v.Actor, a.Slug, change, adminui.Unchanged(form, adminui.WriteSettings, wanted))
		if err != nil {
			return err
		}
		return v.Done(adminui.Path(a, "/settings"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return v.RenderForm(form, settingsPage(a, form))
	})
}
