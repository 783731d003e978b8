package browser_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakestripe"
)

func TestAnOperatorSellsAndAPlayerSubscribesAndCancels(t *testing.T) {
	t.Parallel()
	s, fake := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock()), fakestripe.New(t)
	address := webtest.Serve(t, s)
	s.UseStripe(fake.URL, address)
	b, axe := browser.Start(t, address), browser.LoadAxe(t)
	_, token := s.SignUp("Boss", "")
	apptest.Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Boss"))
	boss := b.Tab(t, browser.Options{})
	boss.SignIn(token)
	boss.Open("/dashboard/shop")
	boss.Expect("#rewbs", "not sold for money")

	boss.Open("/operator/billing")
	boss.Eval(`() => (document.querySelector("[name=currency]").value = "brl")`)
	boss.Type("[name=monthly_limit]", "100")
	boss.Click("[name=selling]")
	boss.Follow(`[action="/operator/billing"] button`)
	boss.Expect(".field-error", "Confirm first")
	boss.Click("[name=checked]")
	boss.Follow(`[action="/operator/billing"] button`)
	for _, bundle := range [][4]string{
		{"Handful", "9,90", "1000"}, {"Chest <b>", "1.200,00", "200000"}, {"Club", "14.90", "1500", "3"},
	} {
		for i, field := range []string{"name", "price", "rewbs", "packs"} {
			boss.Type("main [name="+field+"]", bundle[i])
		}
		if bundle[3] != "" {
			boss.Click("[name=monthly]")
		}
		boss.Follow(`[action$="/bundles"] button`)
	}
	boss.Expect(".rows", "1,200.00")

	_, token = s.SignUp("Nina", "")
	nina := b.Tab(t, browser.Options{Screen: browser.Phone()})
	nina.SignIn(token)
	nina.Open("/dashboard/shop")
	nina.Follow("#rewbs .button")
	fake.FailWith(http.StatusServiceUnavailable)
	nina.Follow(`[name=bundle][value="1"]`)
	nina.Expect(".banner.bad", "Stripe is not answering")
	fake.FailWith(0)

	// Opening the page to which a buyer comes back credits nothing.
	nina.Click(`[name=bundle][value="1"]`)
	nina.Expect("#stripe", "Pay")
	nina.Open("/dashboard/orders")
	nina.Follow(".rows a")
	nina.Expect(".card", "nothing has been credited")
	nina.Follow(".card .primary")
	fake.FailWith(http.StatusInternalServerError)
	nina.Follow("#stripe")
	nina.Expect(".card", "do not pay again")
	nina.Inspect("payment-unconfirmed")
	fake.FailWith(0)
	nina.Follow(".card .primary")
	nina.Expect(".card", "Your rewbs have been credited")

	nina.Open("/dashboard/orders")
	nina.Click(`[name=bundle][value="3"]`)
	nina.Expect("#stripe", "Pay")
	nina.Follow("#stripe")
	nina.Expect(".card", "It renews on")
	nina.Click(`[action$="/portal"] button`)
	nina.Expect("#stripe", "Cancel")
	nina.Follow("#stripe")
	nina.Expect(".card", "you will not be charged again")
	order := nina.Eval(`() => location.pathname`)
	nina.Open("/dashboard/shop")
	nina.Expect(".game-nav-rewbs", "3,500")

	fake.Foreign(nil).Pay()
	apptest.Check(t, s.Billing.QueuePolls(t.Context()))
	apptest.Check(t, s.StripeJobs.RunDue(t.Context()))
	apptest.Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Nina"))
	s.RequireSound()
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		for name, path := range map[string]string{
			"buy": "/dashboard/orders", "order": order, "sales": "/operator/billing", "orders": "/operator/orders",
		} {
			tab.Open(path)
			tab.Inspect("payment-" + name)
			axe.Check(tab, name)
		}
	})
}
