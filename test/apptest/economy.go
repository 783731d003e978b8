package apptest

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/money"
)

// Launch launches a community's economy, or changes its settings. Change may be nil.
func (s *Site) Launch(slug string, change func(*currency.Settings)) {
	s.tb.Helper()
	Must(s.EconomyAdmin.Configure(s.tb.Context(), s.Operator, s.Community(slug), admin.Change{
		Enabled: new(true), AcceptBeta: true, Settings: func(settings *currency.Settings) error {
			if change != nil {
				change(settings)
			}
			return nil
		},
	}))(s.tb)
}

// Give adjusts a member's balance.
func (s *Site) Give(slug, name string, amount money.Amount) {
	s.tb.Helper()
	Must(s.EconomyAdmin.Adjust(s.tb.Context(), s.Operator, slug, community.Who{Name: name}, amount, "For the test"))(s.tb)
}

// Balances reads members' balances.
func (s *Site) Balances(slug string, names ...string) (balances []money.Amount) {
	s.tb.Helper()
	for _, name := range names {
		balances = append(balances,
			Must(s.Economy.Wallet(s.tb.Context(), s.Operator, slug, community.Who{Name: name}))(s.tb).Balance)
	}
	return balances
}

// Product lists a product, which is named as its value unless the offer names it.
func (s *Site) Product(slug string, kind shop.Kind, value string, offer shop.Offer) shop.Product {
	s.tb.Helper()
	if offer.Name == "" {
		offer.Name = value
	}
	return Must(s.Shop.AddProduct(s.tb.Context(), s.Operator, slug, shop.Product{Kind: kind, Value: value, Offer: offer}))(s.tb)
}
