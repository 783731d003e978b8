package operator

import (
	"cmp"
	"net/url"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/billing"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/rules/cash"
	"github.com/placar/placar/internal/rules/money"
)

// renderBilling shows the page's two forms. Either may be one that was refused.
func renderBilling(v *visit.Visit, settings, bundle visit.Form) error {
	counter, errCounter := v.App.Billing.Catalogue(v.Context(), v.Actor)
	site, err := v.App.Site.Get(v.Context())
	if err := cmp.Or(errCounter, err); err != nil {
		return err
	}
	if settings.Values == nil {
		settings = admin.Stamped(writeBilling(v.Language, counter.Settings))
	}
	return v.RenderForm(visit.Form{Refusal: cmp.Or(settings.Refusal, bundle.Refusal)}, billingPage(counter, site.TradingOff, settings, bundle))
}

func writeBilling(l i18n.Language, s billing.Settings) url.Values {
	values := url.Values{"selling": {admin.Tick(s.Selling)}, "currency": {string(s.Currency)}}
	if s.MonthlyLimit > 0 {
		values.Set("monthly_limit", s.Currency.Number(l, s.MonthlyLimit))
	}
	return values
}

func showBilling(v *visit.Visit) error { return renderBilling(v, visit.Form{}, visit.Form{}) }

func saveBilling(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	wanted := billing.Settings{Selling: form.Checked("selling"), Currency: cash.Currency(form.Get("currency"))}
	wanted.MonthlyLimit, err = wanted.Currency.Parse(v.Language, cmp.Or(form.Text("monthly_limit"), "0"))
	if err = fault.At("monthly_limit", err); err == nil {
		write := func(s billing.Settings) url.Values { return writeBilling(v.Language, s) }
		_, err = v.App.Billing.Configure(v.Context(), v.Actor, form.Checked("checked"),
			func(s *billing.Settings) { *s = wanted }, admin.Unchanged(form, write, wanted))
	}
	if err == nil {
		return v.Done(billingPath, i18n.M("web.admin.saved"))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderBilling(v, form, visit.Form{})
}

func addBundle(v *visit.Visit) error {
	form, errForm := v.Form()
	counter, err := v.App.Billing.Catalogue(v.Context(), v.Actor)
	if err := cmp.Or(errForm, err); err != nil {
		return err
	}
	rewbs, errRewbs := form.Int("rewbs", 0, 1, billing.MaxRewbs)
	packs, errPacks := form.Int("packs", 0, 0, billing.MaxPacks)
	price, err := counter.Currency.Parse(v.Language, form.Get("price"))
	if err = cmp.Or(errRewbs, errPacks, fault.At("price", err)); err == nil {
		_, err = v.App.Billing.AddBundle(v.Once(form), v.Actor, billing.Bundle{
			Name: form.Get("name"), Rewbs: money.Amount(rewbs), Packs: packs, Price: price, Monthly: form.Checked("monthly"), SKU: form.Text("sku"),
		})
	}
	if err == nil {
		return v.Done(billingPath, i18n.M("web.admin.saved"))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderBilling(v, visit.Form{}, form)
}

func retireBundle(v *visit.Visit) error {
	form, errForm := v.Form()
	bundle, err := visit.FormID[int64](form, "bundle")
	if err := cmp.Or(errForm, err); err != nil {
		return err
	}
	return admin.Conclude(v, billingPath, i18n.M("web.billing.retired"), v.App.Billing.RetireBundle(v.Context(), v.Actor, bundle))
}

func showOrders(v *visit.Visit) error {
	request, errPage := v.Query().Page(admin.PerPage)
	orders, errOrders := v.App.Billing.Orders(v.Context(), v.Actor, request)
	anomalies, err := v.App.Billing.Anomalies(v.Context(), v.Actor, page.Request{Limit: admin.PerPage, Offset: request.Offset})
	if err := cmp.Or(errPage, errOrders, err); err != nil {
		return err
	}
	return v.Render(ordersPage(request, orders, anomalies))
}
