package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
)

func (s *server) accountRoutes(a area) {
	write(a, route{"POST /accounts", "signUp", "Create an account, and sign in", anyone, http.StatusCreated}, s.signUp)
	write(a, route{"POST /sessions", "signIn", "Sign in, and get a token to send in place of a key", anyone, http.StatusCreated}, s.signIn)
	write(a, route{
		"POST /password-resets", "askReset", "Request a reset link by mail, if the name has an account", anyone, http.StatusNoContent,
	}, s.askReset)
	write(a, route{
		"PUT /password-resets/{token}", "resetPassword", "Choose a password by a reset link's token", anyone, http.StatusOK,
	}, s.resetPassword)
	write(a, route{
		"PUT /password-resets", "resetPasswordPrivately", "Choose a password, with the reset token in the body", anyone, http.StatusOK,
	}, s.resetPasswordPrivately)
	read(a, route{"GET /me/account", "getAccount", "Read your account", inPerson, http.StatusOK}, s.getAccount)
	write(a, route{
		"PATCH /me/account", "changeAccount", "Change your nickname, language or e-mail address", inPerson, http.StatusOK,
	}, s.changeAccount)
	write(a, route{
		"DELETE /me/account", "deleteAccount", "Delete your account; results stay, under an anonymous name", inPerson, http.StatusNoContent,
	}, s.deleteAccount)
	write(a, route{
		"PUT /me/password", "changePassword", "Change your password, which ends every other session", inPerson, http.StatusOK,
	}, s.changePassword)
	write(a, route{
		"POST /me/email-confirmation", "askEmailConfirmation",
		"Request a new link that confirms your e-mail address", inPerson, http.StatusNoContent,
	}, s.askEmailConfirmation)
	write(a, route{
		"PUT /me/email-confirmation", "confirmEmail", "Confirm your e-mail address with that link's token", inPerson, http.StatusNoContent,
	}, s.confirmEmail)
	write(a, route{
		"DELETE /me/discord", "unlinkDiscord",
		"Unlink your Discord account, which ends every other session", inPerson, http.StatusOK,
	}, s.unlinkDiscord)
	read(a, route{"GET /me/sessions", "listSessions", "List your sessions", inPerson, http.StatusOK}, s.listSessions)
	write(a, route{"DELETE /me/sessions", "signOutEverywhere", "End every session", inPerson, http.StatusNoContent},
		s.signOutEverywhere)
	write(a, route{"DELETE /me/sessions/{id}", "signOut", "End one session", inPerson, http.StatusNoContent}, s.signOut)
}

func clientOf(ctx context.Context) auth.Client {
	r := callOf(ctx).request
	return auth.Client{
		Address: httpserver.ClientAddress(r), Device: r.UserAgent(), Language: i18n.Match(r.Header.Get("Accept-Language")),
	}
}

type accountAnswer struct {
	Player         id.Player     `json:"player_id" doc:"The account's player."`
	Nickname       string        `json:"nickname" doc:"The current nickname."`
	Email          string        `json:"email" doc:"Where a reset link goes; empty for one who only signs in with Discord."`
	EmailConfirmed bool          `json:"email_confirmed" doc:"Whether a link that was mailed to it has been opened."`
	HasPassword    bool          `json:"has_password" doc:"False for one who only signs in with Discord."`
	Language       i18n.Language `json:"language" doc:"en, pt-BR, or empty to follow the browser."`
	Discord        string        `json:"discord,omitempty" doc:"The name of the linked Discord account, which can sign in too."`
}

type signedIn struct {
	Token     string        `json:"token" doc:"Send it as Authorization: Bearer. It is never shown again."`
	ExpiresAt time.Time     `json:"expires_at" doc:"When the session ends by itself."`
	Account   accountAnswer `json:"account" doc:"Who is signed in."`
}

func sessionOrError(in auth.SignedIn, err error) (signedIn, error) {
	return signedIn{in.Token, in.ExpiresAt, accountAnswer(in.Account)}, err
}

type newAccount struct {
	Nickname  string        `json:"nickname" doc:"3 to 20 ASCII letters, digits and underscores."`
	Email     string        `json:"email" doc:"Where a reset link goes."`
	Password  string        `json:"password" doc:"8 to 256 characters."`
	Language  i18n.Language `json:"language,omitempty" doc:"en or pt-BR."`
	InvitedBy string        `json:"invited_by,omitempty" doc:"The nickname in the invite link that was opened first."`
}

func (s *server) signUp(ctx context.Context, _ actor.Actor, _ nothing, body newAccount) (signedIn, error) {
	return sessionOrError(s.app.Accounts.SignUp(ctx, auth.AccountDraft(body), clientOf(ctx)))
}

// LoginName names a login.
type LoginName struct {
	Name string `json:"name" doc:"A nickname or an e-mail address."`
}

// WithPassword is a password in a body.
type WithPassword struct {
	Password string `json:"password" doc:"The password."`
}

type credentials struct {
	LoginName
	WithPassword
}

func (s *server) signIn(ctx context.Context, _ actor.Actor, _ nothing, body credentials) (signedIn, error) {
	return sessionOrError(s.app.Accounts.SignIn(ctx, body.Name, body.Password, clientOf(ctx)))
}

func (s *server) askReset(ctx context.Context, _ actor.Actor, _ nothing, body LoginName) (nothing, error) {
	return nothing{}, s.app.Accounts.AskReset(ctx, body.Name, clientOf(ctx))
}

type ofReset struct {
	Token string `path:"token" doc:"The end of the reset link."`
}

// NewPassword mirrors auth.NewPassword, field for field.
type NewPassword struct {
	Password    string `json:"password" doc:"8 to 256 characters."`
	KeepDiscord bool   `json:"keep_discord,omitempty" doc:"Keeps a linked Discord account, which is otherwise unlinked: whoever knew the old password could have linked it."`
}

func (s *server) resetPassword(ctx context.Context, _ actor.Actor, in ofReset, body NewPassword) (signedIn, error) {
	return sessionOrError(s.app.Accounts.ResetPassword(ctx, in.Token, auth.NewPassword(body), clientOf(ctx)))
}

// LinkToken is the token of a link, in a body.
type LinkToken struct {
	Token string `json:"token" doc:"The end of the link."`
}

type passwordReset struct {
	LinkToken
	NewPassword
}

func (s *server) resetPasswordPrivately(ctx context.Context, by actor.Actor, _ nothing, body passwordReset) (signedIn, error) {
	return s.resetPassword(ctx, by, ofReset(body.LinkToken), body.NewPassword)
}

func (s *server) askEmailConfirmation(ctx context.Context, by actor.Actor, _, _ nothing) (nothing, error) {
	return nothing{}, s.app.Accounts.AskConfirmation(ctx, by, clientOf(ctx))
}

func (s *server) confirmEmail(ctx context.Context, by actor.Actor, _ nothing, body LinkToken) (nothing, error) {
	return nothing{}, s.app.Accounts.ConfirmEmail(ctx, by, body.Token)
}

func (s *server) unlinkDiscord(ctx context.Context, by actor.Actor, _ nothing, body Confirmation) (signedIn, error) {
	return sessionOrError(s.app.Accounts.UnlinkDiscord(ctx, by, body.Current, clientOf(ctx)))
}

func (s *server) getAccount(ctx context.Context, by actor.Actor, _ nothing) (accountAnswer, error) {
	a, err := s.app.Accounts.Get(ctx, by)
	return accountAnswer(a), err
}

type accountChange struct {
	Nickname *string        `json:"nickname,omitempty" doc:"The old nickname still works as a name for the player."`
	Language *i18n.Language `json:"language,omitempty" doc:"en, pt-BR, or empty to follow the browser."`
	Email    *string        `json:"email,omitempty" doc:"Changing it needs current_password."`
	Password string         `json:"current_password,omitempty" doc:"The current password."`
}

func (s *server) changeAccount(ctx context.Context, by actor.Actor, _ nothing, body accountChange) (accountAnswer, error) {
	a, err := s.app.Accounts.Update(ctx, by, auth.Change(body), clientOf(ctx))
	return accountAnswer(a), err
}

// Confirmation proves that the player is at hand.
type Confirmation struct {
	Current string `json:"current_password" doc:"The current password."`
}

func (s *server) deleteAccount(ctx context.Context, by actor.Actor, _ nothing, body Confirmation) (nothing, error) {
	return nothing{}, s.app.Deletions.Account(ctx, by, body.Current)
}

type passwordChange struct {
	Confirmation
	NewPassword
}

func (s *server) changePassword(ctx context.Context, by actor.Actor, _ nothing, body passwordChange) (signedIn, error) {
	return sessionOrError(s.app.Accounts.ChangePassword(ctx, by, body.Current, auth.NewPassword(body.NewPassword), clientOf(ctx)))
}

type session struct {
	ID        int64     `json:"id" doc:"The id with which to end it."`
	Device    string    `json:"device" doc:"The name that the browser or app gave for itself."`
	CreatedAt time.Time `json:"created_at" doc:"When it began."`
}

type sessionList struct {
	Sessions []session `json:"sessions" doc:"The latest first."`
}

func (s *server) listSessions(ctx context.Context, by actor.Actor, _ nothing) (sessionList, error) {
	found, err := s.app.Accounts.Sessions(ctx, by)
	return sessionList{each(found, func(s auth.Session) session { return session(s) })}, err
}

func (s *server) signOutEverywhere(ctx context.Context, by actor.Actor, _, _ nothing) (nothing, error) {
	return nothing{}, s.app.Accounts.SignOut(ctx, by, auth.Everywhere)
}

type byID struct {
	ID int64 `path:"id" doc:"As its list gives it."`
}

func (s *server) signOut(ctx context.Context, by actor.Actor, in byID, _ nothing) (nothing, error) {
	return nothing{}, s.app.Accounts.SignOut(ctx, by, in.ID)
}
