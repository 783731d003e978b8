package storefront_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/test/apptest"
)

func TestAColourThatBecomesARentalIsConfirmedAgain(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana := c.enrol("Ana", community.Ordinary)
		c.Launch("club", nil)
		c.Give("club", "Ana", 100)
		gold := c.Product("club", shop.Color, "#ffcc00", shop.Offer{Price: 30})
		confirmation := url.Values{"price": {"30"}, "terms": {ana.Get(productPath(gold)).Hidden("terms")}}
		rentOut := func(o *shop.Offer) { o.RentalDays = 1 }
		apptest.Must(c.Shop.UpdateProduct(t.Context(), c.Operator, "club", gold.ID, rentOut))(t)

		again := ana.Post(productPath(gold), confirmation)
		again.Is(http.StatusConflict, c.in("The terms have changed", "As condições mudaram"), c.in("1 day", "1 dia"))
		apptest.Equal(t, c.anasBalance(), 100)

		confirmation.Set("terms", again.Hidden("terms"))
		ana.Post(productPath(gold), confirmation).At(shopPath)
		apptest.Equal(t, c.anasBalance(), 70)
	})
}
