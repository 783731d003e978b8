package accounts

import (
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

// A part is one of the forms of the settings page.
type part string

const (
	profilePart  part = "profile"
	emailPart    part = "email"
	passwordPart part = "password"
	discordPart  part = "discord"
	sessionsPart part = "sessions"
	deletePart   part = "delete"
)

type settingsView struct {
	auth.Account
	Own      player.Player
	Sessions []auth.Session
	// Refused is the part that was sent as Sent, if one was.
	Refused part
	Sent    request.Form
}

// form is what was typed in a part, or else what is stored.
func (view settingsView) form(p part) request.Form {
	if p == view.Refused {
		return view.Sent
	}
	return request.Form{Values: url.Values{"nickname": {view.Nickname}, "language": {string(view.Language)}, "email": {view.Email}}}
}

func showSettings(v *request.Visit) error { return settingsView{}.render(v) }

func (view settingsView) render(v *request.Visit) (err error) {
	if view.Account, err = v.App.Accounts.Get(v.Context(), v.Actor); err != nil {
		return err
	}
	if view.Own, err = v.App.Players.Get(v.Context(), v.Actor, view.Nickname); err != nil {
		return err
	}
	if view.Sessions, err = v.App.Accounts.Sessions(v.Context(), v.Actor); err != nil {
		return err
	}
	return v.RenderForm(view.Sent, settingsPage(view))
}

// setting takes the form of one part, and shows the page again if that is refused.
func setting(p part, change func(*request.Visit, request.Form) error) request.Handler {
	return request.Private(func(v *request.Visit) error {
		return v.Submit(func(form request.Form) error {
			return change(v, form)
		}, func(form request.Form) error {
			return settingsView{Refused: p, Sent: form}.render(v)
		})
	})
}

func changeProfile(v *request.Visit, form request.Form) error {
	change := auth.Change{Nickname: new(form.Get("nickname")), Language: new(i18n.Language(form.Get("language")))}
	if _, err := v.App.Accounts.Update(v.Context(), v.Actor, change, v.Client()); err != nil {
		return err
	}
	v.ClearCookie(request.LanguageKey) // or it would stand in for the browser
	return v.Done("/settings", i18n.M("web.settings.saved"))
}

func changeEmail(v *request.Visit, form request.Form) error {
	change := auth.Change{Email: new(form.Get("email")), Password: form.Get("current_password")}
	if _, err := v.App.Accounts.Update(v.Context(), v.Actor, change, v.Client()); err != nil {
		return err
	}
	return v.Done("/settings", i18n.M("web.settings.saved"))
}

func changePassword(v *request.Visit, form request.Form) error {
	in, err := v.App.Accounts.ChangePassword(v.Context(), v.Actor, form.Get("current_password"), newPasswordOf(form), v.Client())
	if err != nil {
		return err
	}
	v.StartSession(in)
	return v.Done("/settings", i18n.M("web.password.done"))
}

func unlinkDiscord(v *request.Visit, form request.Form) error {
	in, err := v.App.Accounts.UnlinkDiscord(v.Context(), v.Actor, form.Get("current_password"), v.Client())
	if err != nil {
		return err
	}
	v.StartSession(in)
	return v.Done("/settings", i18n.M("web.connect.unlinked"))
}

func endSession(v *request.Visit, form request.Form) error {
	session, err := strconv.ParseInt(form.Get("session"), 10, 64)
	if err != nil {
		return request.ErrUnreadable
	}
	return end(v, session)
}

func deleteAccount(v *request.Visit, form request.Form) error {
	if err := v.App.Deletions.Account(v.Context(), v.Actor, form.Get("current_password")); err != nil {
		return err
	}
	v.ClearCookie(request.SessionCookie)
	return v.Done("/", i18n.M("web.delete.done"))
}
