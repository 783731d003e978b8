package accounts

import (
	"cmp"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

func showSignIn(v *request.Visit) error {
	if v.SignedIn() {
		return v.Redirect(next(v.Query()))
	}
	return v.Render(signInPage(v.Query()))
}

func signIn(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	form.Set("name", cmp.Or(form.Get("name"), form.Get("nickname"), form.Get("email")))
	in, err := v.App.Accounts.SignIn(v.Context(), form.Get("name"), form.Get("password"), v.Client())
	if err != nil {
		return v.Retry(form, err, signInPage)
	}
	v.StartSession(in)
	return v.Redirect(next(form))
}

func signOut(v *request.Visit) error {
	if !v.SignedIn() {
		return v.Redirect("/")
	}
	return end(v, v.Viewer.Session)
}

// end ends one of the viewer's sessions, or all of them.
func end(v *request.Visit, session int64) error {
	if err := v.App.Accounts.SignOut(v.Context(), v.Actor, session); err != nil {
		return err
	}
	if session != v.Viewer.Session && session != auth.Everywhere {
		return v.Done("/settings", i18n.M("web.settings.session_ended"))
	}
	v.ClearCookie(request.SessionCookie)
	return v.Done("/", i18n.M("web.signout.done"))
}

func showResend(v *request.Visit) error {
	kept, found, err := v.KeptForm()
	if err != nil {
		return err
	}
	if !found {
		return v.Redirect("/lobby")
	}
	return v.Render(resendPage(kept))
}
