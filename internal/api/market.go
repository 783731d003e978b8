package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) marketRoutes(a area) {
	const trades = playerPath + "/trades"
	read(a, route{"GET /market", "browseMarket", "List the bews for sale", actor.Read, http.StatusOK}, s.browseMarket)
	playBew(a, route{
		"PUT " + ownBewPath + "/listing", "listBew",
		"Put a bew up for sale, which takes it out of its team and of any trade", actor.Rewbs, http.StatusOK,
	}, s.listBew)
	playBew(a, route{"DELETE " + ownBewPath + "/listing", "unlistBew", "Take a bew off the market", actor.Rewbs, http.StatusOK},
		s.unlistBew)
	play(a, route{"POST " + playerPath + "/purchases", "buyBew", "Buy a bew on the market", actor.Rewbs, http.StatusCreated},
		s.buyBew)
	play(a, route{"POST " + playerPath + "/gifts", "sendRewbs", "Send rewbs to a player", actor.Rewbs, http.StatusCreated},
		s.sendRewbs)
	readAsPlayer(a, route{"GET " + trades, "listTrades", "List a player's open trades", actor.Rewbs, http.StatusOK}, s.listTrades)
	play(a, route{
		"POST " + trades, "offerTrade", "Offer a trade, which confirms it for whoever offers", actor.Rewbs, http.StatusCreated,
	}, s.offerTrade)
	play(a, route{
		"PUT " + trades + "/{id}", "changeTrade",
		"Replace a trade's terms, which clears the other side's confirmation", actor.Rewbs, http.StatusOK,
	}, s.changeTrade)
	play(a, route{
		"POST " + trades + "/{id}/confirm", "confirmTrade",
		"Confirm a trade. The second confirmation completes it", actor.Rewbs, http.StatusOK,
	}, s.confirmTrade)
	play(a, route{"DELETE " + trades + "/{id}", "cancelTrade", "Cancel a trade", actor.Rewbs, http.StatusNoContent}, s.cancelTrade)
}

type marketQuery struct {
	Paging
	Race     string `query:"race" doc:"A code, as in an id."`
	Type     string `query:"type" doc:"A code, as in an id."`
	Skill    string `query:"skill" doc:"A code, as in an id."`
	MinRank  int    `query:"min_rank" doc:"From 0 to 12."`
	MaxPrice int64  `query:"max_price" doc:"In rewbs."`
	Order    string `query:"order" doc:"One of newest, the default, cheapest and strongest."`
}

type bewList struct {
	Bews []bewAnswer `json:"bews" doc:"In the order asked for."`
	Continuation
}

func (s *server) browseMarket(ctx context.Context, _ actor.Actor, in marketQuery) (bewList, error) {
	found, err := s.app.Market.Browse(ctx, market.Filter{
		Race: in.Race, Type: in.Type, Skill: in.Skill, MinRank: in.MinRank,
		MaxPrice: money.Amount(in.MaxPrice), Order: market.Order(in.Order), Page: in.request(),
	})
	return bewList{each(found.Items, bewOf), Continuation{found.More}}, err
}

type askingPrice struct {
	Price money.Amount `json:"price" doc:"In rewbs."`
}

func (s *server) listBew(ctx context.Context, by actor.Actor, which bew.ID, body askingPrice) (bewAnswer, error) {
	return bewOrError(s.app.Market.List(ctx, by, which, body.Price))
}

func (s *server) unlistBew(ctx context.Context, by actor.Actor, which bew.ID, _ nothing) (bewAnswer, error) {
	return bewOrError(s.app.Market.Unlist(ctx, by, which))
}

type bewPurchase struct {
	Bew   bew.ID       `json:"bew" doc:"The bew's id."`
	Price money.Amount `json:"price" doc:"The price that the buyer saw. It is refused if that has changed."`
}

func (s *server) buyBew(ctx context.Context, by actor.Actor, _ Playing, body bewPurchase) (bewAnswer, error) {
	return bewOrError(s.app.Market.Buy(ctx, by, body.Bew, body.Price))
}

type newGift struct {
	Nickname string       `json:"nickname" doc:"The recipient's nickname."`
	Amount   money.Amount `json:"amount" doc:"In rewbs."`
}

type rewbsLeft struct {
	Rewbs money.Amount `json:"rewbs" doc:"What the sender has left."`
}

func (s *server) sendRewbs(ctx context.Context, by actor.Actor, _ Playing, body newGift) (rewbsLeft, error) {
	left, err := s.app.Market.Send(ctx, by, body.Nickname, body.Amount)
	return rewbsLeft{left}, err
}

// tradeSide mirrors market.Offer, field for field.
type tradeSide struct {
	Bews  []bew.ID      `json:"bews,omitempty" doc:"Their ids."`
	Cards []battle.Card `json:"cards,omitempty" doc:"A code for each copy."`
	Rewbs money.Amount  `json:"rewbs,omitempty" doc:"How many."`
}

// TradeTerms are a trade as the player in the path sees it.
type TradeTerms struct {
	Give tradeSide `json:"give,omitzero" required:"false" doc:"What the player gives."`
	Get  tradeSide `json:"get,omitzero" required:"false" doc:"What they get."`
}

func (t TradeTerms) terms() market.Exchange {
	return market.Exchange{Give: market.Offer(t.Give), Get: market.Offer(t.Get)}
}

type trade struct {
	ID      id.Trade `json:"id" doc:"It lasts while the trade is open."`
	Version int      `json:"version" doc:"Increases with every change. Send it with a confirmation."`
	With    string   `json:"with" doc:"The other player."`
	TradeTerms
	Confirmed      bool      `json:"confirmed" doc:"Whether the player has confirmed."`
	OtherConfirmed bool      `json:"other_confirmed" doc:"Whether the other player has confirmed."`
	Done           bool      `json:"done" doc:"Whether the swap has been made."`
	Expires        time.Time `json:"expires_at" doc:"When it expires."`
}

func tradeOf(by actor.Actor, t market.Trade) trade {
	own, other := t.SeenBy(by.Player)
	return trade{
		t.ID, t.Version, other.Nickname, TradeTerms{tradeSide(own.AsOffer()), tradeSide(other.AsOffer())},
		own.Confirmed, other.Confirmed, t.Done, t.Expires,
	}
}

type tradeList struct {
	Trades []trade `json:"trades" doc:"The latest first."`
}

func (s *server) listTrades(ctx context.Context, by actor.Actor, _ Playing) (tradeList, error) {
	found, err := s.app.Market.Trades(ctx, by)
	return tradeList{each(found, func(t market.Trade) trade { return tradeOf(by, t) })}, err
}

type newTrade struct {
	Nickname string `json:"nickname" doc:"The other player's nickname."`
	TradeTerms
}

func (s *server) offerTrade(ctx context.Context, by actor.Actor, _ Playing, body newTrade) (trade, error) {
	t, err := s.app.Market.Offer(ctx, by, body.Nickname, body.terms())
	return tradeOf(by, t), err
}

func (s *server) changeTrade(ctx context.Context, by actor.Actor, in PlayingWith, body TradeTerms) (trade, error) {
	t, err := s.app.Market.Change(ctx, by, id.Trade(in.ID), body.terms())
	return tradeOf(by, t), err
}

type seenVersion struct {
	Version int `json:"version" doc:"The version of the trade that the player saw. The request is refused if the trade has changed since."`
}

func (s *server) confirmTrade(ctx context.Context, by actor.Actor, in PlayingWith, body seenVersion) (trade, error) {
	t, err := s.app.Market.Confirm(ctx, by, id.Trade(in.ID), body.Version)
	return tradeOf(by, t), err
}

func (s *server) cancelTrade(ctx context.Context, by actor.Actor, in PlayingWith, _ nothing) (nothing, error) {
	return nothing{}, s.app.Market.Cancel(ctx, by, id.Trade(in.ID))
}
