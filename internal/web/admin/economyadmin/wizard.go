package economyadmin

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

// advance goes on to the next step or, after the launch, back to the overview.
func advance(d economyui.View, v *request.Visit, step string) error {
	if d.Launched() {
		return v.Done(d.Path(""), i18n.M("web.admin.saved"))
	}
	return v.Redirect(d.Path(step))
}

func setting(change func(*currency.Settings)) func(*currency.Settings) error {
	return func(s *currency.Settings) error {
		change(s)
		return nil
	}
}

func showCurrency(v *request.Visit, d economyui.View) error {
	return v.Render(currencyPage(d, adminui.Filled(url.Values{"currency": {d.Economy.Currency}})))
}

func saveCurrency(v *request.Visit, d economyui.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	err = configure(d, v, admin.Change{Settings: setting(func(s *currency.Settings) { s.Currency = form.Get("currency") })})
	if err != nil {
		return v.Retry(form, err, func(form request.Form) templ.Component { return currencyPage(d, form) })
	}
	return advance(d, v, economyui.PaceStep)
}

func showPace(v *request.Visit, d economyui.View) error {
	var terms []payout.Rates
	for _, pace := range payout.Paces() {
		terms = append(terms, pace.Rates())
	}
	if d.Economy.Rates.Pace() == payout.Custom {
		terms = append(terms, d.Economy.Rates)
	}
	forecasts, err := v.App.Forecasts.Run(v.Context(), v.Actor, d.Slug, admin.RecentWeeks, nil, terms...)
	if err != nil {
		return err
	}
	return v.Render(pacePage(d, forecasts))
}

func savePace(v *request.Visit, d economyui.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	err = configure(d, v, admin.Change{Settings: func(s *currency.Settings) (err error) {
		s.Rates, err = s.Rates.WithPace(payout.Pace(form.Get("pace")))
		return err
	}})
	if err != nil {
		return err
	}
	return advance(d, v, economyui.StockStep)
}

// listedProducts gives the products that are not retired.
func listedProducts(d economyui.View, v *request.Visit) ([]shop.ShownProduct, error) {
	shownProducts, err := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	return slices.DeleteFunc(shownProducts, func(w shop.ShownProduct) bool { return w.Listing == shop.Retired }), err
}

func showStock(v *request.Visit, d economyui.View) error {
	shownProducts, err := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	if err != nil {
		return err
	}
	kit := slices.DeleteFunc(shop.StarterKit(d.Economy.Rates, d.Language), func(p shop.Product) bool {
		return slices.ContainsFunc(shownProducts, func(w shop.ShownProduct) bool { return w.Value == p.Value })
	})
	return v.Render(stockPage(d, kit, len(shownProducts)))
}

func addKit(v *request.Visit, d economyui.View) error {
	next := economyui.LaunchStep
	if d.Launched() {
		next = "/products"
	}
	_, err := v.App.Shop.AddStarterKit(v.Context(), v.Actor, d.Slug)
	return adminui.Conclude(v, d.Path(next), i18n.M("web.economyadmin.kit_added"), err)
}

func showLaunch(v *request.Visit, d economyui.View) error {
	return renderLaunch(v, d, adminui.Filled(url.Values{"shop_button": {adminui.Tick(d.Economy.ShopButton)}}))
}

func renderLaunch(v *request.Visit, d economyui.View, form request.Form) error {
	shownProducts, err := listedProducts(d, v)
	if err != nil {
		return err
	}
	return v.RenderForm(form, launchPage(d, form, len(shownProducts)))
}

func launch(v *request.Visit, d economyui.View) error {
	return v.Submit(func(form request.Form) error {
		err := configure(d, v, admin.Change{
			Enabled: new(true), AcceptBeta: form.Checked("accept_beta"),
			Settings: setting(func(s *currency.Settings) { s.ShopButton = form.Checked("shop_button") }),
		})
		if err != nil {
			return err
		}
		return v.Done(d.Path(""), i18n.M("web.economyadmin.launched"))
	}, func(form request.Form) error {
		return renderLaunch(v, d, form)
	})
}
