package economyadmin

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// A forecastPair sets what edited settings would have paid beside what the present ones would.
type forecastPair struct {
	Present, Edited admin.Forecast
	// Products are those that have a price to save up for.
	Products []shop.ShownProduct
}

func (o forecastPair) both() []admin.Forecast { return []admin.Forecast{o.Present, o.Edited} }

func compareForecasts(v *request.Visit, d economyui.View, wanted currency.Settings) (*forecastPair, error) {
	run := func(settings currency.Settings) ([]admin.Forecast, error) {
		return v.App.Forecasts.Run(v.Context(), v.Actor, d.Slug, admin.MaxWeeks, func(s *currency.Settings) {
			*s = settings
		}, settings.Rates)
	}
	present, err := run(d.Economy.Settings)
	if err != nil {
		return nil, err
	}
	edited, err := run(wanted)
	if err != nil {
		return nil, err
	}
	shownProducts, err := listedProducts(d, v)
	if err != nil {
		return nil, err
	}
	shownProducts = slices.DeleteFunc(shownProducts, func(w shop.ShownProduct) bool { return w.Listing == shop.AuctionOnly })
	return &forecastPair{present[0], edited[0], shownProducts}, nil
}

// mostDays is where the forecast stops counting.
const mostDays = 999

func daysToAfford(ctx context.Context, price money.Amount, f admin.Forecast) string {
	switch days := admin.DaysToAfford(price, f.Typical); {
	case days == 0:
		return ui.Say(ctx, i18n.M("web.economyadmin.never"))
	case days > mostDays:
		return ui.Count(ctx, mostDays) + "+"
	default:
		return ui.Count(ctx, days)
	}
}

// capped is a dash for the typical week, of which a forecast gives only the total.
func capped(ctx context.Context, f admin.Forecast) string {
	if f.Seats == 0 {
		return "–"
	}
	return ui.Decimal(ctx, 100*f.Capped, 0, 1) + "%"
}

// bestWeek is a dash where nobody would have earned anything.
func bestWeek(ctx context.Context, f admin.Forecast) string {
	if f.Best == 0 {
		return "–"
	}
	return ui.Count(ctx, int(f.Best))
}
