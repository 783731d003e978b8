package accounts

import (
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/i18n"
)

func showForgot(v *visit.Visit) error {
	if v.App.Accounts.SendsMail() {
		return v.Render(forgotPage(visit.Form{}))
	}
	settings, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	return v.Render(askOperatorPage(settings.Contact))
}

func askReset(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if err := v.App.Accounts.AskReset(v.Context(), form.Get("name"), v.Client()); err != nil {
		return v.Retry(form, err, forgotPage)
	}
	return v.Done("/login", i18n.M("web.forgot.done"))
}

func showReset(v *visit.Visit) error { return renderReset(v, visit.Form{}) }

func renderReset(v *visit.Visit, form visit.Form) error {
	a, err := v.App.Accounts.CheckReset(v.Context(), v.LinkSecret(account.ResetPath, form))
	if err != nil {
		return err
	}
	return v.RenderForm(form, resetPage(form, a))
}

func reset(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	in, err := v.App.Accounts.ResetPassword(v.Context(), v.LinkSecret(account.ResetPath, form), newPasswordOf(form), v.Client())
	if err != nil {
		if err := form.Refuse(err); err != nil {
			return err
		}
		return renderReset(v, form)
	}
	v.StartSession(in)
	return v.Done("/lobby", i18n.M("web.password.done"))
}

func newPasswordOf(form visit.Form) account.NewPassword {
	return account.NewPassword{Password: form.Get("password"), KeepDiscord: form.Checked("keep_discord")}
}
