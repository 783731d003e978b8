package accounts

import (
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

func showForgot(v *request.Visit) error {
	if v.App.Accounts.SendsMail() {
		return v.Render(forgotPage(request.Form{}))
	}
	settings, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	return v.Render(askOperatorPage(settings.Contact))
}

func askReset(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if err := v.App.Accounts.AskReset(v.Context(), form.Get("name"), v.Client()); err != nil {
		return v.Retry(form, err, forgotPage)
	}
	return v.Done("/login", i18n.M("web.forgot.done"))
}

func showReset(v *request.Visit) error { return renderReset(v, request.Form{}) }

func renderReset(v *request.Visit, form request.Form) error {
	a, err := v.App.Accounts.CheckReset(v.Context(), v.LinkSecret(auth.ResetPath, form))
	if err != nil {
		return err
	}
	return v.RenderForm(form, resetPage(form, a))
}

func reset(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	in, err := v.App.Accounts.ResetPassword(v.Context(), v.LinkSecret(auth.ResetPath, form), newPasswordOf(form), v.Client())
	if err != nil {
		if err := form.Refuse(err); err != nil {
			return err
		}
		return renderReset(v, form)
	}
	v.StartSession(in)
	return v.Done("/lobby", i18n.M("web.password.done"))
}

func newPasswordOf(form request.Form) auth.NewPassword {
	return auth.NewPassword{Password: form.Get("password"), KeepDiscord: form.Checked("keep_discord")}
}
