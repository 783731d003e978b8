// Package accounts has the ways in and out of the site, and a player's settings.
package accounts

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return slices.Concat(
		request.LinkRoutes(auth.SetupPath, showSetup, setUp),
		request.LinkRoutes(auth.ResetPath, showReset, reset),
		request.LinkRoutes(auth.ConfirmPath, request.Private(showConfirmEmail), request.Private(confirmEmail)),
		[]request.Route{
			request.Get(secret.LinkPage, showOpenLink),
			request.Post(secret.LinkPage, openLink),
			request.Get("/signup", showSignUp),
			request.Post("/signup", signUp),
			request.Get(auth.DeviceCodePath, showDeviceCode),
			request.Post(auth.DeviceCodePath, useDeviceCode),
			request.Get("/login", showSignIn),
			request.Post("/login", signIn),
			request.Get(request.ResendPath, request.Private(showResend)),
			request.Post("/logout", signOut),
			request.Get("/forgot", showForgot),
			request.Post("/forgot", askReset),
			request.Get("/settings", showSettings),
			request.Post("/settings/profile", setting(profilePart, changeProfile)),
			request.Post("/settings/email", setting(emailPart, changeEmail)),
			request.Post("/settings/email/confirmation", setting(emailPart, askConfirmation)),
			request.Post("/settings/password", setting(passwordPart, changePassword)),
			request.Post("/settings/discord/unlink", setting(discordPart, unlinkDiscord)),
			request.Post("/settings/sessions", setting(sessionsPart, endSession)),
			request.Post("/settings/delete", setting(deletePart, deleteAccount)),
		})
}

// next is where a form leads once its sender is signed in.
func next(form request.Form) string { return cmp.Or(form.Get("next"), "/lobby") }
