package operator

import (
	"cmp"
	"net/url"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// renderBilling shows the page's two forms. Either may be one that was refused.
func renderBilling(v *request.Visit, settings, bundle request.Form) error {
	catalogue, err := v.App.Billing.Catalogue(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	site, err := v.App.Site.Get(v.Context())
	if err != nil {
		return err
	}
	if settings.Values == nil {
		settings = adminui.WithDigest(writeBilling(v.Language, catalogue.Settings))
	}
	return v.RenderForm(request.Form{Refusal: cmp.Or(settings.Refusal, bundle.Refusal)},
		billingPage(catalogue, site.TradingOff, settings, bundle))
}

func writeBilling(l i18n.Language, s billing.Settings) url.Values {
	values := url.Values{"selling": {adminui.Tick(s.Selling)}, "currency": {string(s.Currency)}}
	if s.MonthlyLimit > 0 {
		values.Set("monthly_limit", s.Currency.Number(l, s.MonthlyLimit))
	}
	return values
}

func showBilling(v *request.Visit) error { return renderBilling(v, request.Form{}, request.Form{}) }

func saveBilling(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		currency := price.Currency(form.Get("currency"))
		limit, err := currency.Parse(v.Language, cmp.Or(form.Text("monthly_limit"), "0"))
		if err != nil {
			return apperr.At("monthly_limit", err)
		}
		wanted := billing.Settings{Selling: form.Checked("selling"), Currency: currency, MonthlyLimit: limit}
		change := func(s *billing.Settings) { *s = wanted }
		write := func(s billing.Settings) url.Values { return writeBilling(v.Language, s) }
		_, err = v.App.Billing.Configure(v.Context(), v.Actor, form.Checked("checked"), change, adminui.Unchanged(form, write, wanted))
		if err != nil {
			return err
		}
		return v.Done(billingPath, i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return renderBilling(v, form, request.Form{})
	})
}

func addBundle(v *request.Visit) error {
	catalogue, err := v.App.Billing.Catalogue(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		rewbs, err := form.Int("rewbs", 0, 1, billing.MaxRewbs)
		if err != nil {
			return err
		}
		packs, err := form.Int("packs", 0, 0, billing.MaxPacks)
		if err != nil {
			return err
		}
		price, err := catalogue.Currency.Parse(v.Language, form.Get("price"))
		if err != nil {
			return apperr.At("price", err)
		}
		_, err = v.App.Billing.AddBundle(v.Once(), v.Actor, billing.Bundle{
			Name: form.Get("name"), Rewbs: money.Amount(rewbs), Packs: packs,
			Price: price, Monthly: form.Checked("monthly"), SKU: form.Text("sku"),
		})
		if err != nil {
			return err
		}
		return v.Done(billingPath, i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return renderBilling(v, request.Form{}, form)
	})
}

func retireBundle(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	bundle, err := request.FormID[int64](form, "bundle")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, billingPath, i18n.M("web.billing.retired"), v.App.Billing.RetireBundle(v.Context(), v.Actor, bundle))
}

func showOrders(v *request.Visit) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	orders, err := v.App.Billing.Orders(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	anomalies, err := v.App.Billing.Anomalies(v.Context(), v.Actor,
		pagination.Request{Limit: adminui.PerPage, Offset: request.Offset})
	if err != nil {
		return err
	}
	return v.Render(ordersPage(request, orders, anomalies))
}
