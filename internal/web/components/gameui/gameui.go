// Package gameui has the parts of the pet game that several areas show: bews, teams, duels and prices.
package gameui

import (
	"context"
	"errors"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// On reports whether the operator has the game on.
func On(v *request.Visit) (bool, error) {
	err := v.App.Wallets.RequireOn(v.Context())
	if errors.Is(err, wallet.ErrOff) {
		return false, nil
	}
	return err == nil, err
}

// PathBew reads the id at {bew} in the route's pattern.
func PathBew(v *request.Visit) (bew.ID, error) { return bew.Parse(v.Request.PathValue("bew")) }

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

// SampleBattlePath is the address of the animation that shows what a battle is like.
const SampleBattlePath = "/guide/battle.gif"

// InLanguage is the address of a picture that has words in it.
func InLanguage(ctx context.Context, path string) string {
	return path + "?lang=" + string(ui.Language(ctx))
}

// Home is the game's parts of the home page. While the game is off, they are empty.
type Home struct {
	// Frame is the page around its children.
	Frame templ.Component
	// Todos are what waits for the player in the game.
	Todos []Todo
	// Banner opens the page, with or without the game.
	Start, Banner, Play templ.Component
}

// A Todo is something that waits for the player.
type Todo struct {
	What i18n.Message
	Path string
}
