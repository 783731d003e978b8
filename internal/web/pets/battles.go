package pets

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const battlesPerPage = 10

func showBattles(d petsView) (templ.Component, error) {
	request, err := d.Query().Page(battlesPerPage)
	if err != nil {
		return nil, err
	}
	pending, err := d.App.Duels.Pending(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	history, err := d.App.Duels.History(d.Context(), d.Actor.Player, request)
	if err != nil {
		return nil, err
	}
	return battlesPage(d, pending, request, history), nil
}

// showDuel shows a duel that has just been fought, unless that failed.
func (d petsView) showDuel(fought duel.Duel, err error) error {
	if err != nil {
		return err
	}
	return d.Redirect(urls.Battle(fought.ID))
}

func fight(d petsView) error {
	if d.form.Has("practice") {
		return d.showDuel(d.App.Duels.Practice(d.Once(), d.Actor, ""))
	}
	return d.showDuel(d.App.Duels.Arena(d.Once(), d.Actor))
}

func challenge(d petsView) error {
	nickname := d.form.Text("nickname")
	if d.form.Get("terms") == "practice" {
		return d.showDuel(d.App.Duels.Practice(d.Once(), d.Actor, nickname))
	}
	c, err := d.App.Duels.Challenge(d.Once(), d.Actor, nickname, d.form.Get("terms") != "friendly")
	return d.done(err, battlesPath, i18n.M("web.game.battles.challenged").With("Name", c.ToName))
}

func accept(d petsView) error {
	which, err := request.PathID[id.Challenge](d.Visit, "challenge")
	if err != nil {
		return err
	}
	return d.showDuel(d.App.Duels.Accept(d.Once(), d.Actor, which))
}

func decline(d petsView) error {
	which, err := request.PathID[id.Challenge](d.Visit, "challenge")
	if err != nil {
		return err
	}
	_, err = d.App.Duels.Decline(d.Context(), d.Actor, which)
	return d.done(err, battlesPath, i18n.M("web.game.battles.called_off"))
}
