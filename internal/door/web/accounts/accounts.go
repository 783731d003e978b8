// Package accounts has the ways in and out of the site, and a player's settings.
package accounts

import (
	"cmp"

	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		visit.Get("/signup", showSignUp),
		visit.Post("/signup", signUp),
		visit.Get(account.SetupPath+"{token}", showSetup),
		visit.Post(account.SetupPath+"{token}", setUp),
		visit.Get("/login", showSignIn),
		visit.Post("/login", signIn),
		visit.Post("/logout", signOut),
		visit.Get("/forgot", showForgot),
		visit.Post("/forgot", askReset),
		visit.Get(account.ResetPath+"{token}", showReset),
		visit.Post(account.ResetPath+"{token}", reset),
		visit.Get("/settings", showSettings),
		visit.Post("/settings/profile", setting(profilePart, changeProfile)),
		visit.Post("/settings/email", setting(emailPart, changeEmail)),
		visit.Post("/settings/password", setting(passwordPart, changePassword)),
		visit.Post("/settings/sessions", setting(sessionsPart, endSession)),
		visit.Post("/settings/delete", setting(deletePart, deleteAccount)),
	}
}

// next is where a form leads once its sender is signed in.
func next(form visit.Form) string { return cmp.Or(form.Get("next"), "/lobby") }
