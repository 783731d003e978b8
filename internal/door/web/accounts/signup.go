package accounts

import (
	"cmp"

	"github.com/placar/placar/internal/door/web/invites"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/i18n"
)

func showSignUp(v *visit.Visit) error {
	if v.SignedIn() {
		return v.Redirect(next(v.Query()))
	}
	return v.Render(signUpPage(v.Query()))
}

func signUp(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if v.SignedIn() && v.Viewer.Nickname == form.Text("nickname") {
		return v.Redirect(next(form)) // sent again, now with the session that it started
	}
	in, err := v.App.Accounts.SignUp(v.Once(form), draftOf(v, form), v.Client())
	if err != nil {
		return v.Retry(form, err, signUpPage)
	}
	v.StartSession(in)
	invites.Forget(v)
	return v.Done(next(form), i18n.M("web.signup.done"))
}

func draftOf(v *visit.Visit, form visit.Form) account.AccountDraft {
	draft := account.AccountDraft{Nickname: form.Get("nickname"), Email: form.Get("email"), Password: form.Get("password"), InvitedBy: invites.Remembered(v)}
	if chosen := i18n.Language(v.Cookie(visit.LanguageKey)); chosen.Known() {
		draft.Language = chosen
	}
	return draft
}

func showSetup(v *visit.Visit) error {
	if err := v.App.Accounts.CheckSetup(v.Context(), v.LinkSecret(account.SetupPath, visit.Form{})); err != nil {
		return err
	}
	return v.Render(setupPage(visit.Form{}))
}

func setUp(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	token := v.LinkSecret(account.SetupPath, form)
	in, err := v.App.Accounts.Setup(v.Once(form), token, draftOf(v, form), v.Client())
	if err != nil {
		// A dead link is the news, whatever else was wrong.
		return v.Retry(form, cmp.Or(v.App.Accounts.CheckSetup(v.Context(), token), err), setupPage)
	}
	v.StartSession(in)
	return v.Done("/communities/new", i18n.M("web.setup.done"))
}
