package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) shopRoutes(a area) {
	const products, items = communityPath + "/products", communityPath + "/items/{id}"
	read(a, route{"GET " + communityPath + "/shop", "getShop", "Read what is on sale now", actor.Read, http.StatusOK}, s.getShop)
	read(a, route{"GET " + products, "listProducts", "List every product, on sale or not", actor.Economy, http.StatusOK},
		s.listProducts)
	write(a, route{"POST " + products, "addProduct", "Add a product", actor.Economy, http.StatusCreated}, s.addProduct)
	write(a, route{
		"POST " + products + "/starter-kit", "addStarterKit",
		"Add six colours and six emojis, priced for the pace", actor.Economy, http.StatusCreated,
	}, s.addStarterKit)
	write(a, route{"PATCH " + products + "/{id}", "changeProduct", "Change or retire a product", actor.Economy, http.StatusOK},
		s.changeProduct)
	write(a, route{
		"POST " + products + "/{id}/purchases", "buyProduct",
		"Buy a product for a member, and put it on", actor.Economy, http.StatusCreated,
	}, s.buy)
	read(a, route{"GET " + walletPath + "/items", "listItems", "List what a member has or had", actor.Read, http.StatusOK},
		s.listItems)
	write(a, route{
		"PUT " + items + "/worn", "wearItem", "Put an emoji or a colour on, or take it off", actor.Economy, http.StatusOK,
	}, s.wear)
	write(a, route{"POST " + items + "/revoke", "revokeItem", "Take an item from its owner", actor.Economy, http.StatusOK},
		s.revoke)
}

// Offer mirrors shop.Offer, field for field.
type Offer struct {
	Name       string       `json:"name" required:"false" doc:"What the shop calls it."`
	Price      money.Amount `json:"price" required:"false" doc:"From 1."`
	Stock      *int         `json:"stock" required:"false" doc:"How many are left; null for no limit."`
	PerMember  int          `json:"per_member" required:"false" doc:"How often one member can buy it, renewals included; 0 for no limit."`
	RentalDays int          `json:"rental_days" required:"false" doc:"0 for a product that is owned permanently."`
	Listing    shop.Listing `json:"listing" required:"false" enum:"always,rotating,auction,retired" doc:"When it is on sale; always, by default."`
}

// NewProduct is a product, less its id.
type NewProduct struct {
	Kind  shop.Kind `json:"kind" doc:"What it is."`
	Value string    `json:"value" doc:"An emoji, a colour such as #ffcc00, or the id of a Discord role."`
	Offer
}

type product struct {
	ID id.Product `json:"id" doc:"The id with which to buy it."`
	NewProduct
	Terms       terms.Digest `json:"terms" doc:"A digest of the terms that a buyer agrees to. Send it with a purchase."`
	Unavailable *obstacle    `json:"unavailable,omitempty" doc:"Why it cannot be bought."`
}

type obstacle struct {
	Code   string `json:"code" doc:"The error code that a purchase would get."`
	Detail string `json:"detail" doc:"In the language of Accept-Language."`
}

func productOf(p shop.Product) product {
	return product{ID: p.ID, NewProduct: NewProduct{p.Kind, p.Value, Offer(p.Offer)}, Terms: p.Terms()}
}

func productsOf(ctx context.Context, shownProducts []shop.ShownProduct) []product {
	return each(shownProducts, func(w shop.ShownProduct) product {
		p := productOf(w.Product)
		if w.Obstacle != nil {
			p.Unavailable = &obstacle{w.Obstacle.Code, say(ctx, w.Obstacle.Message)}
		}
		return p
	})
}

type shopAnswer struct {
	Open      bool       `json:"open" doc:"Whether anything can be bought."`
	Currency  string     `json:"currency" doc:"The currency's name."`
	Products  []product  `json:"products" doc:"The cheapest first."`
	RotatesAt *time.Time `json:"rotates_at" doc:"When the rotating ones change."`
	Auctions  []auction  `json:"auctions" doc:"Those that are open."`
}

func (s *server) getShop(ctx context.Context, by actor.Actor, in InCommunity) (shopAnswer, error) {
	w, err := s.app.Shop.Storefront(ctx, by, in.Community)
	return shopAnswer{
		w.Economy.Enabled, w.Economy.Currency, productsOf(ctx, w.Products), timeOrNull(w.RotatesAt), each(w.Auctions, auctionOf),
	}, err
}

type productList struct {
	Products []product `json:"products" doc:"The products."`
}

func (s *server) listProducts(ctx context.Context, by actor.Actor, in InCommunity) (productList, error) {
	found, err := s.app.Shop.Products(ctx, by, in.Community)
	return productList{productsOf(ctx, found)}, err
}

func (s *server) addProduct(ctx context.Context, by actor.Actor, in InCommunity, body NewProduct) (product, error) {
	p, err := s.app.Shop.AddProduct(ctx, by, in.Community,
		shop.Product{Kind: body.Kind, Value: body.Value, Offer: shop.Offer(body.Offer)})
	return productOf(p), err
}

func (s *server) addStarterKit(ctx context.Context, by actor.Actor, in InCommunity, _ nothing) (productList, error) {
	added, err := s.app.Shop.AddStarterKit(ctx, by, in.Community)
	return productList{each(added, productOf)}, err
}

// inShop is the parameters of a route about one product, item or auction.
type inShop[ID ~int64] struct {
	InCommunity
	ID ID `path:"id" doc:"As its list gives it."`
}

func (s *server) changeProduct(ctx context.Context, by actor.Actor, in inShop[id.Product], body patch[Offer]) (product, error) {
	p, err := s.app.Shop.UpdateProduct(ctx, by, in.Community, in.ID, func(offer *shop.Offer) { body.apply((*Offer)(offer)) })
	return productOf(p), err
}

type item struct {
	ID         id.Item         `json:"id" doc:"It does not change when the item is renewed."`
	Product    product         `json:"product" doc:"What it is."`
	Status     shop.ItemStatus `json:"status" enum:"owned,expired,revoked,refunded" doc:"Whether the member still has it."`
	Paid       money.Amount    `json:"paid" doc:"Renewals included."`
	Worn       bool            `json:"worn" doc:"Whether it shows beside the name."`
	ObtainedAt time.Time       `json:"obtained_at" doc:"When it happened."`
	EndsAt     *time.Time      `json:"ends_at" doc:"Null for an item that is owned permanently."`
}

func itemOf(i shop.Item) item {
	return item{i.ID, productOf(i.Product), i.Status, i.Paid, i.Worn, i.ObtainedAt, timeOrNull(i.EndsAt)}
}

type productOrder struct {
	Who
	Price money.Amount `json:"price" doc:"The price that the buyer saw; it is refused if that has changed."`
	Terms terms.Digest `json:"terms,omitempty" doc:"The product's terms, as the buyer saw them; refused if they have changed."`
}

type purchase struct {
	Item item `json:"item" doc:"What was bought."`
	WalletAnswer
}

func (s *server) buy(ctx context.Context, by actor.Actor, in inShop[id.Product], body productOrder) (purchase, error) {
	bought, err := s.app.Shop.Buy(ctx, by, in.Community, body.who(), in.ID, body.Price, body.Terms)
	return purchase{itemOf(bought.Item), walletOf(bought.Wallet)}, err
}

type itemList struct {
	Items []item `json:"items" doc:"The latest first."`
}

func (s *server) listItems(ctx context.Context, by actor.Actor, in OfWallet) (itemList, error) {
	found, err := s.app.Shop.Items(ctx, by, in.Community, community.ParseWho(in.Holder))
	return itemList{each(found, itemOf)}, err
}

type wearing struct {
	Who
	Worn bool `json:"worn" doc:"True takes off any other of its kind."`
}

func (s *server) wear(ctx context.Context, by actor.Actor, in inShop[id.Item], body wearing) (item, error) {
	i, err := s.app.Shop.Wear(ctx, by, in.Community, body.who(), in.ID, body.Worn)
	return itemOf(i), err
}

type revocation struct {
	Refund bool `json:"refund,omitempty" doc:"Whether to give back all that was paid for it."`
}

func (s *server) revoke(ctx context.Context, by actor.Actor, in inShop[id.Item], body revocation) (item, error) {
	i, err := s.app.Shop.Revoke(ctx, by, in.Community, in.ID, body.Refund)
	return itemOf(i), err
}
