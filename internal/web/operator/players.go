package operator

import (
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

type issuedReset struct{ Nickname, Token string }

func showPlayers(v *request.Visit) error {
	if issued, found := request.Carried[issuedReset](v); found {
		return v.Render(resetPage(issued.Nickname, v.Absolute(secret.Link(auth.ResetPath+issued.Token))))
	}
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	list, err := v.App.Players.List(v.Context(), v.Actor, v.Query().Text("search"), request)
	if err != nil {
		return err
	}
	return v.Render(playersPage(request, list))
}

func nickname(v *request.Visit) string { return v.Request.PathValue("nickname") }

func askToSuspendPlayer(v *request.Visit) error {
	p, err := v.App.Players.Get(v.Context(), v.Actor, nickname(v))
	if err != nil {
		return err
	}
	return v.Render(question(i18n.M("web.operator.players"), adminui.Question{
		Ask: i18n.M("web.operator.suspend_ask").With("Name", p.Nickname), Consequence: i18n.M("web.operator.suspend_player"),
		Yes: i18n.M("web.operator.suspend"), Back: adminui.BackToList(v, playersPath),
	}))
}

func suspendPlayer(v *request.Visit) error {
	return setSuspended(v, true, i18n.M("web.operator.suspended"))
}

func restorePlayer(v *request.Visit) error {
	return setSuspended(v, false, i18n.M("web.operator.restored"))
}

func setSuspended(v *request.Visit, suspended bool, done i18n.Message) error {
	p, err := v.App.Accounts.Suspend(v.Context(), v.Actor, nickname(v), suspended)
	return adminui.Conclude(v, adminui.BackToList(v, playersPath), done.With("Name", p.Nickname), err)
}

func issueReset(v *request.Visit) error {
	token, err := v.App.Accounts.ResetToken(v.Once(), v.Actor, nickname(v))
	if err != nil {
		return adminui.Conclude(v, adminui.BackToList(v, playersPath), i18n.Message{}, err)
	}
	return request.RedirectWith(v, adminui.BackToList(v, playersPath), issuedReset{nickname(v), token})
}
