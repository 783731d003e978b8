package accounts

import (
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showConfirmEmail(v *request.Visit) error {
	a, err := v.App.Accounts.Get(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Render(confirmEmailPage(a, v.LinkSecret(auth.ConfirmPath, request.Form{})))
}

func confirmEmail(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	err = v.App.Accounts.ConfirmEmail(v.Context(), v.Actor, v.LinkSecret(auth.ConfirmPath, form))
	return adminui.Conclude(v, "/settings", i18n.M("web.confirm_email.done"), err)
}

func askConfirmation(v *request.Visit, _ request.Form) error {
	err := v.App.Accounts.AskConfirmation(v.Context(), v.Actor, v.Client())
	if refusal, refused := apperr.From(err); refused {
		return v.Done("/settings", refusal.Message)
	}
	if err != nil {
		return err
	}
	return v.Done("/settings", i18n.M("web.confirm_email.sent"))
}
