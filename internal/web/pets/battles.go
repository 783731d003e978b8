package pets

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/tactics"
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
	var offered []duel.Opponent
	if len(d.own.Team.Bews) > 0 {
		offered, err = d.App.Duels.Offer(d.Context(), d.Actor)
	}
	return battlesPage(d, pending, offered, request, history), err
}

func (d petsView) target() (t duel.Target, err error) {
	if d.form.Has("battle") {
		t.StrikeBack, err = request.FormID[id.Battle](d.form, "battle")
	} else {
		t.Offer, err = request.FormID[id.Offer](d.form, "offer")
	}
	return t, err
}

// showPreparation gives the Arena in place of an opponent who is no longer on offer, which is where Back leads after a fight.
func showPreparation(d petsView) (templ.Component, error) {
	target, err := d.target()
	if err != nil {
		return nil, err
	}
	foe, err := d.App.Duels.Opponent(d.Context(), d.Actor, target)
	if apperr.Code(err) != "" || len(d.own.Team.Bews) == 0 {
		return showBattles(d)
	} else if err != nil {
		return nil, err
	}
	pending, err := d.App.Duels.Pending(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	roster := d.own.Roster()
	roster.Size = len(foe.Team.Bews)
	e, err := newEditor(d, urls.Attack(target), roster, d.own.Team)
	e.foe = foe.Team
	return preparationPage(d, foe, e, pending.StakesLeft), err
}

func attack(d petsView) error {
	target, err := d.target()
	if err != nil {
		return err
	}
	team, err := d.team()
	if err != nil {
		return err
	}
	return d.showDuel(d.App.Duels.Attack(d.Once(), d.Actor, target, team))
}

// typeCounts counts the pairs of a team's bew and a foe in which the types favour each.
func typeCounts(own, foe battle.Team) (strong, weak int) {
	for _, a := range own.Bews {
		for _, b := range foe.Bews {
			edge := tactics.Matchup(a.ID, b.ID)
			strong, weak = strong+min(max(edge, 0), 1), weak+min(max(-edge, 0), 1)
		}
	}
	return strong, weak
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
