package shop

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// SuggestedPrices are what a typical member earns in half a week, in one, and in three.
func SuggestedPrices(rates payout.Rates) [3]money.Amount {
	week := rates.TypicalWeek()
	return [3]money.Amount{round(week / 2), round(week), round(3 * week)}
}

// round keeps two digits of a price, the second a 0 or a 5.
func round(price money.Amount) money.Amount {
	step := money.Amount(5)
	for step*20 <= price {
		step *= 10
	}
	return max(5, (price+step/2)/step*step)
}

// StarterKit is six colours and six emojis, priced for the rates.
func StarterKit(rates payout.Rates, l i18n.Language) (kit []Product) {
	prices := SuggestedPrices(rates)
	for _, group := range []struct {
		kind   Kind
		values [6][2]string
	}{
		{Color, [6][2]string{
			{"mint", "#5ee6a8"}, {"sky", "#5cc8ff"}, {"coral", "#ff8a75"},
			{"lilac", "#c9a2ff"}, {"pink", "#ff7ad9"}, {"gold", "#ffcc00"},
		}},
		{Emoji, [6][2]string{{"clover", "🍀"}, {"target", "🎯"}, {"fire", "🔥"}, {"rocket", "🚀"}, {"dragon", "🐉"}, {"crown", "👑"}}},
	} {
		for i, named := range group.values {
			kit = append(kit, Product{
				Kind: group.kind, Value: named[1],
				Offer: Offer{Name: l.Say(i18n.M("kit." + named[0])), Price: prices[i/2], Listing: Always},
			})
		}
	}
	return kit
}

// AddStarterKit lists whatever of the kit the shop does not have, and gives that.
func (s *Service) AddStarterKit(ctx context.Context, by actor.Actor, slug string) ([]Product, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (added []Product, err error) {
		listed, err := products(co.Tx, co.Access.ID)
		if err != nil {
			return nil, err
		}
		for _, p := range StarterKit(co.Economy.Rates, co.Access.Language) {
			if !slices.ContainsFunc(listed, func(other Product) bool { return other.Value == p.Value }) {
				if p, err = co.addProduct(p); err != nil {
					return nil, err
				}
				added = append(added, p)
			}
		}
		return added, nil
	})
}
