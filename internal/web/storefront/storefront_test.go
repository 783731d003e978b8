package storefront_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

const shopPath = "/c/club/shop"

// A club has visitors who all read one language.
type club struct {
	webtest.Club
	language i18n.Language
}

func eachClub(t *testing.T, test func(*testing.T, club)) {
	t.Helper()
	for _, language := range i18n.Languages() {
		t.Run(string(language), func(t *testing.T) {
			webtest.EachClub(t, func(t *testing.T, c webtest.Club) { test(t, club{c, language}) })
		})
	}
}

func (c club) enrol(nickname string, role community.Role) *webtest.Client {
	client := c.Enrol(nickname, role)
	client.Header.Set("Accept-Language", string(c.language))
	return client
}

// in picks the phrase of the club's language.
func (c club) in(english, portuguese string) string {
	if c.language == i18n.English {
		return english
	}
	return portuguese
}

func (c club) anasBalance() money.Amount { return c.Balances("club", "Ana")[0] }

func productPath(p shop.Product) string { return fmt.Sprint(shopPath, "/products/", p.ID) }

func TestTheShopSaysWhoCanUseItAndWhen(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana, asAdmin, outsider := c.enrol("Ana", community.Ordinary), c.enrol("Adm",
			community.Admin), c.enrol("Out", community.Visitor)
		ana.Get(shopPath).Is(http.StatusOK, "Beta", c.in("No shop here yet", "Ainda não há loja")).Lacks("/admin/economy")
		asAdmin.Get(shopPath).Holds("/c/club/admin/economy")
		pages := []string{urls.Board(c.Chess), "/c/club", "/lobby"}
		for _, path := range pages {
			ana.Get(path).Lacks(shopPath)
		}

		c.Launch("club", func(s *currency.Settings) { s.SeasonDays, s.Halving = 90, true })
		fire := c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 50})
		for _, path := range pages {
			ana.Get(path).Holds(shopPath)
		}
		ana.Get(shopPath).Is(http.StatusOK, "90 d 0 h", c.in("halved", "pela metade"),
			c.in("You need 50 more", "mais 50")).Holds("/help/economy")
		c.Visitor().Get(shopPath).Is(http.StatusOK, "🔥").Holds("/login?next=%2Fc%2Fclub%2Fshop").Lacks(productPath(fire))
		outsider.Get(shopPath).Is(http.StatusOK, c.in("Members earn", "Os membros ganham")).Lacks(productPath(fire))
		outsider.Post(productPath(fire), webtest.Fields("price", "50")).Is(http.StatusForbidden)

		c.Give("club", "Ana", 50)
		ana.Get("/inbox").Holds(shopPath)
		seen := ana.Get(productPath(fire)).Filled()
		apptest.Must(c.EconomyAdmin.Configure(t.Context(), c.Operator, "club", admin.Change{Enabled: new(false)}))(t)
		ana.Post(productPath(fire), seen).At(shopPath).Is(http.StatusOK, c.in("is paused", "está pausada")).Lacks(productPath(fire))
		ana.Get(urls.Board(c.Chess)).Lacks(shopPath)
		apptest.Equal(t, c.anasBalance(), 50)
	})
}

func TestBuyingAndWearing(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana, bia := c.enrol("Ana", community.Ordinary), c.enrol("Bia", community.Ordinary)
		c.Launch("club", func(s *currency.Settings) { s.Currency = webtest.Markup })
		won := c.Record(c.Chess, "Ana > Bia")
		c.Give("club", "Ana", 100)
		mint := c.Product("club", shop.Color, "#3ddc97", shop.Offer{Name: webtest.Markup, Price: 20, RentalDays: 7})
		fire := c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 10, Stock: new(1)})

		seen := ana.Get(productPath(mint)).Is(http.StatusOK, webtest.Markup).Lacks("<img/src").Filled()
		apptest.Must(c.Shop.UpdateProduct(t.Context(), c.Operator, "club", mint.ID, func(o *shop.Offer) { o.Price = 30 }))(t)
		seen = ana.Post(productPath(mint), seen).Is(http.StatusConflict, c.in("The price is now 30", "30")).Filled()
		apptest.Equal(t, c.anasBalance(), 135)
		for range 2 {
			ana.Post(productPath(mint), seen).At(shopPath).
				Is(http.StatusOK, c.in("Ends in 7 d", "Termina em 7 d"), c.in("Renew", "Renovar")).Lacks("<img/src")
		}
		apptest.Equal(t, c.anasBalance(), 105)
		ana.Get(urls.Result(won.ID)).Is(http.StatusOK, "+35 "+webtest.Markup).Lacks("<img/src")

		ana.Submit(productPath(fire)).At(shopPath)
		bia.Get(shopPath).Is(http.StatusOK, c.in("Sold out", "Esgotado"))
		for _, path := range []string{urls.Board(c.Chess), urls.Board(c.Chess) + "/embed", "/c/club", urls.Result(won.ID)} {
			bia.Get(path).Is(http.StatusOK, "🔥").Holds(`<span class="red-3d green-dc blue-97">Ana`)
		}
		bia.Get(urls.Board(c.Chess) + "/embed").Lacks("medal-1").Holds("medal-2")

		worn := fmt.Sprint(shopPath, "/items/",
			apptest.Must(c.Shop.Items(t.Context(), c.Operator, "club", community.Who{Name: "Ana"}))(t)[0].ID)
		bia.Post(worn, nil).Holds(`role="alert"`)
		ana.Post(worn, nil).Is(http.StatusOK, c.in("You took off 🔥", "Você tirou 🔥"))
		bia.Get(urls.Board(c.Chess)).Lacks("🔥")
		ana.Post(worn, webtest.Fields("worn", "on"))
		bia.Get(urls.Board(c.Chess)).Holds("🔥")

		for _, price := range []string{"", "0", "-30", "1e99"} {
			ana.Post(productPath(mint), webtest.Fields("price", price)).Is(http.StatusUnprocessableEntity)
		}
		apptest.Equal(t, c.anasBalance(), 95)
	})
}

func TestBiddingAndPrestige(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana, bia := c.enrol("Ana", community.Ordinary), c.enrol("Bia", community.Ordinary)
		c.Launch("club", func(s *currency.Settings) { s.PrestigeMinimum = 100 })
		c.Give("club", "Ana", 200)
		c.Give("club", "Bia", 200)
		crown := c.Product("club", shop.Emoji, "👑", shop.Offer{Price: 1, Listing: shop.AuctionOnly})
		lot := shop.AuctionDraft{Product: crown.ID, Opening: 50, LeastRaise: 10, EndsAt: c.DB.Now().Add(time.Hour)}
		path := fmt.Sprint(shopPath, "/auctions/", apptest.Must(c.Shop.StartAuction(t.Context(), c.Operator, "club", lot))(t).ID)

		form := ana.Get(shopPath).Filled("amount", "50")
		for range 2 {
			ana.Post(path, form).At(shopPath).Is(http.StatusOK, c.in("You lead", "Você lidera"))
		}
		ana.Get(shopPath + "/prestige").Lacks(`name="balance"`)
		bia.Post(path, webtest.Fields("amount", "59")).Is(http.StatusConflict, "60").Holds(`value="59"`).Holds("field-error")
		bia.Post(path, webtest.Fields("amount", "201")).Is(http.StatusConflict).Holds("field-error")
		bia.Post(path, webtest.Fields("amount", "60")).At(shopPath)
		c.Wait(2 * time.Hour)
		ana.Post(path, webtest.Fields("amount", "70")).
			Is(http.StatusConflict, c.in("Won by Bia for 60", "Arrematado por Bia: 60")).Holds(`role="alert"`)
		apptest.Equal(t, fmt.Sprint(c.Balances("club", "Ana", "Bia")), "[200 140]")

		seen := ana.Get(shopPath + "/prestige").Filled()
		c.Give("club", "Ana", 1)
		ana.Post(shopPath+"/prestige", nil).Is(http.StatusBadRequest)
		seen = ana.Post(shopPath+"/prestige", seen).Is(http.StatusConflict, "201").Filled()
		for range 2 {
			ana.Post(shopPath+"/prestige", seen).Is(http.StatusOK, c.in("reached prestige 1", "ao prestígio 1"))
		}
		apptest.Equal(t, c.anasBalance(), 0)
		bia.Get(urls.Members("club")).Holds(c.in(`aria-label="Prestige 1"`, `aria-label="Prestígio 1"`))
	})
}

func TestAdjustingFromAPlayersPage(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana, admin := c.enrol("Ana", community.Ordinary), c.enrol("Adm", community.Admin)
		c.Record(c.Chess, "Ana > Adm")
		path := urls.Player(c.Chess, c.Player("Ana").Player)
		admin.Get(path).Lacks(`name="amount"`)
		c.Launch("club", nil)
		ana.Get(path).Lacks(`name="amount"`)
		ana.Post(path, webtest.Fields("amount", "9", "reason", "Mine")).Is(http.StatusForbidden)

		form := admin.Get(path).Filled("amount", "40", "reason", webtest.Markup)
		for range 2 {
			admin.Post(path, form).At(path).Is(http.StatusOK, "40 Coins")
		}
		admin.Submit(path, "amount", "41", "reason", "Kept", "take", "on").
			Is(http.StatusConflict).Holds("field-amount-error").Holds(`value="Kept"`)
		admin.Submit(path, "amount", "5").Is(http.StatusUnprocessableEntity).Holds("field-reason-error")
		admin.Submit(path, "amount", "15", "reason", "Late", "take", "on").Is(http.StatusOK, "25 Coins")
		ana.Get(shopPath).Is(http.StatusOK, "Adm: "+webtest.Markup, "−15").Lacks("<img/src")
		apptest.Equal(t, c.anasBalance(), 25)
	})
}

func TestThePreviewHasTheMembersOwnPosition(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Ordinary)
		c.Launch("club", nil)
		ana.Get(shopPath).Holds("row-preview").Lacks("medal")
		c.Record(c.Chess, "Bia > Ana")
		ana.Get(shopPath).Holds("medal-2").Lacks("medal-1")
	})
}
