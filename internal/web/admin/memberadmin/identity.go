package memberadmin

import (
	"net/url"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func askToRename(v *request.Visit, s subject) error {
	return v.Render(renamePage(s, adminui.Filled(url.Values{"nickname": {s.Nickname}})))
}

func rename(v *request.Visit, s subject) error {
	return v.Submit(func(form request.Form) error {
		m, err := v.App.Accounts.RenameDevicePlayer(v.Context(), v.Actor, s.In.Slug, s.ID, form.Get("nickname"))
		if err != nil {
			return err
		}
		return v.Done(adminui.Path(s.In, "/members"), named(i18n.M("web.devices.renamed"), m.Person))
	}, func(form request.Form) error {
		return v.RenderForm(form, renamePage(s, form))
	})
}

func showExternalID(v *request.Visit, s subject) error {
	return v.Render(externalIDPage(s, adminui.Filled(url.Values{"external_id": {s.ExternalID}})))
}

func linkExternalID(v *request.Visit, s subject) error {
	return v.Submit(func(form request.Form) error {
		_, err := v.App.Merges.LinkExternal(v.Context(), v.Actor, s.In.Slug, s.ID, form.Text("external_id"), form.Checked("merge_guest"))
		if err != nil {
			return err
		}
		return v.Done(s.path("/external-id"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return v.RenderForm(form, externalIDPage(s, form))
	})
}
