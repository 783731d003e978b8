package pets

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showCups(d petsView) (templ.Component, error) {
	cups, err := d.App.Cups.List(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	joined, err := d.App.Communities.Of(d.Context(), d.Actor, d.Actor.Player)
	var run []ui.Choice
	for _, a := range joined {
		if a.May(community.ManageBoards) {
			run = append(run, ui.Choice{Value: a.Slug, Label: a.Name})
		}
	}
	d.form = d.prefilled(url.Values{
		"hours": {strconv.Itoa(cup.DefaultHours)}, "max_rank": {strconv.Itoa(bew.MaxRank)}, "max_bews": {strconv.Itoa(battle.MaxBews)},
	})
	return cupsPage(d, cups, run), err
}

func openCup(d petsView) error {
	hours, errHours := d.form.Int("hours", 0, 1, cup.MaxHours)
	rank, errRank := d.form.Int("max_rank", 0, 1, bew.MaxRank)
	bews, errBews := d.form.Int("max_bews", 0, 1, battle.MaxBews)
	if err := cmp.Or(errHours, errRank, errBews); err != nil {
		return err
	}
	draft := cup.Draft{Name: d.form.Get("name"), Hours: hours, Rule: cup.Rule{MaxRank: rank, MaxBews: bews}}
	opened, err := d.App.Cups.Open(d.Once(), d.Actor, d.form.Get("community"), draft)
	return d.done(err, urls.Cup(opened.ID), i18n.M("cup.opened"))
}

func (d petsView) cupID() (id.Tournament, error) {
	if d.Request.PathValue("cup") == "weekly" {
		return cup.Weekly, nil
	}
	return request.PathID[id.Tournament](d.Visit, "cup")
}

func showCup(d petsView) (templ.Component, error) {
	which, err := d.cupID()
	if err != nil {
		return nil, err
	}
	c, err := d.App.Cups.Get(d.Context(), d.Actor, which)
	if err != nil {
		return nil, err
	}
	e, err := newEditor(d, urls.Cup(c.ID), c.Roster, c.Team)
	return cupPage(d, c, e), err
}

func enterCup(d petsView) error {
	which, err := d.cupID()
	if err != nil {
		return err
	}
	team, err := d.team()
	if err != nil {
		return err
	}
	c, err := d.App.Cups.Enter(d.Context(), d.Actor, which, team)
	return d.done(err, urls.Cup(c.ID), i18n.M("cup.entered"))
}

func leaveCup(d petsView) error {
	which, err := d.cupID()
	if err != nil {
		return err
	}
	c, err := d.App.Cups.Leave(d.Context(), d.Actor, which)
	return d.done(err, urls.Cup(c.ID), i18n.M("web.cup.left"))
}
