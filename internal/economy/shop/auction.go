package shop

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
)

// The limits of auctions.
const (
	MaxOpenAuctions = 25
	MaxAuctionDays  = 90
)

// An AuctionStatus is how an auction stands or ended.
type AuctionStatus string

// The statuses.
const (
	Running     AuctionStatus = "open"
	Sold        AuctionStatus = "sold"
	Unsold      AuctionStatus = "unsold"
	Cancelled   AuctionStatus = "cancelled"
	Undelivered AuctionStatus = "undelivered"
)

// Name gives the name of the status.
func (s AuctionStatus) Name() i18n.Message { return i18n.M("auction." + string(s)) }

// An AuctionDraft is what an admin says of an auction. Its prize is not taken from stock.
type AuctionDraft struct {
	Product             id.Product
	Opening, LeastRaise money.Amount
	EndsAt              time.Time
}

// An Auction sells one of a product to the highest bidder.
type Auction struct {
	ID id.Auction
	AuctionDraft
	Prize  Product
	Status AuctionStatus
	// Bids counts the accepted ones.
	Bids int
	// Leader holds Bid, or won with it. Both are zero while there is none.
	Leader community.Person
	Bid    money.Amount
	// Returnable is the bid, less what seasons have halved of it.
	Returnable money.Amount
}

// LeastBid is the lowest that would be accepted.
func (a Auction) LeastBid() money.Amount {
	if a.Bid == 0 {
		return a.Opening
	}
	return a.Bid + a.LeastRaise
}

// Terms digests what a bidder agrees to: the prize, whatever its price in the shop.
func (a Auction) Terms() terms.Digest {
	a.Prize.Price, a.Prize.PerMember = 0, 0
	return a.Prize.Terms()
}

const auctionColumns = `product_id, opening, least_raise, ends_at, status, bids, leader_id, bid, returnable`

func (a *Auction) fields() []any {
	return []any{&a.Product, &a.Opening, &a.LeastRaise, &a.EndsAt, &a.Status, &a.Bids, db.Null(&a.Leader.ID), &a.Bid, &a.Returnable}
}

// auctions reads those of a community that meet a condition, whose arguments start at $2.
func auctions(tx *db.Tx, c id.Community, condition string, args ...any) ([]Auction, error) {
	found, err := db.All(tx, func(a *Auction) []any { return append(append(a.fields(), &a.ID), a.Prize.fieldsAndID()...) }, `
		SELECT `+auctionColumns+`, a.id, `+productColumns+`, p.id
		FROM auctions a JOIN products p ON p.id = product_id WHERE a.community_id = $1 `+condition, append([]any{c}, args...)...)
	if err != nil {
		return nil, err
	}
	return found, community.Name(tx, c, found, func(a *Auction) *community.Person { return &a.Leader })
}

func (co *Checkout) auction(auction id.Auction) (Auction, error) {
	found, err := auctions(co.Tx, co.Access.ID, `AND a.id = $2`, auction)
	if err != nil || len(found) == 0 {
		return Auction{}, cmp.Or(err, error(apperr.NotFound("auction_unknown")))
	}
	return found[0], nil
}

// Running gives the open auctions.
func (co *Checkout) Running() ([]Auction, error) {
	return auctions(co.Tx, co.Access.ID, `AND status = 'open' ORDER BY a.id`)
}

func (co *Checkout) saveAuction(a Auction) error {
	err := co.Tx.Exec(`UPDATE auctions SET (`+auctionColumns+`) = ($1, $2, $3, $4, $5, $6, $7, $8, $9) WHERE id = $10`,
		append(a.fields(), a.ID)...)
	if err != nil {
		return err
	}
	if err := guild.RefreshPosts(co.Tx, a.ID, guild.AuctionPost); err != nil || a.Status != Running {
		return err
	}
	return jobs.Queue(co.Tx, AuctionJob, int64(a.ID), a.EndsAt)
}

// Auctions lists a community's auctions, the latest first.
func (s *Service) Auctions(ctx context.Context, by actor.Actor, slug string,
	request pagination.Request) (pagination.Of[Auction], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Auction], err error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		found, err := auctions(tx, a.ID, `ORDER BY a.id DESC LIMIT $2 OFFSET $3`, request.Limit+1, request.Offset)
		return pagination.Cut(request, found), err
	})
}

// Auction reads one auction.
func (s *Service) Auction(ctx context.Context, by actor.Actor, slug string, auction id.Auction) (Auction, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Auction, error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return Auction{}, err
		}
		return unlocked(tx, a).auction(auction)
	})
}

// StartAuction opens an auction.
func (s *Service) StartAuction(ctx context.Context, by actor.Actor, slug string, draft AuctionDraft) (Auction, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (a Auction, err error) {
		draft.EndsAt = draft.EndsAt.UTC().Truncate(time.Millisecond)
		if err := cmp.Or(co.Economy.RequireEnabled(), draft.check(co.Tx.Now())); err != nil {
			return a, err
		}
		a = Auction{AuctionDraft: draft, Status: Running}
		if a.Prize, err = co.product(draft.Product); err != nil {
			return a, err
		}
		running, err := co.Running()
		if err := cmp.Or(err, s.deliverable(co.Access, a.Prize, nil)); err != nil {
			return a, err
		}
		if len(running) >= MaxOpenAuctions {
			return a, apperr.Conflict("too_many_auctions").Int("Limit", MaxOpenAuctions)
		}
		err = co.Tx.Row(`INSERT INTO auctions (`+auctionColumns+
			`, community_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`,
			append(a.fields(), co.Access.ID)...).Scan(&a.ID)
		if err != nil {
			return a, err
		}
		in, err := guild.Load(co.Tx, co.Access.ID)
		if err != nil {
			return a, err
		}
		if err := co.saveAuction(a); err != nil {
			return a, err
		}
		if err := co.Log("auction_started", 0, a.Prize.Name); err != nil {
			return a, err
		}
		return a, guild.AddPost(co.Tx,
			guild.Post{Community: co.Access.ID, Kind: guild.AuctionPost, Subject: int64(a.ID), Channel: in.HomeChannel}, co.Tx.Now())
	})
}

func (l AuctionDraft) check(now time.Time) error {
	if !l.EndsAt.After(now) || l.EndsAt.After(now.AddDate(0, 0, MaxAuctionDays)) {
		return apperr.Invalid("auction_end_invalid").Int("Days", MaxAuctionDays).At("ends_at")
	}
	return cmp.Or(l.Opening.Check("opening"), l.LeastRaise.Check("least_raise"))
}
