package pets

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const linesPerPage = 10

func showShop(d petsView) (templ.Component, error) {
	request, err := d.form.Page(linesPerPage)
	if err != nil {
		return nil, err
	}
	statement, err := d.App.Wallets.Statement(d.Context(), d.Actor, request)
	if err != nil {
		return nil, err
	}
	catalogue, err := d.App.Billing.Catalogue(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	return shopPage(d, request, statement, catalogue.ByStripe || catalogue.ByDiscord), nil
}

func summon(d petsView) error {
	price, err := d.amount("price")
	if err != nil {
		return err
	}
	got, err := d.App.Collections.Summon(d.Once(), d.Actor, &price)
	if got.Bew == nil {
		return d.done(err, shopPath, i18n.M("error.summon_fizzled").Int("Price", int(got.Price)))
	}
	return d.showNewBew(*got.Bew, err)
}

func openPack(d petsView) error {
	price, err := d.amount("price")
	if err != nil {
		return err
	}
	pack, err := d.App.Collections.OpenPack(d.Once(), d.Actor, &price)
	if err != nil {
		return err
	}
	return d.Redirect(packPath(pack.Cards))
}

func packPath(cards []battle.Card) string {
	drawn := url.Values{}
	for _, card := range cards {
		drawn.Add("card", string(card))
	}
	return urls.With(shopPath+"/pack", drawn)
}

// packCards are those that the form or the address names, if they are the player's.
func (d petsView) packCards() (cards []battle.Card) {
	for _, code := range d.form.Values["card"] {
		if card := battle.Card(code); d.own.Cards[card] > 0 && len(cards) < bew.PackCards {
			cards = append(cards, card)
		}
	}
	return cards
}

// teamWith is the player's team with each card that has a spare copy and a free place, and whether there was any.
func teamWith(own collection.Collection, cards []battle.Card) (team battle.Team, changed bool) {
	team = own.Team
	for _, card := range cards {
		if collection.CountCards(team.Cards()...)[card] < own.Cards[card] {
			team = team.With(card)
		}
	}
	return team, len(team.Bews) > 0 && len(team.Cards()) > len(own.Team.Cards())
}

// showPack turns over the cards of a pack.
func showPack(d petsView) (templ.Component, error) {
	cards := d.packCards()
	if len(cards) == 0 {
		return nil, request.ErrNoPage
	}
	nextStep, err := gameui.NextStep(d.Visit)
	return packPage(d, cards, nextStep), err
}

func usePack(d petsView) (err error) {
	if d.own, err = d.App.Collections.Own(d.Context(), d.Actor); err != nil {
		return err
	}
	cards := d.packCards()
	if len(cards) == 0 {
		return request.ErrUnreadable
	}
	team, _ := teamWith(d.own, cards)
	_, err = d.App.Collections.SetTeam(d.Context(), d.Actor, team)
	return d.done(err, packPath(cards), i18n.M("web.game.team.saved"))
}

// showCosmetic asks before a cosmetic is bought. One that is owned already, as after Back, leads to the shop.
func showCosmetic(d petsView) (templ.Component, error) {
	c, err := bew.FindCosmetic(d.form.Get("cosmetic"))
	if err != nil {
		return nil, err
	}
	if slices.Contains(d.own.Cosmetics, c) {
		return showShop(d)
	}
	return cosmeticPage(d, c), nil
}

// buyCosmetic also puts it on the bew that the form names, if any.
func buyCosmetic(d petsView) error {
	c, err := d.App.Collections.BuyCosmetic(d.Once(), d.Actor, d.form.Get("cosmetic"), d.form.Terms())
	if err != nil {
		return err
	}
	d.own, err = d.App.Collections.Own(d.Context(), d.Actor)
	b, named := d.formBew()
	if !named {
		return d.done(err, shopPath, i18n.M("web.game.shop.bought").Nest("Name", c.Name()))
	}
	_, err = d.App.Collections.Dress(d.Context(), d.Actor, b.ID, b.Outfit.With(c))
	return d.done(err, urls.OwnBew(b.ID), i18n.M("web.game.shop.worn").Nest("Name", c.Name()).With("Bew", b.Name))
}

// sampleBew is who tries the cosmetics on.
func sampleBew(own collection.Collection) bew.ID {
	if len(own.Bews) > 0 {
		return own.Bews[0].ID
	}
	return gameui.SampleBew(bew.Miuxo)
}

// hungriest is how many bews the shop offers food for.
const hungriest = 6

func hungry(own collection.Collection) []collection.Bew {
	bews := slices.DeleteFunc(slices.Clone(own.Bews), func(b collection.Bew) bool { return b.Happiness == bew.MaxHappiness })
	slices.SortStableFunc(bews, func(a, b collection.Bew) int { return a.Happiness - b.Happiness })
	return bews[:min(len(bews), hungriest)]
}
