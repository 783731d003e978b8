// Package game has the public pages of Rewbs, and the components that other
// areas show it with.
package game

import (
	"context"
	"errors"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/collection"
	"github.com/placar/placar/internal/feature/duel"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/rules/bew"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	p := pictures{poster.NewGIFCache()}
	return []visit.Route{
		visit.Get("/guide", showGuide),
		visit.Get("/guide/{topic}", showGuide),
		visit.Get("/market", showMarket),
		visit.Get("/bews/{bew}", showBew),
		visit.File("/bews/{bew}/picture.png", p.sendBew),
		visit.Get("/battles/{battle}", showBattle),
		visit.File("/battles/{battle}/battle.gif", p.sendBattle),
		visit.File(sampleBattlePath, p.sendSampleBattle),
	}
}

// On reports whether the operator has the game on.
func On(v *visit.Visit) (bool, error) {
	err := v.App.Purses.RequireOn(v.Context())
	if errors.Is(err, purse.ErrOff) {
		return false, nil
	}
	return err == nil, err
}

// PathBew reads the id at {bew} in the route's pattern.
func PathBew(v *visit.Visit) (bew.ID, error) { return bew.Parse(v.Request.PathValue("bew")) }

func findBew(v *visit.Visit) (collection.Bew, error) {
	which, err := PathBew(v)
	if err != nil {
		return collection.Bew{}, err
	}
	return v.App.Collections.Bew(v.Context(), which)
}

func showBew(v *visit.Visit) error {
	b, err := findBew(v)
	if err != nil {
		return err
	}
	var obstacle *fault.Error
	if b.Price != 0 && b.Owner != v.Actor.Player {
		if obstacle, err = fault.Split(v.App.Market.MayBuy(v.Context(), v.Actor, b)); err != nil {
			return err
		}
	}
	return v.Render(bewPage(b, obstacle))
}

func findDuel(v *visit.Visit) (duel.Duel, error) {
	which, err := visit.PathID[id.Battle](v, "battle")
	if err != nil {
		return duel.Duel{}, err
	}
	return v.App.Duels.Get(v.Context(), which)
}

func showBattle(v *visit.Visit) error {
	d, err := findDuel(v)
	if err != nil {
		return err
	}
	return v.Render(battlePage(d, d.Titled(v.Language)))
}

// inLanguage is the address of a picture that has words in it.
func inLanguage(ctx context.Context, path string) string {
	return path + "?lang=" + string(ui.Language(ctx))
}

// Summary is what another page shows of a player's game: nothing while it is off.
func Summary(v *visit.Visit, nickname string, show func(collection.Collection) templ.Component) (templ.Component, error) {
	c, err := v.App.Collections.Get(v.Context(), nickname)
	if errors.Is(err, purse.ErrOff) {
		return templ.NopComponent, nil
	}
	return show(c), err
}

// ProfileBews is a player's bews on their profile, with an offer to trade only if the visitor could make one.
func ProfileBews(v *visit.Visit, nickname string) (templ.Component, error) {
	obstacle, err := fault.Split(v.App.Market.AdmitWith(v.Context(), v.Actor, nickname))
	if err != nil {
		return nil, err
	}
	return Summary(v, nickname, func(c collection.Collection) templ.Component { return profileBews(c, obstacle == nil) })
}
