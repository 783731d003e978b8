// Package game has the public pages of Rewbs, and the components that other
// areas show it with.
package game

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/components/gameui"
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
		request.File(gameui.SampleBattlePath, p.sendSampleBattle),
	}
}

func findBew(v *request.Visit) (collection.Bew, error) {
	which, err := gameui.PathBew(v)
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
