package operator

import (
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
)

type issuedReset struct{ Nickname, Token string }

func showPlayers(v *visit.Visit) error {
	if issued, found := visit.Carried[issuedReset](v); found {
		return v.Render(resetPage(issued.Nickname, v.Absolute(secret.Link(account.ResetPath+issued.Token))))
	}
	request, err := v.Query().Page(admin.PerPage)
	if err != nil {
		return err
	}
	list, err := v.App.Players.List(v.Context(), v.Actor, v.Query().Text("search"), request)
	if err != nil {
		return err
	}
	return v.Render(playersPage(request, list))
}

func nickname(v *visit.Visit) string { return v.Request.PathValue("nickname") }

func askToSuspendPlayer(v *visit.Visit) error {
	p, err := v.App.Players.Get(v.Context(), v.Actor, nickname(v))
	if err != nil {
		return err
	}
	return v.Render(question(i18n.M("web.operator.players"), admin.Question{
		Ask: i18n.M("web.operator.suspend_ask").With("Name", p.Nickname), Consequence: i18n.M("web.operator.suspend_player"),
		Yes: i18n.M("web.operator.suspend"), Back: admin.Relisted(v, playersPath),
	}))
}

func suspendPlayer(v *visit.Visit) error {
	return setSuspended(v, true, i18n.M("web.operator.suspended"))
}

func restorePlayer(v *visit.Visit) error {
	return setSuspended(v, false, i18n.M("web.operator.restored"))
}

func setSuspended(v *visit.Visit, suspended bool, done i18n.Message) error {
	p, err := v.App.Accounts.Suspend(v.Context(), v.Actor, nickname(v), suspended)
	return admin.Conclude(v, admin.Relisted(v, playersPath), done.With("Name", p.Nickname), err)
}

func issueReset(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	token, err := v.App.Accounts.ResetToken(v.Once(form), v.Actor, nickname(v))
	if err != nil {
		return admin.Conclude(v, admin.Relisted(v, playersPath), i18n.Message{}, err)
	}
	return visit.RedirectWith(v, admin.Relisted(v, playersPath), issuedReset{nickname(v), token})
}
