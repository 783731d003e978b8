// Package pets is the dashboard of Rewbs: where a player keeps their bews, fights,
// plays, shops and trades.
package pets

import (
	"maps"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// The dashboard's areas.
const (
	bewsPath      = urls.Dashboard + "/bews"
	battlesPath   = urls.Arena
	minigamesPath = urls.Dashboard + "/minigames"
	shopPath      = urls.Dashboard + "/shop"
	tradesPath    = urls.Dashboard + "/trades"
	bewPath       = bewsPath + "/{bew}"
)

// Routes lists the package's routes. Home is served with the player's communities, by package dashboard.
func Routes() []request.Route {
	return []request.Route{
		postButton(urls.Dashboard+"/daily", takeDaily), postButton(urls.Dashboard+"/start/skip", skipStart),
		show(bewsPath, bewsPage), postForm(bewsPath, saveTeam, bewsPage), postButton(urls.Dashboard+"/teams/delete", deleteSavedTeam),
		show(urls.Album, showAlbum), postButton(urls.Album, takeAlbumPrizes),
		show(urls.Prepare, showPreparation), postForm(urls.Prepare, attack, showPreparation),
		show(urls.Journey, showJourney), show(urls.Journey+"/{stage}", showStage), postForm(urls.Journey+"/{stage}", fightStage, showStage),
		show(urls.Cups, showCups), postForm(urls.Cups, openCup, showCups),
		show(urls.Cups+"/{cup}", showCup), postForm(urls.Cups+"/{cup}", enterCup, showCup), postButton(urls.Cups+"/{cup}/leave", leaveCup),
		show(bewPath, showBew), postForm(bewPath, changeBew, showBew),
		postButton(bewPath+"/feed", feed), postButton(bewPath+"/release", release),
		postButton(bewPath+"/unlist", unlist), postButton(bewPath+"/buy", buy),
		show(urls.Dashboard+"/breed", showBreeding), postButton(urls.Dashboard+"/breed", breed),

		show(battlesPath, showBattles), postForm(battlesPath, challenge, showBattles),
		postButton(urls.Dashboard+"/arena", fight),
		postButton(battlesPath+"/{challenge}/accept", accept), postButton(battlesPath+"/{challenge}/decline", decline),

		show(minigamesPath, showMinigames), postButton(minigamesPath, startRun),
		show(minigamesPath+"/{run}", showRun), postButton(minigamesPath+"/{run}", finishRun),

		show(shopPath, showShop), show(shopPath+"/pack", showPack), show(shopPath+"/cosmetic", showCosmetic),
		postButton(shopPath+"/summon", summon), postButton(shopPath+"/pack", openPack), postButton(shopPath+"/cosmetic", buyCosmetic),
		postButton(shopPath+"/pack/use", usePack),

		show(tradesPath, showTrades), postForm(tradesPath, send, showTrades),
		request.Get(tradesPath+"/new", request.Private(proposeTrade)), postForm(tradesPath+"/new", offer, showTerms),
		show(tradesPath+"/{trade}", showTerms), postForm(tradesPath+"/{trade}", offer, showTerms),
		postButton(tradesPath+"/{trade}/confirm", confirm), postButton(tradesPath+"/{trade}/cancel", cancel),
	}
}

// A petsView is a visit to the dashboard, with the form that came with it.
type petsView struct {
	*request.Visit
	own  collection.Collection
	form request.Form
}

// A view reads what a page needs, and gives the page.
type view func(petsView) (templ.Component, error)

// An action does what a form asks, and answers unless it is refused.
type action func(petsView) error

func (d petsView) render(page view) (err error) {
	if d.own, err = d.App.Collections.Own(d.Context(), d.Actor); err != nil {
		return err
	}
	content, err := page(d)
	if err != nil {
		return err
	}
	return d.RenderForm(d.form, content)
}

func show(pattern string, page view) request.Route {
	return request.Get(pattern, request.Private(func(v *request.Visit) error {
		return petsView{Visit: v, form: v.Query()}.render(page)
	}))
}

func post(pattern string, act action, refused action) request.Route {
	return request.Post(pattern, request.Private(func(v *request.Visit) error {
		return v.Submit(func(form request.Form) error {
			return act(petsView{Visit: v, form: form})
		}, func(form request.Form) error {
			return refused(petsView{Visit: v, form: form})
		})
	}))
}

// postForm takes a form that was typed into. A refusal shows its page again, with nothing lost.
func postForm(pattern string, act action, page view) request.Route {
	return post(pattern, act, func(d petsView) error { return d.render(page) })
}

// postButton takes a button. A refusal is said on the page that has it.
func postButton(pattern string, act action) request.Route {
	return post(pattern, act, func(d petsView) error { return d.Done(d.Here(), d.form.Refusal.Message) })
}

// done ends an action, unless it failed.
func (d petsView) done(err error, path string, event i18n.Message) error {
	if err != nil {
		return err
	}
	return d.Done(path, event)
}

// amount reads some rewbs, which are none if they were left out.
func (d petsView) amount(field string) (money.Amount, error) {
	number, err := d.form.Int(field, 0, 0, int(money.Max))
	return money.Amount(number), err
}

// formBew is the player's bew that the form names, if it names one.
func (d petsView) formBew() (collection.Bew, bool) {
	i := slices.IndexFunc(d.own.Bews, func(b collection.Bew) bool { return b.ID.String() == d.form.Get("bew") })
	if i < 0 {
		return collection.Bew{}, false
	}
	return d.own.Bews[i], true
}

// prefilled is the form with defaults for the fields that did not come with it.
func (d petsView) prefilled(defaults url.Values) request.Form {
	maps.Copy(defaults, d.form.Values)
	return request.Form{Values: defaults, Refusal: d.form.Refusal}
}
