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
	verdict := s.checkCustomerRole(ctx, by, slug, who, func(t *Checkout) (Product, error) {
		a, err := t.auction(auction)
		return a.Prize, err
	})
	return Run(ctx, s.db, by, slug, community.Spend, func(t *Checkout) (Auction, error) {
		m, err := t.Customer(who)
		if err := cmp.Or(err, amount.Check("amount"), t.Economy.RequireEnabled()); err != nil {
			return Auction{}, err
		}
		a, err := t.auction(auction)
		switch {
		case err != nil:
		case a.Status != Running || !t.Tx.Now().Before(a.EndsAt):
			err = errAuctionOver
		case amount < a.LeastBid():
			err = apperr.Conflict("bid_too_low").Int("Least", int(a.LeastBid())).At("amount")
		default:
			err = cmp.Or(s.mayWin(t, a, m.ID), seen.Check(a.Terms()), verdict)
		}
		if err == nil && a.Leader.ID != m.ID {
			err = t.release(&a, outbid)
		}
		if err != nil {
			return a, err
		}
		charge := amount - a.Bid
		a.Leader, a.Bid, a.Returnable, a.Bids = m.Person, amount, a.Returnable+charge, a.Bids+1
		t.extend(&a)
		if err := t.post(a, ledger.Bid, ledger.Wallet(m.ID), ledger.Escrow, charge); err != nil {
			return a, err
		}
		return a, t.saveAuction(a)
	})
}

// mayWin refuses a bidder to whom the prize could not be handed.
func (s *Service) mayWin(t *Checkout, a Auction, bidder id.Player) error {
	if _, err := s.reaches(t, bidder, a.Prize); err != nil {
		return err
	}
	running, err := t.Running()
	if err != nil {
		return err
	}
	return a.notLedElsewhere(running, bidder)
}

// extend leaves members time to answer a change of an auction's leader.
func (t *Checkout) extend(a *Auction) {
	if least := t.Tx.Now().Add(time.Duration(t.Economy.ExtendMinutes) * time.Minute); a.EndsAt.Before(least) {
		a.EndsAt = least
	}
}

// post moves money for an auction's present bid.
func (t *Checkout) post(a Auction, reason ledger.Reason, from, to ledger.Account, amount money.Amount) error {
	_, err := t.Post(ledger.Transfer{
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

// release returns the leading bid, if there is one, and halves on a line of its
// own what a season's end would have.
func (t *Checkout) release(a *Auction, told returnNotice) error {
	if a.Leader.ID == 0 {
		return nil
	}
	wallet := ledger.Wallet(a.Leader.ID)
	if err := t.post(*a, ledger.BidReturned, ledger.Escrow, wallet, a.Bid); err != nil {
		return err
	}
	if err := t.post(*a, ledger.Halving, wallet, ledger.Sink, a.Bid-a.Returnable); err != nil {
		return err
	}
	event := notification.Event{Kind: told.whole, Community: t.Currency, Detail: a.Prize.Name}
	if a.Returnable < a.Bid {
		event = event.Int("Bid", int(a.Bid)).Int("Returned", int(a.Returnable))
		event.Kind = told.halved
	}
	err := notification.Send(t.Tx, event, t.By.Player, a.Leader.ID)
	a.Leader, a.Bid, a.Returnable = community.Person{}, 0, 0
	return err
}

// Withdraw returns an auction's leading bid, and lets it run on from its opening price.
func (t *Checkout) Withdraw(a Auction) error {
	if err := t.release(&a, withdrawn); err != nil {
		return err
	}
	return t.saveAuction(a)
}

// Cancel ends an auction with no sale.
func (t *Checkout) Cancel(a *Auction) error {
	if err := t.release(a, withdrawn); err != nil {
		return err
	}
	a.Status = CalledOff
	if err := t.saveAuction(*a); err != nil {
		return err
	}
	if err := t.hookEnd(*a); err != nil {
		return err
	}
	return t.Log("auction_cancelled", 0, a.Prize.Name)
}

// HalveBids is the part of a season's halving that concerns held bids.
func (t *Checkout) HalveBids() error {
	return t.Tx.Exec(`UPDATE auctions SET returnable = returnable / 2 WHERE community_id = $1 AND status = 'open'`, t.Currency)
}

// CancelAuction ends an auction, and returns the leading bid.
func (s *Service) CancelAuction(ctx context.Context, by actor.Actor, slug string, auction id.Auction) (Auction, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(t *Checkout) (Auction, error) {
		a, err := t.auction(auction)
		if err != nil || a.Status != Running {
			return a, cmp.Or(err, error(errAuctionOver))
		}
		err = t.Cancel(&a)
		return a, err
	})
}

// CloseAuction handles AuctionJob.
func (s *Service) CloseAuction(ctx context.Context, auction int64) error {
	verdict := s.checkWinnerRole(ctx, id.Auction(auction))
	if verdict != nil && !guild.IsPermanent(verdict) {
		return verdict
	}
	return s.runJob(ctx, `SELECT community_id FROM auctions WHERE id = $1`, auction, func(t *Checkout) error {
		a, err := t.auction(id.Auction(auction))
		if err != nil || a.Status != Running {
			return err
		}
		if err := t.dropLeaver(&a); err != nil {
			return err
		}
		if t.Tx.Now().Before(a.EndsAt) {
			return t.saveAuction(a)
		}
		if err := s.sell(t, &a, verdict); err != nil {
			return err
		}
		if err := t.saveAuction(a); err != nil {
			return err
		}
		return t.hookEnd(a)
	})
}

// sell spends the winning bid on the prize, or returns it if the prize cannot be delivered.
func (s *Service) sell(t *Checkout, a *Auction, verdict error) error {
	if a.Status = Unsold; a.Leader.ID == 0 {
		return nil
	}
	_, err := s.reaches(t, a.Leader.ID, a.Prize)
	if _, refused := apperr.From(cmp.Or(err, verdict)); refused {
		a.Status = Undelivered
		return t.release(a, withdrawn)
	}
	if err != nil {
		return err
	}
	a.Status = Sold
	_, err = t.give(a.Leader.ID, a.Prize, a.Returnable, 0)
	if err != nil {
		return err
	}
	if err := t.post(*a, ledger.BidSpent, ledger.Escrow, ledger.Sink, a.Bid); err != nil {
		return err
	}
	return t.Tell(notification.AuctionWon, a.Prize.Name, a.Leader.ID)
}
