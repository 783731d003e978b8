package shop

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
)

// The limits of products.
const (
	MaxProducts   = 500 // of one community, retired ones included
	MaxName       = 50
	MaxStock      = 1_000_000
	MaxRentalDays = 3650
)

// A Listing is when a product is on sale.
type Listing string

// The listings. A retired product stays with its owners.
const (
	Always      Listing = "always"
	Rotating    Listing = "rotating"
	AuctionOnly Listing = "auction"
	Retired     Listing = "retired"
)

// Listings lists the listings.
func Listings() []Listing { return []Listing{Always, Rotating, AuctionOnly, Retired} }

// Name gives the name of the listing.
func (l Listing) Name() i18n.Message { return i18n.M("product.listing." + string(l)) }

// A Product is something that members can own. Its kind and value never change,
// since its owners paid for those.
type Product struct {
	ID   id.Product
	Kind Kind
	// Value is an emoji, a colour as "#rrggbb", or the id of a Discord role.
	Value string
	Offer
}

// An Offer is the part of a product that admins can change.
type Offer struct {
	Name  string
	Price money.Amount
	// Stock is how many are left, or nil for no end.
	Stock *int
	// PerMember, unless zero, is how often one member can buy it, renewals included.
	PerMember int
	// RentalDays is zero for a product that is owned for good.
	RentalDays int
	// Listing is Always if empty.
	Listing Listing
}

const productColumns = `kind, value, name, price, stock, per_member, rental_days, listing`

func (p *Product) fields() []any {
	return []any{&p.Kind, &p.Value, &p.Name, &p.Price, &p.Stock, &p.PerMember, &p.RentalDays, &p.Listing}
}

func (p *Product) fieldsAndID() []any { return append(p.fields(), &p.ID) }

// Terms digests what a buyer agrees to. The stock is left out, since other buyers change it.
func (p Product) Terms() terms.Digest {
	p.Stock, p.Listing = nil, ""
	return terms.Of(p)
}

// Check gives the product as it would be stored, or refuses it.
func (p Product) Check() (_ Product, err error) {
	if err := apperr.CheckChoice("kind", p.Kind, Kinds()...); err != nil {
		return p, err
	}
	if p.Value, err = kinds[p.Kind].check(p.Value); err != nil {
		return p, apperr.At("value", err)
	}
	p.Listing = cmp.Or(p.Listing, Always)
	p.Name, err = text.Line("name", p.Name, MaxName)
	if err := cmp.Or(err, p.Price.Check("price"), apperr.CheckRange("stock", *cmp.Or(p.Stock, new(0)), 0, MaxStock),
		apperr.CheckRange("per_member", p.PerMember, 0, MaxStock),
		apperr.CheckRange("rental_days", p.RentalDays, 0, MaxRentalDays)); err != nil {
		return p, err
	}
	return p, apperr.CheckChoice("listing", p.Listing, Listings()...)
}

func products(tx *db.Tx, c id.Community) ([]Product, error) {
	return db.All(tx, (*Product).fieldsAndID,
		`SELECT `+productColumns+`, id FROM products WHERE community_id = $1 ORDER BY price, id`, c)
}

func (co *Checkout) product(product id.Product) (Product, error) {
	p, err := db.One(co.Tx, (*Product).fieldsAndID,
		`SELECT `+productColumns+`, id FROM products WHERE community_id = $1 AND id = $2`, co.Access.ID, product)
	return p, db.Missing(err, apperr.NotFound("product_unknown"))
}

func (co *Checkout) saveProduct(p Product) error {
	return co.Tx.Exec(`UPDATE products SET (`+productColumns+`) = ($1, $2, $3, $4, $5, $6, $7, $8) WHERE id = $9`,
		p.fieldsAndID()...)
}

// AddProduct lists a product, also before the launch.
func (s *Service) AddProduct(ctx context.Context, by actor.Actor, slug string, p Product) (Product, error) {
	discordRefusal := s.prepareListing(ctx, by, slug, p)
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (Product, error) {
		added, err := co.addProduct(p)
		return added, cmp.Or(err, discordRefusal)
	})
}

func (co *Checkout) addProduct(p Product) (Product, error) {
	p, err := p.Check()
	if err != nil {
		return p, err
	}
	if all, err := products(co.Tx, co.Access.ID); err != nil || len(all) >= MaxProducts {
		return p, cmp.Or(err, error(apperr.Conflict("too_many_products").Int("Limit", MaxProducts)))
	}
	err = co.Tx.Row(`INSERT INTO products (`+productColumns+
		`, community_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id`,
		append(p.fields(), co.Access.ID)...).Scan(&p.ID)
	if err != nil {
		return p, err
	}
	return p, co.Log("product_added", 0, p.Name)
}

// UpdateProduct changes a product's offer. Change may run twice.
func (s *Service) UpdateProduct(
	ctx context.Context, by actor.Actor, slug string, product id.Product, change func(*Offer),
	conditions ...terms.Condition[Offer],
) (Product, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (Product, error) {
		p, err := co.product(product)
		if err != nil {
			return p, err
		}
		if err := terms.Require(p.Offer, conditions); err != nil {
			return p, err
		}
		before := p.Offer
		if before.Stock != nil {
			before.Stock = new(*before.Stock)
		}
		change(&p.Offer)
		if p, err = p.Check(); err != nil {
			return p, err
		}
		if p.RentalDays != before.RentalDays {
			if err := co.requireNoBid(p); err != nil {
				return p, err
			}
		}
		if err := co.saveProduct(p); err != nil {
			return p, err
		}
		changed := community.Event{Action: "product_changed", Detail: p.Name, Changes: p.changesSince(before)}
		return p, co.Access.Log(co.Tx, changed)
	})
}

func (o Offer) changesSince(old Offer) (c community.Changes) {
	stock := func(left *int) i18n.Message {
		if left == nil {
			return community.NoValue()
		}
		return community.NumberValue(*left)
	}
	c.Add("name", community.TextValue(old.Name), community.TextValue(o.Name))
	c.Add("price", community.NumberValue(old.Price), community.NumberValue(o.Price))
	c.Add("stock", stock(old.Stock), stock(o.Stock))
	c.Add("per_member", community.OptionalValue(old.PerMember), community.OptionalValue(o.PerMember))
	c.Add("rental_days", community.OptionalValue(old.RentalDays), community.OptionalValue(o.RentalDays))
	c.Add("listing", old.Listing.Name(), o.Listing.Name())
	return c
}

// requireNoBid keeps a prize as it was when its leading bid was made.
func (co *Checkout) requireNoBid(p Product) error {
	held, err := auctions(co.Tx, co.Access.ID, `AND status = 'open' AND product_id = $2 AND bid > 0`, p.ID)
	if err != nil {
		return err
	}
	if len(held) > 0 {
		return apperr.Conflict("prize_has_bids").At("rental_days")
	}
	return nil
}

// Validate refuses stored products that no operation would have listed.
func Validate(tx *db.Tx, c id.Community) error {
	all, err := products(tx, c)
	if err != nil {
		return err
	}
	for _, p := range all {
		if _, err := p.Check(); err != nil {
			return err
		}
	}
	return nil
}
