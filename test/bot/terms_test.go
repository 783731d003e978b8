package bot_test

import (
	"testing"

	"github.com/placar/placar/internal/economy/shop"
	. "github.com/placar/placar/test/apptest"
)

func TestABuyButtonIsBoundToTheTermsThatItShowed(t *testing.T) {
	s := started(t, options{})
	s.sell(s.guild.AddRole("VIP", 1, 0))
	offer := s.says(s.ana.Run("buy", with("product", "VIP")), "Buy this?")
	Must(s.Shop.UpdateProduct(t.Context(), s.Operator, club, 1, func(o *shop.Offer) { o.RentalDays = 1 }))(t)
	s.refuses(s.ana.Press(offer.Message, offer.Controls()[0].CustomID), "The terms have changed")
	Equal(t, s.balance("Ana"), 100)
}
