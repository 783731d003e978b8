package accounts

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/inviteui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showSignUp(v *request.Visit) error {
	if v.SignedIn() {
		return v.Redirect(next(v.Query()))
	}
	page, err := signUpPageOf(v)
	if err != nil {
		return err
	}
	return v.Render(page(v.Query()))
}

func signUpPageOf(v *request.Visit) (func(request.Form) templ.Component, error) {
	on, err := gameui.On(v)
	return func(form request.Form) templ.Component {
		return signUpPage(form, on && (form.Get("next") == urls.Dashboard || strings.HasPrefix(form.Get("next"), "/tables")))
	}, err
}

func signUp(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if v.SignedIn() && v.Viewer.Nickname == form.Text("nickname") {
		return v.Redirect(next(form)) // sent again, now with the session that it started
	}
	page, err := signUpPageOf(v)
	if err != nil {
		return err
	}
	in, err := v.App.Accounts.SignUp(v.Once(), draftOf(v, form), v.Client())
	if err != nil {
		return v.Retry(form, err, page)
	}
	v.StartSession(in)
	inviteui.Forget(v)
	return v.Done(next(form), i18n.M("web.signup.done"))
}

func draftOf(v *request.Visit, form request.Form) auth.AccountDraft {
	draft := auth.AccountDraft{
		Nickname: form.Get("nickname"), Email: form.Get("email"), Password: form.Get("password"), InvitedBy: inviteui.Remembered(v),
	}
	if chosen := i18n.Language(v.Cookie(request.LanguageKey)); chosen.Known() {
		draft.Language = chosen
	}
	return draft
}

func showSetup(v *request.Visit) error {
	if err := v.App.Accounts.CheckSetup(v.Context(), v.LinkSecret(auth.SetupPath, request.Form{})); err != nil {
		return err
	}
	return v.Render(setupPage(request.Form{}))
}

func setUp(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	token := v.LinkSecret(auth.SetupPath, form)
	in, err := v.App.Accounts.Setup(v.Once(), token, draftOf(v, form), v.Client())
	if err != nil {
		// A dead link matters most, whatever else was wrong.
		if dead := v.App.Accounts.CheckSetup(v.Context(), token); dead != nil {
			err = dead
		}
		return v.Retry(form, err, setupPage)
	}
	v.StartSession(in)
	return v.Done("/communities/new", i18n.M("web.setup.done"))
}
