package shop

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A Storefront is a shop as one actor sees it.
type Storefront struct {
	Access  community.Access
	Economy currency.Economy
	// Products are those on sale now, the cheapest first.
	Products []ShownProduct
	// RotatesAt is when the rotating products change, or zero if there are none.
	RotatesAt time.Time
	// Auctions are those that are open, the soonest to end first.
	Auctions        []Auction
	AuctionsVersion int64
	// BidObstacles says why the actor cannot bid in some of them.
	BidObstacles map[id.Auction]*apperr.Error
	// Wallet and Items are the actor's own, if they are a member.
	Wallet *currency.Wallet
	Items  []Item
}

// A ShownProduct is a product, and why the actor cannot have it, if they cannot.
// Whether they can afford it is left to the wallet.
type ShownProduct struct {
	Product
	Obstacle *apperr.Error
}

// Storefront reads a shop.
func (s *Service) Storefront(ctx context.Context, by actor.Actor, slug string) (Storefront, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (front Storefront, err error) {
		if front.Access, err = community.Authorize(tx, by, slug, community.See); err != nil {
			return front, err
		}
		if front.Economy, err = currency.LoadVisible(tx, front.Access); err != nil || front.Economy.LaunchedAt.IsZero() {
			return front, err
		}
		if front.Access.Status == community.Active && front.Access.May(community.SeeInside) {
			wallet, err := currency.WalletOf(tx, front.Access.Community, by.Player)
			if err != nil {
				return front, err
			}
			front.Wallet = &wallet
			if front.Items, err = itemsOf(tx, front.Access.ID, by.Player); err != nil {
				return front, err
			}
		}
		if front.Auctions, err = auctions(tx, front.Access.ID, `AND status = 'open' ORDER BY ends_at, a.id`); err != nil {
			return front, err
		}
		if front.AuctionsVersion, err = auctionsVersion(tx, front.Access.ID); err != nil {
			return front, err
		}
		onSale, rotatesAt, err := onSale(tx, front.Access, front.Economy.Settings)
		front.Products, front.RotatesAt = s.shown(front.Access, onSale, front.Items, ledBy(front.Auctions, by.Player)), rotatesAt
		front.BidObstacles = s.bidObstacles(front)
		return front, err
	})
}

// Products gives an admin every product, the cheapest first.
func (s *Service) Products(ctx context.Context, by actor.Actor, slug string) ([]ShownProduct, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]ShownProduct, error) {
		a, err := community.Authorize(tx, by, slug, community.ManageEconomy)
		if err != nil {
			return nil, err
		}
		all, err := products(tx, a.ID)
		return s.shown(a, all, nil, nil), err
	})
}

func (s *Service) shown(a community.Access, products []Product, items []Item, led []Auction) []ShownProduct {
	shownProducts := make([]ShownProduct, len(products))
	for i, p := range products {
		shownProducts[i].Product = p
		shownProducts[i].Obstacle, _ = apperr.From(cmp.Or(s.deliverable(a, p, items), p.available(items), p.notPrizeOf(led)))
	}
	return shownProducts
}

// deliverable refuses a product that cannot be handed to a member with these items.
func (s *Service) deliverable(a community.Access, p Product, items []Item) error {
	switch have := owned(items, p); {
	case p.Kind.DeliveredInDiscord() && (!s.servers.Connected() || a.DiscordServer == ""):
		return apperr.Conflict("role_needs_server")
	case have.ID != 0 && have.EndsAt.IsZero():
		return apperr.Conflict("owned_already")
	default:
		return nil
	}
}

// available refuses a purchase past the stock or the member's limit.
func (p Product) available(items []Item) error {
	bought := 0
	for _, i := range items {
		if i.Product.ID == p.ID && i.Status != Refunded {
			bought += i.Purchases
		}
	}
	switch {
	case p.Stock != nil && *p.Stock == 0:
		return apperr.Conflict("sold_out")
	case p.PerMember > 0 && bought >= p.PerMember:
		return apperr.Conflict("purchase_limit").Int("Limit", p.PerMember)
	default:
		return nil
	}
}

// onSale draws the period's rotating products by a hash, so that every member
// and every server sees the same ones with nothing stored.
func onSale(tx *db.Tx, a community.Access, s currency.Settings) (sold []Product, rotatesAt time.Time, err error) {
	all, err := products(tx, a.ID)
	period, length := payout.Day(tx.Now(), a.Zone()), 1
	if s.Rotation == currency.Weekly {
		const monday = 4 // the first of 1970
		period, length = period-(period-monday)%7, 7
	}
	pool := slices.DeleteFunc(slices.Clone(all), func(p Product) bool { return p.Listing != Rotating })
	slices.SortFunc(pool, func(x, y Product) int {
		hashX, hashY := sha256.Sum256(fmt.Append(nil, period, x.ID)), sha256.Sum256(fmt.Append(nil, period, y.ID))
		return slices.Compare(hashX[:], hashY[:])
	})
	if len(pool) > s.Rotating {
		pool, rotatesAt = pool[:s.Rotating], time.Date(1970, time.January, 1+period+length, 0, 0, 0, 0, a.Zone())
	}
	return slices.DeleteFunc(all, func(p Product) bool { return p.Listing != Always && !slices.Contains(pool, p) }), rotatesAt, err
}

// A Purchase is what was bought, and what is left.
type Purchase struct {
	Item   Item
	Wallet currency.Wallet
}

// Buy buys a product at the price and on the terms that the buyer saw; see Checkout.Customer.
func (s *Service) Buy(
	ctx context.Context, by actor.Actor, slug string, who community.Who,
	product id.Product, price money.Amount, seen terms.Digest,
) (Purchase, error) {
	discordRefusal := s.checkCustomerDelivery(ctx, by, slug, who, func(co *Checkout) (Product, error) { return co.product(product) })
	return Run(ctx, s.db, by, slug, community.Spend, func(co *Checkout) (bought Purchase, err error) {
		m, err := co.Customer(who)
		if err := cmp.Or(err, price.Check("price"), co.Economy.RequireEnabled()); err != nil {
			return bought, err
		}
		p, err := co.product(product)
		if err != nil {
			return bought, err
		}
		if err := cmp.Or(s.checkSale(co, m.ID, p, price), seen.Check(p.Terms()), discordRefusal); err != nil {
			return bought, err
		}
		if p.Stock != nil {
			p.Stock = new(*p.Stock - 1)
		}
		if bought.Item, err = co.give(m.ID, p, price, 1); err != nil {
			return bought, err
		}
		_, err = co.Post(ledger.Transfer{
			Source: ledger.Wallet(m.ID), Destination: ledger.Sink, Amount: price, Reason: ledger.Purchase, Note: p.Name,
			Cause: ledger.Cause("purchase", int64(bought.Item.ID), int64(bought.Item.Purchases)),
		})
		if err != nil {
			return bought, err
		}
		if err := co.saveProduct(p); err != nil {
			return bought, err
		}
		if err := co.sendPurchaseWebhook(m.Person, bought.Item, price); err != nil {
			return bought, err
		}
		bought.Wallet, err = currency.WalletOf(co.Tx, co.Access.Community, m.ID)
		return bought, err
	})
}

func (s *Service) checkSale(co *Checkout, buyer id.Player, p Product, price money.Amount) error {
	sold, _, err := onSale(co.Tx, co.Access, co.Economy.Settings)
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(sold, func(other Product) bool { return other.ID == p.ID }):
		return apperr.Conflict("not_on_sale").With("Name", p.Name)
	case price != p.Price:
		return apperr.Conflict("price_changed").Int("Price", int(p.Price)).At("price")
	}
	items, err := s.checkReceiver(co, buyer, p)
	if err != nil {
		return err
	}
	running, err := co.Running()
	if err := cmp.Or(err, p.available(items)); err != nil {
		return err
	}
	return p.notPrizeOf(ledBy(running, buyer))
}

// checkReceiver refuses a product that cannot be handed to a member, and gives their items.
func (s *Service) checkReceiver(co *Checkout, who id.Player, p Product) ([]Item, error) {
	items, err := itemsOf(co.Tx, co.Access.ID, who)
	if err := cmp.Or(err, s.deliverable(co.Access, p, items)); err != nil || !p.Kind.DeliveredInDiscord() {
		return items, err
	}
	owner, err := player.ByID(co.Tx, who)
	if err == nil && owner.DiscordID == "" {
		err = apperr.Conflict("role_needs_account")
	}
	return items, err
}
