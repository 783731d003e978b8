package shop

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// ledBy gives those of some auctions in which a player holds the leading bid.
func ledBy(all []Auction, who id.Player) []Auction {
	return slices.DeleteFunc(slices.Clone(all), func(a Auction) bool { return a.Bid == 0 || a.Leader.ID != who })
}

// notPrizeOf refuses a product that the buyer leads an auction for. If they got it
// some other way, that auction could not be delivered, and the other bidders would get nothing.
func (p Product) notPrizeOf(led []Auction) error {
	if slices.ContainsFunc(led, func(a Auction) bool { return a.Product == p.ID }) {
		return apperr.Conflict("leading_for_product")
	}
	return nil
}

// notLedElsewhere is notPrizeOf for a bid, which may raise the bidder's own.
func (a Auction) notLedElsewhere(running []Auction, bidder id.Player) error {
	return a.Prize.notPrizeOf(slices.DeleteFunc(ledBy(running, bidder), func(led Auction) bool { return led.ID == a.ID }))
}

func (s *Service) bidObstacles(front Storefront) map[id.Auction]*apperr.Error {
	obstacles := map[id.Auction]*apperr.Error{}
	for _, a := range front.Auctions {
		refusal := s.deliverable(front.Access, a.Prize, front.Items)
		if refusal == nil {
			refusal = a.notLedElsewhere(front.Auctions, front.Access.Actor.Player)
		}
		obstacles[a.ID], _ = apperr.From(refusal)
	}
	return obstacles
}

// RecheckBids has the auctions that a player leads looked at, after the player has left a community or the site.
func RecheckBids(tx *db.Tx, who id.Player) error {
	led, err := db.Column[int64](tx, `
		SELECT a.id FROM members m JOIN auctions a ON a.community_id = m.community_id
		WHERE m.player_id = $1 AND a.status = 'open' AND a.leader_id = $1`, who)
	if err != nil {
		return err
	}
	for _, auction := range led {
		if err := jobs.Queue(tx, AuctionJob, auction, tx.Now()); err != nil {
			return err
		}
	}
	return nil
}

// dropLeaver returns the leading bid of someone who is no longer a member, and leaves the others time to bid again.
func (co *Checkout) dropLeaver(a *Auction) error {
	if a.Leader.ID == 0 {
		return nil
	}
	_, err := co.Customer(community.Who{ID: a.Leader.ID})
	if _, gone := apperr.From(err); !gone {
		return err
	}
	co.extend(a)
	return co.returnBid(a, withdrawn)
}
