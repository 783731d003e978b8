package admin_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func (c club) products() []shop.ShownProduct {
	return Must(c.Shop.Products(c.t.Context(), c.Operator, "club"))(c.t)
}

func TestAddingAProductInThreeSteps(t *testing.T) {
	const look, price = desk + "/products/new/look", desk + "/products/new/price"
	eachClub(t, func(t *testing.T, c club) {
		second := func(kind, value string) webtest.Answer {
			return c.owner.Get(price + "?" + fields("kind", kind, "name", "Kept", "value", value).Encode())
		}
		c.owner.Get(look + "?kind=hat").At(desk + "/products/new")
		c.owner.Get(look + "?kind=color&value=%23ffcc00").Is(http.StatusOK).Holds(`class="red-ff green-cc blue-00"`)
		second("color", "#000022").Is(http.StatusUnprocessableEntity).
			Holds("field-value-error").Holds(`value="#000022"`).Holds(`value="Kept"`)
		second("emoji", "fox").Is(http.StatusUnprocessableEntity, c.say("error.emoji_invalid", "Value", "fox")).
			Holds(`value="fox"`).Holds(`value="Kept"`)

		third := second("emoji", "🦊").Is(http.StatusOK).Holds("row-preview")
		for _, amount := range badAmounts() {
			c.owner.Post(price, third.Filled("suggested", "100", "price", amount)).
				Is(http.StatusUnprocessableEntity).Holds("field-price-error").Holds(`value="` + amount + `"`)
		}
		c.owner.Post(price, third.Filled("price", "9", "stock", "-1")).Is(http.StatusUnprocessableEntity).Holds(`fold" open`)
		for range 2 {
			c.owner.Post(price, third.Filled("suggested", "100", "stock", "3", "rental_days", "7")).At(desk + "/products")
		}
		Equal(t, len(c.products()), 1)
		Equal(t, c.products()[0].Offer, shop.Offer{Name: "Kept", Price: 100, Stock: new(3), RentalDays: 7, Listing: shop.Always})

		c.owner.Post(price, second("role", "123456789012345678").Filled("price", "5")).
			Is(http.StatusOK, c.say("error.role_needs_server"))
	})
}

func TestEditingRetiringAndTakingBackAProduct(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana := c.Member("club", "Ana", community.Ordinary)
		c.Launch("club", nil)
		c.Give("club", "Ana", 100)
		for value, query := range map[string]string{"🦊": "?refund=on", "🐢": ""} {
			p := c.Product("club", shop.Emoji, value, shop.Offer{Price: 40, Stock: new(3)})
			path := desk + "/products/" + adminui.Number(p.ID)
			shown := c.owner.Get(path)
			Must(c.Shop.Buy(t.Context(), ana, "club", community.Who{}, p.ID, p.Price, ""))(t)
			c.owner.Post(path, asShown(shown, "name", webtest.Markup)).Is(http.StatusOK, webtest.Markup).Lacks("<img/")
			Equal(t, c.owner.Get(path).Filled().Get("stock"), "2")
			c.owner.Post(path+"/retire", nil).Is(http.StatusOK, c.say("web.shopadmin.empty"))

			item := Must(c.Shop.Items(t.Context(), ana, "club", community.Who{}))(t)[0]
			path = desk + "/balances/" + adminui.Number(ana.Player) + "/items/" + adminui.Number(item.ID) + query
			c.owner.Submit(path).Is(http.StatusOK).Lacks("/items/")
			c.owner.Post(path, nil).Is(http.StatusOK, c.say("error.item_unknown"))
		}
		Equal(t, c.Balances("club", "Ana"), []money.Amount{60})
	})
}

func TestStartingAndCancellingAnAuction(t *testing.T) {
	const path = desk + "/auctions"
	eachClub(t, func(t *testing.T, c club) {
		Must(c.Communities.Update(t.Context(), c.Operator, "club", func(s *community.Settings) {
			s.TimeZone = "America/Manaus"
		}))(t)
		ana := c.Member("club", "Ana", community.Ordinary)
		c.Launch("club", nil)
		c.Give("club", "Ana", 100)
		c.owner.Get(path).Is(http.StatusOK, c.say("web.shopadmin.no_prizes"))
		prize := adminui.Number(c.Product("club", shop.Color, "#ffcc00", shop.Offer{Price: 40}).ID)
		for _, amount := range badAmounts() {
			c.owner.Submit(path, "product", prize, "opening", amount).
				Is(http.StatusUnprocessableEntity).Holds("field-opening-error")
		}
		for _, end := range []string{"soon", "2001-01-01T10:00"} {
			c.owner.Submit(path, "product", prize, "ends_at", end).Is(http.StatusUnprocessableEntity).Holds("field-ends_at-error")
		}
		c.owner.Submit(path, "product", prize, "opening", "50").Is(http.StatusOK, c.say("web.shopadmin.cancel"))
		auction := Must(c.Shop.Storefront(t.Context(), ana, "club"))(t).Auctions[0]
		Equal(t, auction.EndsAt.Sub(c.DB.Now()).Round(time.Hour), 72*time.Hour)

		Must(c.Shop.Bid(t.Context(), ana, "club", community.Who{}, auction.ID, 60, ""))(t)
		cancel := path + "/" + adminui.Number(auction.ID) + "/cancel"
		c.owner.Submit(cancel).Is(http.StatusOK, c.say("web.shopadmin.cancelled"))
		c.owner.Get(cancel).At(path).Is(http.StatusOK, c.say("error.auction_over"))
		Equal(t, c.Balances("club", "Ana"), []money.Amount{100})
	})
}
