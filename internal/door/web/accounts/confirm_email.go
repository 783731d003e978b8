package accounts

import (
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

func showConfirmEmail(v *visit.Visit) error {
	a, err := v.App.Accounts.Get(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Render(confirmEmailPage(a, v.LinkSecret(account.ConfirmPath, visit.Form{})))
}

func confirmEmail(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	err = v.App.Accounts.ConfirmEmail(v.Context(), v.Actor, v.LinkSecret(account.ConfirmPath, form))
	return admin.Conclude(v, "/settings", i18n.M("web.confirm_email.done"), err)
}

func askConfirmation(v *visit.Visit, _ visit.Form) error {
	err := v.App.Accounts.AskConfirmation(v.Context(), v.Actor, v.Client())
	if refusal, refused := fault.From(err); refused {
		return v.Done("/settings", refusal.Message)
	}
	if err != nil {
		return err
	}
	return v.Done("/settings", i18n.M("web.confirm_email.sent"))
}
