package market

import (
	"cmp"
	"context"
	"fmt"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// List puts one of the actor's bews up for sale, or changes its price. It leaves
// its team, and any trade that names it ends.
func (s *Service) List(ctx context.Context, by actor.Actor, which bew.ID, price money.Amount) (collection.Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none collection.Bew, err error) {
		if _, err := authorize(tx, by); err != nil {
			return none, err
		}
		b, err := collection.Owned(tx, by.Player, which)
		if err := cmp.Or(err, price.Check("price")); err != nil {
			return none, err
		}
		if err := offer.Withdraw(tx, b.ID, b.Name, offer.Listed); err != nil {
			return none, err
		}
		if err := collection.RemoveFromTeam(tx, which); err != nil {
			return none, err
		}
		if err := offer.List(tx, which, price); err != nil {
			return none, err
		}
		return collection.Find(tx, which)
	})
}

// Unlist takes one of the actor's bews off the market, even one that is closed.
func (s *Service) Unlist(ctx context.Context, by actor.Actor, which bew.ID) (collection.Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (collection.Bew, error) {
		_, b, err := collection.AuthorizeWithBew(tx, by, which)
		if err != nil {
			return b, err
		}
		b.Price = 0
		return b, offer.Unlist(tx, which)
	})
}

// ErrNotListed refuses to sell a bew that is not on the market.
var ErrNotListed = apperr.Conflict("bew_not_listed")

// MayBuy refuses an actor who could not buy a listed bew now, and says why.
func (s *Service) MayBuy(ctx context.Context, by actor.Actor, b collection.Bew) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) {
		if err := admit(tx, by); err != nil {
			return false, err
		}
		return true, requireBuyer(tx, by, b)
	})
	return err
}

func requireBuyer(tx *db.Tx, by actor.Actor, b collection.Bew) error {
	if _, err := wallet.Rival(tx, by, b.OwnerName); err != nil {
		return apperr.At("", err)
	}
	if err := collection.RequireSpace(tx, by.Player, 1); err != nil {
		return err
	}
	balance, err := wallet.Balance(tx, by.Player)
	if err != nil {
		return err
	}
	return wallet.RequireAffordable(b.Price, balance)
}

// Buy buys a listed bew for the actor, at the price that they saw.
func (s *Service) Buy(ctx context.Context, by actor.Actor, which bew.ID, price money.Amount) (collection.Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none collection.Bew, err error) {
		if err := admit(tx, by); err != nil {
			return none, err
		}
		seen, err := collection.Find(tx, which)
		if err != nil {
			return none, err
		}
		p, err := authorize(tx, by, seen.Owner)
		if err != nil {
			return none, err
		}
		b, err := collection.Find(tx, which) // as it is under the seller's lock
		if err != nil {
			return none, err
		}
		if b.Price == 0 || b.Owner != seen.Owner {
			return none, ErrNotListed.With("Name", b.Name)
		}
		if err := collection.CheckPrice(&price, b.Price); err != nil {
			return none, err
		}
		if err := requireBuyer(tx, by, b); err != nil {
			return none, err
		}
		if err := p.Pay(b.Owner, price, ledger.Sale, ""); err != nil {
			return none, err
		}
		if err := offer.Withdraw(tx, b.ID, b.Name, offer.Traded); err != nil {
			return none, err
		}
		if err := collection.Give(tx, which, p.Player); err != nil {
			return none, err
		}
		if err := collection.FillTeam(tx, p.Player, which); err != nil {
			return none, err
		}
		if err := notification.Send(tx, notification.Event{Kind: notification.BewSold, Other: p.Player, Detail: b.Name},
			p.Player, b.Owner); err != nil {
			return none, err
		}
		return collection.Find(tx, which)
	})
}

// An Order is how listings are sorted.
type Order string

// The orders.
const (
	Newest    Order = "newest"
	Cheapest  Order = "cheapest"
	Strongest Order = "strongest"
)

// Orders lists them all, the default first.
func Orders() []Order { return []Order{Newest, Cheapest, Strongest} }

// Name gives the name of the order.
func (o Order) Name() i18n.Message { return i18n.M("market.order." + string(o)) }

// A Filter picks listings. Its zero value is all of them, the newest first.
type Filter struct {
	// Race, Type and Skill are codes, as in an id.
	Race, Type, Skill string
	MinRank           int
	MaxPrice          money.Amount
	Order             Order
	Page              pagination.Request
}

func checkCode[T fmt.Stringer](field, code string, choices []T) error {
	codes := make([]string, len(choices))
	for i, choice := range choices {
		codes[i] = choice.String()
	}
	return apperr.CheckChoice(field, cmp.Or(code, codes[0]), codes...)
}

// Browse reads the market. It is public.
func (s *Service) Browse(ctx context.Context, f Filter) (pagination.Of[collection.Bew], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[collection.Bew], err error) {
		request, err := f.Page.Check()
		order := cmp.Or(f.Order, Newest)
		open := requireOpen(tx)
		err = cmp.Or(open, err, apperr.CheckChoice("order", order, Orders()...),
			checkCode("race", f.Race, bew.Races()), checkCode("type", f.Type, bew.Types()),
			checkCode("skill", f.Skill, bew.AllSkills()),
			apperr.CheckRange("min_rank", f.MinRank, 0, bew.MaxRank), cmp.Or(f.MaxPrice, money.Max).Check("max_price"))
		if err != nil {
			return none, err
		}
		sorted := map[Order]string{
			Newest: "l.listed_at DESC", Cheapest: "l.price", Strongest: "SUBSTR(b.id, 8, 2) DESC, l.price",
		}[order]
		// Every gene is at a fixed place in the id.
		bews, err := collection.Select(tx, `
			WHERE b.id IN (SELECT bew_id FROM listings
			WHERE price <= $1) AND NOT p.suspended AND SUBSTR(b.id, 8, 2) >= $2 AND $3 IN ('', SUBSTR(b.id, 4, 3))
				AND $4 IN ('', SUBSTR(b.id, 12, 2), SUBSTR(b.id, 14, 2))
				AND $5 IN ('', SUBSTR(b.id, 16, 2), SUBSTR(b.id, 18, 2), SUBSTR(b.id, 20, 2))
			ORDER BY `+sorted+`, b.id LIMIT $6 OFFSET $7`,
			cmp.Or(f.MaxPrice, money.Max), fmt.Sprintf("%02d", f.MinRank), f.Race, f.Type, f.Skill, request.Limit+1, request.Offset)
		return pagination.Cut(request, bews), err
	})
}
