package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) auctionRoutes(a area) {
	const auctions = communityPath + "/auctions"
	read(a, route{"GET " + auctions, "listAuctions", "List auctions, the latest first", actor.Read, http.StatusOK}, s.listAuctions)
	write(a, route{"POST " + auctions, "startAuction", "Start an auction", actor.Economy, http.StatusCreated}, s.startAuction)
	write(a, route{
		"POST " + auctions + "/{id}/bids", "bid",
		"Bid for a member; the bid is charged now, and returned if outbid", actor.Economy, http.StatusCreated,
	}, s.bid)
	write(a, route{
		"POST " + auctions + "/{id}/cancel", "cancelAuction", "End an auction with no sale", actor.Economy, http.StatusOK,
	}, s.cancelAuction)
}

// NewAuction mirrors shop.AuctionDraft, field for field.
type NewAuction struct {
	Product    id.Product   `json:"product_id" doc:"The prize, which is not taken from stock."`
	Opening    money.Amount `json:"opening" doc:"The minimum first bid."`
	LeastRaise money.Amount `json:"least_raise" doc:"The minimum amount by which a bid must exceed the last one."`
	EndsAt     time.Time    `json:"ends_at" doc:"A late bid can move it."`
}

type auction struct {
	ID id.Auction `json:"id" doc:"The auction's id, as used in bids."`
	NewAuction
	Prize    product            `json:"prize" doc:"The product."`
	Status   shop.AuctionStatus `json:"status" enum:"open,sold,unsold,cancelled,undelivered" doc:"The auction's status."`
	Bids     int                `json:"bids" doc:"How many were accepted."`
	Leader   *Person            `json:"leader,omitempty" doc:"Who holds the bid, or won with it."`
	Bid      money.Amount       `json:"bid" doc:"The leading bid, or 0."`
	LeastBid money.Amount       `json:"least_bid" doc:"The lowest that would be accepted."`
	Terms    terms.Digest       `json:"terms" doc:"A digest of the terms that a bidder agrees to. Send it with a bid."`
}

func auctionOf(a shop.Auction) auction {
	return auction{
		a.ID, NewAuction(a.AuctionDraft), productOf(a.Prize), a.Status, a.Bids, personOrNull(a.Leader), a.Bid, a.LeastBid(), a.Terms(),
	}
}

func auctionOrError(a shop.Auction, err error) (auction, error) { return auctionOf(a), err }

type auctionList struct {
	Auctions []auction `json:"auctions" doc:"The latest first."`
	Continuation
}

func (s *server) listAuctions(ctx context.Context, by actor.Actor, in communityPage) (auctionList, error) {
	found, err := s.app.Shop.Auctions(ctx, by, in.Community, in.request())
	return auctionList{each(found.Items, auctionOf), Continuation{found.More}}, err
}

func (s *server) startAuction(ctx context.Context, by actor.Actor, in InCommunity, body NewAuction) (auction, error) {
	return auctionOrError(s.app.Shop.StartAuction(ctx, by, in.Community, shop.AuctionDraft(body)))
}

type newBid struct {
	Who
	Amount money.Amount `json:"amount" doc:"The whole bid, also when raising one's own."`
	Terms  terms.Digest `json:"terms,omitempty" doc:"The auction's terms, as the bidder saw them. The bid is refused if they have changed."`
}

func (s *server) bid(ctx context.Context, by actor.Actor, in inShop[id.Auction], body newBid) (auction, error) {
	return auctionOrError(s.app.Shop.Bid(ctx, by, in.Community, body.who(), in.ID, body.Amount, body.Terms))
}

func (s *server) cancelAuction(ctx context.Context, by actor.Actor, in inShop[id.Auction], _ nothing) (auction, error) {
	return auctionOrError(s.app.Shop.CancelAuction(ctx, by, in.Community, in.ID))
}
