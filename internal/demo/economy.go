package demo

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/money"
)

// economyWeeks is how long the economies have run.
const economyWeeks = 7

// A shopNames is a club's words for its currency and what it buys.
type shopNames struct{ currency, rare, trophy, rental, favour string }

func (s *Site) planEconomy(ctx context.Context, c *club) []event {
	events := []event{
		{economyWeeks * 7 * day, func() error { return s.launch(ctx, c) }},
		{12 * day, func() error { return s.takePrestige(ctx, c) }},
		{2 * day, func() error { return s.reward(ctx, c) }},
		{day, func() error { return s.auction(ctx, c) }},
	}
	for n := range 2 * len(c.nicknames) {
		events = append(events, event{3*day + time.Duration(s.random.Int64N(int64(14*day))), func() error {
			return s.browse(ctx, c, c.people[n/2], shop.Kinds()[n%2])
		}})
	}
	return events
}

func (s *Site) launch(ctx context.Context, c *club) error {
	_, err := s.EconomyAdmin.Configure(ctx, c.owner(), c.slug,
		admin.Change{Enabled: new(true), AcceptBeta: true, Settings: func(e *currency.Settings) error {
			e.Currency, e.SeasonDays, e.Halving, e.PrestigeMinimum,
				e.Rotating = c.shopNames.currency, currency.DefaultSeasonDays, true, 300, 1
			return nil
		}})
	if err != nil {
		return err
	}
	for _, p := range []shop.Product{
		{Kind: shop.Emoji, Value: "🦄", Offer: shop.Offer{Name: c.shopNames.rare, Price: 900, Stock: new(2)}},
		{Kind: shop.Emoji, Value: "⚡", Offer: shop.Offer{Name: c.shopNames.rental, Price: 60, RentalDays: 30, Listing: shop.Rotating}},
		{
			Kind: shop.Color, Value: "#ff9f1c",
			Offer: shop.Offer{Name: c.shopNames.rental, Price: 60, RentalDays: 30, Listing: shop.Rotating},
		},
	} {
		if _, err := s.Shop.AddProduct(ctx, c.owner(), c.slug, p); err != nil {
			return err
		}
	}
	_, err = s.Shop.AddStarterKit(ctx, c.owner(), c.slug)
	return err
}

// browse has a member buy something of a kind that leaves them some change, if there is anything.
func (s *Site) browse(ctx context.Context, c *club, p person, kind shop.Kind) error {
	w, err := s.Shop.Storefront(ctx, p.actor, c.slug)
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(w.Products, func(shown shop.ShownProduct) bool {
		return shown.Kind != kind || shown.Obstacle != nil || 3*shown.Price > 2*w.Wallet.Balance
	})
	// The player whom visitors sign in as is left with everything to try.
	if len(wanted) == 0 || p.name == Player || s.random.IntN(4) == 0 {
		return nil
	}
	shown := wanted[int(p.actor.Player)%len(wanted)] // in turn, so that the boards are varied
	_, err = s.Shop.Buy(ctx, p.actor, c.slug, community.Who{}, shown.ID, shown.Price, "")
	return err
}

// takePrestige has the first member who can afford it burn their balance.
func (s *Site) takePrestige(ctx context.Context, c *club) error {
	for _, p := range c.ordinary()[2:] {
		if _, err := s.Shop.Prestige(ctx, p.actor, c.slug, community.Who{}, 0); apperr.Code(err) != "balance_too_low" {
			return err
		}
	}
	return nil
}

func (s *Site) reward(ctx context.Context, c *club) error {
	for _, p := range c.ordinary()[:3] {
		if _, err := s.EconomyAdmin.Adjust(ctx, c.owner(), c.slug, community.Who{Name: p.name}, 100, c.shopNames.favour); err != nil {
			return err
		}
	}
	return nil
}

func (s *Site) auction(ctx context.Context, c *club) error {
	prize, err := s.Shop.AddProduct(ctx, c.owner(), c.slug,
		shop.Product{Kind: shop.Emoji, Value: "🏆", Offer: shop.Offer{Name: c.shopNames.trophy, Price: 1000, Listing: shop.AuctionOnly}})
	if err != nil {
		return err
	}
	a, err := s.Shop.StartAuction(ctx, c.owner(), c.slug,
		shop.AuctionDraft{Product: prize.ID, Opening: 50, LeastRaise: 10, EndsAt: s.now().Add(3 * day)})
	if err != nil {
		return err
	}
	for n, p := range c.ordinary()[:3] {
		s.advanceClock()
		if _, err := s.Shop.Bid(ctx, p.actor, c.slug, community.Who{}, a.ID, money.Amount(50+15*n), ""); err != nil {
			return err
		}
	}
	return nil
}
