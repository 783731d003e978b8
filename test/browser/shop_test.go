package browser_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestFromTheLaunchToAReversal(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	chess := s.Board("club/chess", standing.Elo, board.Settings{})
	enrol := func(nickname string, role community.Role) *browser.Tab {
		tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
		_, token := s.SignUp(nickname, "")
		s.Member("club", nickname, role)
		tab.SignIn(token)
		return tab
	}
	ana, admin := enrol("Ana", community.Ordinary), enrol("Bia", community.Admin)

	admin.Open(urls.Admin("club") + "/economy")
	admin.Follow("[name=currency][value=Gems]")
	admin.Follow("main .primary") // the default pace
	admin.Follow("main .primary") // the starter kit
	admin.Click("[name=accept_beta]")
	admin.Follow("main .primary")
	mint := s.Product("club", shop.Color, "#3ddc97", shop.Offer{Name: "Bargain", Price: 30})

	ana.Open(urls.Report(chess))
	ana.Type(`[name="seats[1].name"]`, "Bia")
	ana.Click("[name=outcome][value=won]")
	ana.Follow(".send button")
	receipt := ana.Eval(`() => location.pathname`)
	admin.Open(receipt)
	admin.Follow("[action$=approve] button")
	admin.Expect("#result-screen .earnings", "+5 Gems")
	admin.Open(urls.Board(chess))

	ana.Open(urls.Board(chess))
	ana.Follow("[href$=shop]")
	ana.Click(".payout-line summary")
	if shown := ana.Eval(`() => document.querySelector(".payout-line").innerText`); !strings.Contains(shown,
		"40 × (100% scored − 50% expected) ÷ 2") {
		t.Errorf("the opened payout shows %q", shown)
	}
	ana.Follow(fmt.Sprintf(`[href$="/products/%d"]`, mint.ID))
	ana.Inspect("shop-purchase")
	ana.Follow("main .primary")
	ana.Expect("#items", "Worn")
	admin.Expect("#standings .colored", "Ana")
	apptest.Equal(t, admin.Eval(`() => getComputedStyle(document.querySelector("#standings .colored > *")).color`),
		"rgb(61, 220, 151)")

	admin.Open(receipt)
	admin.Click("details:has([action$=cancel]) summary")
	admin.Type("[action$=cancel] [name=reason]", "Never played")
	admin.Follow("[action$=cancel] button")
	admin.Inspect("preview-cancel")
	admin.Follow(".confirmation button")
	ana.Open(urls.Shop("club"))
	ana.Expect("#balance", "in debt")
	ana.Expect(".reversal-line", "−35")
	ana.Click(".reversal-line a")
	ana.Expect(".payout-line:target", "Taken back")
	ana.Inspect("shop-reversed")
	s.RequireSound()
}

// stockClub fills a shop with one of everything, dresses its members, and gives the pages that show it.
func stockClub(t *testing.T, s *apptest.Site, chess board.Ref) map[string]string {
	t.Helper()
	s.Launch("club", func(e *currency.Settings) { e.SeasonDays, e.Halving, e.PrestigeMinimum, e.Rotating = 90, true, 500, 1 })
	shownProducts := []shop.Product{
		s.Product("club", shop.Color, "#e0353f", shop.Offer{Name: "Ruby", Price: 120, RentalDays: 7}),
		s.Product("club", shop.Emoji, "🔥", shop.Offer{Name: "On fire", Price: 200, Stock: new(9), PerMember: 1}),
		s.Product("club", shop.Color, "#5ac8fa", shop.Offer{Name: strings.Repeat("W", shop.MaxName), Price: 150}),
	}
	s.Product("club", shop.Role, "123456789012345678", shop.Offer{Name: "Patron", Price: 900})
	s.Product("club", shop.Emoji, "🚀", shop.Offer{Name: "Rocket", Price: 5000, Listing: shop.Rotating})
	crown := s.Product("club", shop.Emoji, "👑", shop.Offer{Name: "Crown", Price: 5000, Listing: shop.Rotating})
	for i, name := range []string{"Ana", "Bia", "Caio", "Davi"} {
		who := s.Member("club", name, community.Ordinary)
		s.Give("club", name, 1000)
		for _, p := range shownProducts[i%3 : min(i%3+2, 3)] {
			apptest.Must(s.Shop.Buy(t.Context(), who, "club", community.Who{}, p.ID, p.Price, ""))(t)
		}
	}
	apptest.Must(s.Shop.Prestige(t.Context(), s.Player("Ana"), "club", community.Who{}, 0))(t)
	s.Give("club", "Ana", 800)
	for _, bidder := range []string{"Caio", "Ana"} {
		s.Wait(2 * time.Hour)
		lot := shop.AuctionDraft{Product: crown.ID, Opening: 50, LeastRaise: 10, EndsAt: s.DB.Now().Add(time.Hour)}
		auction := apptest.Must(s.Shop.StartAuction(t.Context(), s.Operator, "club", lot))(t)
		apptest.Must(s.Shop.Bid(t.Context(), s.Player(bidder), "club", community.Who{}, auction.ID, 60, ""))(t)
	}
	s.Record(chess, "Ana > Bia > Caio > Davi")
	s.Record(chess, "Ana > Bia")
	return map[string]string{
		"shop": urls.Shop("club"), "shop-board": urls.Board(chess), "shop-receipt": urls.Result(s.Record(chess, "Ana > Bia").ID),
		"shop-adjust": urls.Player(chess, s.Member("club", "Ana", community.Admin).Player),
	}
}

func TestTheShopFitsAndIsAccessible(t *testing.T) {
	t.Parallel()
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	_, token := s.SignUp("Ana", "")
	pages := stockClub(t, s, s.Board("club/chess", standing.Elo, board.Settings{}))
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		for name, path := range pages {
			tab.Open(path)
			tab.Eval(`() => document.querySelector(".payout-line details")?.setAttribute("open", "")`)
			tab.Inspect(name)
			axe.Check(tab, name)
		}
	})
}
