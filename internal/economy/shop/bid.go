package shop

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
)

// AuctionJob closes an auction whose time is up, and returns the bid of a leader who has left.
const AuctionJob jobs.Kind = "shop.auction"

var errAuctionOver = apperr.Conflict("auction_over")

// Bid charges a bid, or for the leader the difference, and returns the one that
// it beats; see Checkout.Customer.
func (s *Service) Bid(
	ctx context.Context, by actor.Actor, slug string, who community.Who,
	auction id.Auction, amount money.Amount, seen terms.Digest,
) (Auction, error) {
	discordRefusal := s.checkCustomerDelivery(ctx, by, slug, who, func(co *Checkout) (Product, error) {
		a, err := co.auction(auction)
		return a.Prize, err
	})
	return Run(ctx, s.db, by, slug, community.Spend, func(co *Checkout) (Auction, error) {
		m, err := co.Customer(who)
		if err := cmp.Or(err, amount.Check("amount"), co.Economy.RequireEnabled()); err != nil {
			return Auction{}, err
		}
		a, err := co.auction(auction)
		switch {
		case err != nil:
		case a.Status != Running || !co.Tx.Now().Before(a.EndsAt):
			err = errAuctionOver
		case amount < a.LeastBid():
			err = apperr.Conflict("bid_too_low").Int("Least", int(a.LeastBid())).At("amount")
		default:
			err = cmp.Or(s.mayWin(co, a, m.ID), seen.Check(a.Terms()), discordRefusal)
		}
		if err != nil {
			return a, err
		}
		if a.Leader.ID != m.ID {
			if err := co.returnBid(&a, outbid); err != nil {
				return a, err
			}
		}
		charge := amount - a.Bid
		a.Leader, a.Bid, a.Returnable, a.Bids = m.Person, amount, a.Returnable+charge, a.Bids+1
		co.extend(&a)
		if err := co.post(a, ledger.Bid, ledger.Wallet(m.ID), ledger.Escrow, charge); err != nil {
			return a, err
		}
		return a, co.saveAuction(a)
	})
}

// mayWin refuses a bidder to whom the prize could not be handed.
func (s *Service) mayWin(co *Checkout, a Auction, bidder id.Player) error {
	if _, err := s.checkReceiver(co, bidder, a.Prize); err != nil {
		return err
	}
	running, err := co.Running()
	if err != nil {
		return err
	}
	return a.notLedElsewhere(running, bidder)
}

// extend leaves members time to answer a change of an auction's leader.
func (co *Checkout) extend(a *Auction) {
	if least := co.Tx.Now().Add(time.Duration(co.Economy.ExtendMinutes) * time.Minute); a.EndsAt.Before(least) {
		a.EndsAt = least
	}
}

// post moves money for an auction's present bid.
func (co *Checkout) post(a Auction, reason ledger.Reason, from, to ledger.Account, amount money.Amount) error {
	_, err := co.Post(ledger.Transfer{
		Source: from, Destination: to, Amount: amount, Reason: reason, Note: a.Prize.Name,
		Cause: ledger.Cause("auction_"+string(reason), int64(a.ID), int64(a.Bids)),
	})
	return err
}

// A returnNotice is what a bidder is told when all of their bid comes back, and when a season's end has halved it.
type returnNotice struct{ whole, halved notification.Kind }

var (
	outbid    = returnNotice{notification.Outbid, notification.OutbidHalved}
	withdrawn = returnNotice{notification.BidReturned, notification.BidReturnedHalved}
)

// returnBid returns the leading bid, if there is one, and halves on a line of its
// own what a season's end would have.
func (co *Checkout) returnBid(a *Auction, told returnNotice) error {
	if a.Leader.ID == 0 {
		return nil
	}
	wallet := ledger.Wallet(a.Leader.ID)
	if err := co.post(*a, ledger.BidReturned, ledger.Escrow, wallet, a.Bid); err != nil {
		return err
	}
	if err := co.post(*a, ledger.Halving, wallet, ledger.Sink, a.Bid-a.Returnable); err != nil {
		return err
	}
	event := notification.Event{Kind: told.whole, Community: co.Access.ID, Detail: a.Prize.Name}
	if a.Returnable < a.Bid {
		event = event.Int("Bid", int(a.Bid)).Int("Returned", int(a.Returnable))
		event.Kind = told.halved
	}
	err := notification.Send(co.Tx, event, co.By.Player, a.Leader.ID)
	a.Leader, a.Bid, a.Returnable = community.Person{}, 0, 0
	return err
}

// Withdraw returns an auction's leading bid, and lets it run on from its opening price.
func (co *Checkout) Withdraw(a Auction) error {
	if err := co.returnBid(&a, withdrawn); err != nil {
		return err
	}
	return co.saveAuction(a)
}

// Cancel ends an auction with no sale.
func (co *Checkout) Cancel(a *Auction) error {
	if err := co.returnBid(a, withdrawn); err != nil {
		return err
	}
	a.Status = Cancelled
	if err := co.saveAuction(*a); err != nil {
		return err
	}
	if err := co.sendAuctionWebhook(*a); err != nil {
		return err
	}
	return co.Log("auction_cancelled", 0, a.Prize.Name)
}

// HalveBids is the part of a season's halving that concerns held bids.
func (co *Checkout) HalveBids() error {
	return co.Tx.Exec(`UPDATE auctions SET returnable = returnable / 2 WHERE community_id = $1 AND status = 'open'`, co.Access.ID)
}

// CancelAuction ends an auction, and returns the leading bid.
func (s *Service) CancelAuction(ctx context.Context, by actor.Actor, slug string, auction id.Auction) (Auction, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (Auction, error) {
		a, err := co.auction(auction)
		if err != nil || a.Status != Running {
			return a, cmp.Or(err, error(errAuctionOver))
		}
		err = co.Cancel(&a)
		return a, err
	})
}

// CloseAuction handles AuctionJob.
func (s *Service) CloseAuction(ctx context.Context, auction int64) error {
	discordRefusal := s.checkWinnerDelivery(ctx, id.Auction(auction))
	if discordRefusal != nil && !guild.IsPermanent(discordRefusal) {
		return discordRefusal
	}
	return s.runJob(ctx, `SELECT community_id FROM auctions WHERE id = $1`, auction, func(co *Checkout) error {
		a, err := co.auction(id.Auction(auction))
		if err != nil || a.Status != Running {
			return err
		}
		if err := co.dropLeaver(&a); err != nil {
			return err
		}
		if co.Tx.Now().Before(a.EndsAt) {
			return co.saveAuction(a)
		}
		if err := s.sell(co, &a, discordRefusal); err != nil {
			return err
		}
		if err := co.saveAuction(a); err != nil {
			return err
		}
		return co.sendAuctionWebhook(a)
	})
}

// sell spends the winning bid on the prize, or returns it if the prize cannot be delivered.
func (s *Service) sell(co *Checkout, a *Auction, discordRefusal error) error {
	if a.Status = Unsold; a.Leader.ID == 0 {
		return nil
	}
	_, err := s.checkReceiver(co, a.Leader.ID, a.Prize)
	if _, refused := apperr.From(cmp.Or(err, discordRefusal)); refused {
		a.Status = Undelivered
		return co.returnBid(a, withdrawn)
	}
	if err != nil {
		return err
	}
	a.Status = Sold
	_, err = co.give(a.Leader.ID, a.Prize, a.Returnable, 0)
	if err != nil {
		return err
	}
	if err := co.post(*a, ledger.BidSpent, ledger.Escrow, ledger.Sink, a.Bid); err != nil {
		return err
	}
	return co.Notify(notification.AuctionWon, a.Prize.Name, a.Leader.ID)
}
