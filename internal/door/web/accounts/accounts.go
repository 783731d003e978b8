// Package accounts has the ways in and out of the site, and a player's settings.
package accounts

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/secret"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return slices.Concat(
		visit.LinkRoutes(account.SetupPath, showSetup, setUp),
		visit.LinkRoutes(account.ResetPath, showReset, reset),
		visit.LinkRoutes(account.ConfirmPath, visit.Private(showConfirmEmail), visit.Private(confirmEmail)),
		[]visit.Route{
			visit.Get(secret.LinkPage, showOpenLink),
			visit.Post(secret.LinkPage, openLink),
			visit.Get("/signup", showSignUp),
			visit.Post("/signup", signUp),
			visit.Get("/login", showSignIn),
			visit.Post("/login", signIn),
			visit.Get(visit.ResendPath, visit.Private(showResend)),
			visit.Post("/logout", signOut),
			visit.Get("/forgot", showForgot),
			visit.Post("/forgot", askReset),
			visit.Get("/settings", showSettings),
			visit.Post("/settings/profile", setting(profilePart, changeProfile)),
			visit.Post("/settings/email", setting(emailPart, changeEmail)),
			visit.Post("/settings/email/confirmation", setting(emailPart, askConfirmation)),
			visit.Post("/settings/password", setting(passwordPart, changePassword)),
			visit.Post("/settings/discord/unlink", setting(discordPart, unlinkDiscord)),
			visit.Post("/settings/sessions", setting(sessionsPart, endSession)),
			visit.Post("/settings/delete", setting(deletePart, deleteAccount)),
		})
}

// next is where a form leads once its sender is signed in.
func next(form visit.Form) string { return cmp.Or(form.Get("next"), "/lobby") }
