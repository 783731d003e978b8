package browser_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// treasuryScene gives the session of an owner, and the path of each kind of
// page in the economies of a busy club and of one that has not launched.
func treasuryScene(t *testing.T, s *apptest.Site) (token string, pages map[string]string) {
	t.Helper()
	ana := s.Member("club", "Ana", community.Ordinary)
	chess := s.Board("club/chess", standing.Elo, board.Settings{})
	s.Launch("club", func(e *currency.Settings) { e.SeasonDays, e.Halving = currency.DefaultSeasonDays, true })
	for range 5 {
		s.Clock.Advance(9 * 24 * time.Hour)
		s.Record(chess, "Ana > "+webtest.Longest())
		s.Record(chess, webtest.RightToLeft+" > Ana")
	}
	fox := s.Product("club", shop.Emoji, "🦊", shop.Offer{Name: "Fox", Price: 60, Stock: new(5), RentalDays: 7})
	gold := s.Product("club", shop.Color, "#ffcc00", shop.Offer{Name: strings.Repeat("W", shop.MaxName), Price: money.Max})
	s.Product("club", shop.Role, "123456789012345678", shop.Offer{Name: "VIP", Price: 900})
	s.Give("club", "Ana", 50)
	apptest.Must(s.Shop.Buy(t.Context(), ana, "club", community.Who{}, fox.ID, fox.Price, ""))(t)
	apptest.Must(s.Shop.StartAuction(t.Context(), s.Operator, "club",
		shop.AuctionDraft{Product: gold.ID, Opening: 10, LeastRaise: 1, EndsAt: s.DB.Now().Add(time.Hour)}))(t)

	_, token = s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	s.Member("quiet", "Olga", community.Owner)
	pages = map[string]string{}
	for _, step := range []string{"currency", "pace", "shop", "launch"} {
		pages["setup-"+step] = urls.Admin("quiet") + "/economy/setup/" + step
	}
	for name, path := range map[string]string{
		"overview": "", "products": "/products", "product": "/products/" + adminui.Number(gold.ID), "auctions": "/auctions",
		"kind": "/products/new", "look": "/products/new/look?kind=color",
		"price":    "/products/new/price?kind=emoji&name=Owl&value=🦉",
		"balances": "/balances", "holder": "/balances/" + adminui.Number(ana.Player),
		"reset": "/balances/reset", "health": "/health",
	} {
		pages[name] = urls.Admin("club") + "/economy" + path
	}
	return token, pages
}

func TestEconomyAdminPagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, pages := treasuryScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(name string) {
			tab.Inspect("economy-" + name)
			axe.Check(tab, "economy-"+name)
		}
		tab.SignIn(token)
		for name, path := range pages {
			tab.Open(path)
			check(name)
		}
		tab.Open(pages["overview"] + "/advanced")
		tab.Type("[name=daily_cap]", "50")
		tab.Follow("[name=forecast]")
		check("advanced")
	})
}

func TestAProductIsPreviewedWithOrWithoutJavaScript(t *testing.T) {
	s, b := startPublic(t)
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	start := urls.Admin("club") + "/economy/products/new"

	tab := b.Tab(t, browser.Options{})
	tab.SignIn(token)
	tab.Open(start + "/look?kind=emoji")
	tab.Type("[name=value]", "🐢")
	tab.Expect(".row-preview", "🐢")

	tab = b.Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	tab.SignIn(token)
	tab.Open(start)
	tab.Click("[value=emoji]")
	tab.Follow("main .primary")
	tab.Type("[name=value]", "🦉")
	tab.Follow("[formaction]")
	tab.Expect(".row-preview", "🦉")
	tab.Type("[name=name]", "Owl")
	tab.Follow("main .primary")
	tab.Follow("main .primary")
	tab.Expect(".catalogue", "Owl")
}
