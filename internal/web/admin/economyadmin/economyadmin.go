// Package economyadmin is where admins run a community's economy: the wizard
// that launches it, its settings and forecast, balances, and its health.
package economyadmin

import (
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		economyui.Get("", showOverview),
		economyui.Get(economyui.CurrencyStep, showCurrency), economyui.Post(economyui.CurrencyStep, saveCurrency),
		economyui.Get(economyui.PaceStep, showPace), economyui.Post(economyui.PaceStep, savePace),
		economyui.Get(economyui.StockStep, unlaunched(showStock)), economyui.Post(economyui.StockStep, addKit),
		economyui.Get(economyui.LaunchStep, unlaunched(showLaunch)), economyui.Post(economyui.LaunchStep, unlaunched(launch)),
		economyui.Get("/pause", askToPause), economyui.Post("/pause", pause), economyui.Post("/resume", resume),
		economyui.Get("/advanced", showAdvanced), economyui.Post("/advanced", submitAdvanced),
		economyui.Get("/health", showHealth),
		economyui.Get("/balances", showBalances),
		economyui.Get("/balances/reset", askToResetAll), economyui.Post("/balances/reset", resetAll),
		economyui.Get("/balances/{player}", onHolder(showHolder)), economyui.Post("/balances/{player}", onHolder(adjust)),
		economyui.Get("/balances/{player}/reset", onHolder(askToReset)), economyui.Post("/balances/{player}/reset", onHolder(reset)),
		economyui.Get("/balances/{player}/items/{item}", onHolder(askToRevoke)),
		economyui.Post("/balances/{player}/items/{item}", onHolder(revoke)),
	}
}

func configure(d economyui.View, v *request.Visit, change admin.Change) error {
	_, err := v.App.EconomyAdmin.Configure(v.Context(), v.Actor, d.Slug, change)
	return err
}

func unlaunched(handler economyui.Handler) economyui.Handler {
	return func(v *request.Visit, d economyui.View) error {
		if d.Launched() {
			return v.Redirect(d.Path(""))
		}
		return handler(v, d)
	}
}
