// Package game has the public pages of Rewbs, and the components that other
// areas show it with.
package game

import (
	"context"
	"errors"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	p := pictures{images.NewGIFCache()}
	return []request.Route{
		request.Get("/guide", showGuide),
		request.Get("/guide/{topic}", showGuide),
		request.Get("/market", showMarket),
		request.Get("/bews/{bew}", showBew),
		request.File("/bews/{bew}/picture.png", p.sendBew),
		request.Get("/battles/{battle}", showBattle),
		request.File("/battles/{battle}/battle.gif", p.sendBattle),
		request.File(sampleBattlePath, p.sendSampleBattle),
	}
}

// On reports whether the operator has the game on.
func On(v *request.Visit) (bool, error) {
	err := v.App.Purses.RequireOn(v.Context())
	if errors.Is(err, wallet.ErrOff) {
		return false, nil
	}
	return err == nil, err
}

// PathBew reads the id at {bew} in the route's pattern.
func PathBew(v *request.Visit) (bew.ID, error) { return bew.Parse(v.Request.PathValue("bew")) }

func findBew(v *request.Visit) (collection.Bew, error) {
	which, err := PathBew(v)
	if err != nil {
		return collection.Bew{}, err
	}
	return v.App.Collections.Bew(v.Context(), which)
}

func showBew(v *request.Visit) error {
	b, err := findBew(v)
	if err != nil {
		return err
	}
	var obstacle *apperr.Error
	if b.Price != 0 && b.Owner != v.Actor.Player {
		if obstacle, err = apperr.Split(v.App.Market.MayBuy(v.Context(), v.Actor, b)); err != nil {
			return err
		}
	}
	return v.Render(bewPage(b, obstacle))
}

func findDuel(v *request.Visit) (duel.Duel, error) {
	which, err := request.PathID[id.Battle](v, "battle")
	if err != nil {
		return duel.Duel{}, err
	}
	return v.App.Duels.Get(v.Context(), which)
}

func showBattle(v *request.Visit) error {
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
func Summary(v *request.Visit, nickname string, show func(collection.Collection) templ.Component) (templ.Component, error) {
	c, err := v.App.Collections.Get(v.Context(), nickname)
	if errors.Is(err, wallet.ErrOff) {
		return templ.NopComponent, nil
	}
	return show(c), err
}

// ProfileBews is a player's bews on their profile, with an offer to trade only if the visitor could make one.
func ProfileBews(v *request.Visit, nickname string) (templ.Component, error) {
	obstacle, err := apperr.Split(v.App.Market.AdmitWith(v.Context(), v.Actor, nickname))
	if err != nil {
		return nil, err
	}
	return Summary(v, nickname, func(c collection.Collection) templ.Component { return profileBews(c, obstacle == nil) })
}
