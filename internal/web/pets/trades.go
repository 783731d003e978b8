package pets

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/request"
)

// listingsShown is how much of the market the page of trades shows.
const listingsShown = 6

// closed says why the player cannot trade, or nothing if they can.
func (d petsView) closed() (i18n.Message, error) {
	err := d.App.Market.Admit(d.Context(), d.Actor)
	if refusal, ok := apperr.From(err); ok {
		return refusal.Message, nil
	}
	return i18n.Message{}, err
}

func showTrades(d petsView) (templ.Component, error) {
	closed, err := d.closed()
	if err != nil {
		return nil, err
	}
	trades, err := d.App.Market.Trades(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	listed, err := d.App.Market.Browse(d.Context(), market.Filter{Page: pagination.Request{Limit: listingsShown}})
	off := errors.Is(err, wallet.ErrTradingOff)
	if err != nil && !off {
		return nil, err
	}
	return tradesPage(d, closed, trades, listed.Items, off), nil
}

// forms gives the visit's form to whichever of the page's two it came from, since each has a nickname.
func (d petsView) forms() (proposal, gift request.Form) {
	if d.form.Has("amount") {
		return request.Form{}, d.form
	}
	return d.form, request.Form{}
}

func send(d petsView) error {
	amount, err := d.amount("amount")
	if err != nil {
		return err
	}
	_, err = d.App.Market.Send(d.Once(), d.Actor, d.form.Text("nickname"), amount)
	return d.done(err, tradesPath, i18n.M("web.game.trades.sent").Int("Amount", int(amount)).With("Name", d.form.Text("nickname")))
}

func (d petsView) trade() (id.Trade, error) { return request.PathID[id.Trade](d.Visit, "trade") }

// The fields of each side of a trade start with one of these.
const giving, getting = "give.", "get."

// showTerms is the form of a new trade with the player whom the address names, or of an open one.
func showTerms(d petsView) (templ.Component, error) {
	nickname := d.form.Text("nickname")
	if d.Request.PathValue("trade") != "" {
		which, err := d.trade()
		if err != nil {
			return nil, err
		}
		t, err := d.App.Market.Trade(d.Context(), d.Actor, which)
		if err != nil {
			return nil, err
		}
		own, other := t.SeenBy(d.own.Player)
		if nickname = other.Nickname; d.form.Refusal == nil {
			writeSide(d.form, giving, own)
			writeSide(d.form, getting, other)
		}
	}
	if err := d.App.Market.AdmitWith(d.Context(), d.Actor, nickname); err != nil {
		return nil, err
	}
	other, err := d.App.Collections.Get(d.Context(), nickname)
	return termsPage(d, other), err
}

// proposeTrade shows the form for a new trade, or says why not where the nickname was typed.
func proposeTrade(v *request.Visit) error {
	d := petsView{Visit: v, form: v.Query()}
	if err := d.form.Refuse(d.render(showTerms)); err != nil || d.form.Refusal == nil {
		return err
	}
	return d.render(showTrades)
}

func writeSide(form request.Form, prefix string, side market.Side) {
	for _, b := range side.Bews {
		form.Add(prefix+"bews", b.ID.String())
	}
	for card, copies := range side.Cards {
		form.Set(prefix+string(card), strconv.Itoa(copies))
	}
	form.Set(prefix+"rewbs", fmt.Sprint(side.Rewbs))
}

func (d petsView) offer(prefix string) (side market.Offer, err error) {
	if side.Rewbs, err = d.amount(prefix + "rewbs"); err != nil {
		return side, err
	}
	for _, spelling := range d.form.Values[prefix+"bews"] {
		which, err := bew.Parse(spelling)
		if err != nil {
			return side, err
		}
		side.Bews = append(side.Bews, which)
	}
	for _, card := range battle.Cards() {
		copies, err := d.form.Int(prefix+string(card), 0, 0, market.MaxTradeCards)
		if err != nil {
			return side, err
		}
		side.Cards = append(side.Cards, slices.Repeat([]battle.Card{card}, copies)...)
	}
	return side, nil
}

func offer(d petsView) error {
	give, err := d.offer(giving)
	if err != nil {
		return err
	}
	get, err := d.offer(getting)
	if err != nil {
		return err
	}
	terms := market.Exchange{Give: give, Get: get}
	if d.Request.PathValue("trade") == "" {
		_, err = d.App.Market.Offer(d.Once(), d.Actor, d.form.Text("nickname"), terms)
		return d.done(err, tradesPath, i18n.M("web.game.trades.offered"))
	}
	which, err := d.trade()
	if err != nil {
		return err
	}
	_, err = d.App.Market.Change(d.Once(), d.Actor, which, terms)
	return d.done(err, tradesPath, i18n.M("web.game.trades.offered"))
}

func confirm(d petsView) error {
	which, err := d.trade()
	if err != nil {
		return err
	}
	version, err := d.form.Int("version", 0, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	t, err := d.App.Market.Confirm(d.Once(), d.Actor, which, version)
	if t.Done {
		return d.done(err, tradesPath, i18n.M("web.game.trades.done"))
	}
	return d.done(err, tradesPath, i18n.M("web.game.trades.offered"))
}

func cancel(d petsView) error {
	which, err := d.trade()
	if err != nil {
		return err
	}
	err = d.App.Market.Cancel(d.Context(), d.Actor, which)
	return d.done(err, tradesPath, i18n.M("web.game.trades.cancelled"))
}
