// Package game has the public pages of Rewbs, and the components that other
// areas show it with.
package game

import (
	"github.com/a-h/templ"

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
	which, err := gameui.PathBew(v)
	if err != nil {
		return err
	}
	told, err := v.App.Stories.Get(v.Context(), which)
	if err != nil {
		return err
	}
	b := told.Bew
	var obstacle *apperr.Error
	if b.Price != 0 && b.Owner != v.Actor.Player {
		if obstacle, err = apperr.Split(v.App.Market.MayBuy(v.Context(), v.Actor, b)); err != nil {
			return err
		}
	}
	return v.Render(bewPage(told, obstacle))
}

func findDuel(v *request.Visit) (duel.Duel, error) {
	which, err := request.PathID[id.Battle](v, "battle")
	if err != nil {
		return duel.Duel{}, err
	}
	return v.App.Duels.Get(v.Context(), which)
}

// afterBattle is what the viewer of a battle can do next.
type afterBattle struct {
	// own is their side, or -1.
	own           int
	mayStrikeBack bool
	nextStep      templ.Component
}

func showBattle(v *request.Visit) error {
	d, err := findDuel(v)
	if err != nil {
		return err
	}
	after := afterBattle{own: d.SideOf(v.Actor.Player), nextStep: templ.NopComponent}
	switch {
	case after.own == 0:
		after.nextStep, err = gameui.NextStep(v)
	case after.own == 1 && d.Kind == duel.Arena:
		_, err = v.App.Duels.Opponent(v.Context(), v.Actor, duel.Target{StrikeBack: d.ID})
		after.mayStrikeBack = err == nil
		_, err = apperr.Split(err)
	}
	if err != nil {
		return err
	}
	return v.Render(battlePage(d, d.Titled(v.Language), after))
}
