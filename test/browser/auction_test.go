package browser_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestAnAuctionStaysLiveAfterARefusedBid(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	_, token := s.SignUp("Ana", "")
	s.Launch("club", nil)
	s.Member("club", "Ana", community.Ordinary)
	bia := s.Member("club", "Bia", community.Ordinary)
	s.Give("club", "Ana", 100)
	s.Give("club", "Bia", 1000)
	crown := s.Product("club", shop.Emoji, "👑", shop.Offer{Name: "Crown", Price: 500})
	for _, screen := range []browser.Screen{browser.Phone(), browser.Desktop()} {
		lot := shop.AuctionDraft{Product: crown.ID, Opening: 50, LeastRaise: 10, EndsAt: s.DB.Now().Add(time.Hour)}
		auction := apptest.Must(s.Shop.StartAuction(t.Context(), s.Operator, "club", lot))(t)
		outbid := func(amount money.Amount) {
			apptest.Must(s.Shop.Bid(t.Context(), bia, "club", community.Who{}, auction.ID, amount, ""))(t)
		}
		state, field := fmt.Sprint("#auction-", auction.ID), fmt.Sprint("#bid-", auction.ID)
		ana := b.Tab(t, browser.Options{Screen: screen})
		ana.SignIn(token)
		ana.Open(urls.Shop("club"))
		ana.Type(field, "500")
		ana.Follow("#auctions form button")
		ana.Expect("#auctions", "the balance is 100")

		ana.Type(field, "75")
		outbid(60)
		ana.Expect(state, "Bia")
		ana.Expect(state+" [data-countdown]", "00:59:")
		apptest.Equal(t, ana.Eval(`() => location.pathname`), urls.Shop("club"))
		apptest.Equal(t, ana.Eval(`(field) => document.querySelector(field).value`, field), "75")
		ana.Inspect("shop-refused-bid")

		apptest.Must(s.Shop.CancelAuction(t.Context(), s.Operator, "club", auction.ID))(t)
		ana.Expect(state, "Cancelled")
	}
}

func TestEnterInTheAdvancedEconomyForecastsAndSavesNothing(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	_, token := s.SignUp("Ana", "")
	s.Launch("club", nil)
	s.Member("club", "Ana", community.Admin)
	s.Record(s.Board("club/chess", standing.Elo, board.Settings{}), "Ana > Bia")
	base := func() money.Amount { return apptest.Must(s.Economy.Get(t.Context(), s.Operator, "club"))(t).Rates.Base }
	for _, screen := range []browser.Screen{browser.Phone(), browser.Desktop()} {
		before, admin := base(), b.Tab(t, browser.Options{Screen: screen})
		admin.SignIn(token)
		admin.Open(urls.Admin("club") + "/economy/advanced")
		admin.Type("[name=base]", fmt.Sprint(before+1))
		admin.Navigating(func() { apptest.Check(t, admin.Page.Keyboard.Type(input.Enter)) })
		admin.Expect("main", "Nothing was saved")
		apptest.Equal(t, base(), before)
		admin.Inspect("economy-forecast-by-enter")

		admin.Follow(".save-bar .primary")
		apptest.Equal(t, base(), before+1)
		admin.Open(urls.Admin("club") + "/log")
		admin.Expect("main", fmt.Sprintf("Base: from %d to %d", before, before+1))
		admin.Inspect("economy-log")
	}
}
