package shop_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/shop"
	. "github.com/placar/placar/test/apptest"
)

func (c club) rentOut(t *testing.T, p shop.Product) (shop.Product, error) {
	t.Helper()
	return c.Shop.UpdateProduct(t.Context(), c.Operator, "club", p.ID, func(o *shop.Offer) { o.RentalDays++ })
}

func TestAPurchaseIsBoundToTheTermsShown(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		buy := func(shown shop.Product) error {
			return Err(c.Shop.Buy(t.Context(), c.ana, "club", community.Who{}, shown.ID, shown.Price, shown.Terms()))
		}
		permanent := c.Product("club", shop.Color, "#ffcc00", shop.Offer{Price: 30, Stock: new(5)})
		rental := Must(c.rentOut(t, permanent))(t)
		Refused(t, buy(permanent), "terms_changed")
		Equal(t, c.Balances("club", "Ana"), amounts{100})

		Must(c.buy(t, c.bia, rental))(t) // which changes only the stock
		Check(t, buy(rental))
	})
}

func TestABidIsBoundToThePrizeShown(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		a := c.auction(t, time.Hour)
		Must(c.rentOut(t, a.Prize))(t)
		Refused(t, Err(c.Shop.Bid(t.Context(), c.ana, "club", community.Who{}, a.ID, 10, a.Terms())), "terms_changed")

		Must(c.bid(t, c.ana, a, 10))(t)
		Refused(t, Err(c.rentOut(t, a.Prize)), "prize_has_bids")
	})
}
