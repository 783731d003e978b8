package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestThePagesThatExplainTroubleFit(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	ctx, fake := t.Context(), s.Stripe()
	ana, token := s.SignUp("Ana", "")
	apptest.Check(t, s.Accounts.Appoint(ctx, s.Operator, "Ana"))
	s.Launch("club", nil)
	s.Member("club", "Ana", community.Owner)
	s.Give("club", "Ana", 100)
	gold := s.Product("club", shop.Color, "#ffcc00", shop.Offer{Name: "Gold", Price: 30})
	for _, screen := range []browser.Screen{browser.Phone(), browser.Desktop()} {
		tab := b.Tab(t, browser.Options{Screen: screen})
		tab.SignIn(token)
		tab.Open(fmt.Sprint(urls.Shop("club"), "/products/", gold.ID))
		apptest.Must(s.Shop.UpdateProduct(ctx, s.Operator, "club", gold.ID, func(o *shop.Offer) { o.RentalDays++ }))(t)
		tab.Follow("main .primary")
		tab.Expect("main", "The terms have changed")
		tab.Inspect("trouble-terms")
	}
	apptest.Equal(t, s.Balances("club", "Ana")[0], 100)

	apptest.Must(s.EconomyAdmin.Configure(ctx, s.Operator, "club", admin.Change{Enabled: new(false)}))(t)
	unpaid := s.Record(s.Board("club/chess", standing.Elo, board.Settings{}), "Ana > Bia")

	once, monthly := s.Sell()
	held := apptest.Must(s.Billing.Checkout(ctx, ana, monthly.ID, i18n.English))(t)
	fake.Session(held.URL).Amount--
	fake.Session(held.URL).Pay()
	apptest.Check(t, s.Billing.Reconcile(ctx, held.ID))

	refunded := apptest.Must(s.Billing.Checkout(ctx, ana, once.ID, i18n.English))(t)
	payment := fake.Session(refunded.URL).Pay()
	apptest.Check(t, s.Billing.Reconcile(ctx, refunded.ID))
	for s.Collection(ana).Balance >= once.Rewbs {
		apptest.Must(s.Collections.OpenPack(ctx, ana, nil))(t)
	}
	payment.Refund(int(once.Price))
	apptest.Check(t, s.Billing.Reconcile(ctx, refunded.ID))

	fake.FailWith(http.StatusUnauthorized)
	apptest.Refused(t, s.Billing.Reconcile(ctx, held.ID), "sales_unavailable")
	fake.FailWith(0)

	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		for name, path := range map[string]string{
			"held": urls.Order(held.Reference), "sales": urls.Orders, "debt": urls.Dashboard + "/shop",
			"inbox": "/inbox", "paused": urls.Result(unpaid.ID), "currency": urls.Admin("club") + "/economy/setup/currency",
		} {
			tab.Open(path)
			tab.Inspect("trouble-" + name)
			if name == "debt" {
				tab.Expect(".banner", "rewbs")
			}
		}
	})
}
