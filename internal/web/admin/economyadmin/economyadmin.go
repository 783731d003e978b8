// Package economyadmin is where admins run a community's economy: the wizard
// that launches it, its settings and forecast, balances, and its health.
package economyadmin

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		Get("", showOverview),
		Get(currencyStep, showCurrency), Post(currencyStep, saveCurrency),
		Get(paceStep, showPace), Post(paceStep, savePace),
		Get(StockStep, unlaunched(showStock)), Post(StockStep, addKit),
		Get(launchStep, unlaunched(showLaunch)), Post(launchStep, unlaunched(launch)),
		Get("/pause", askToPause), Post("/pause", pause), Post("/resume", resume),
		Get("/advanced", showAdvanced), Post("/advanced", submitAdvanced),
		Get("/health", showHealth),
		Get("/balances", showBalances),
		Get("/balances/reset", askToResetAll), Post("/balances/reset", resetAll),
		Get("/balances/{player}", onHolder(showHolder)), Post("/balances/{player}", onHolder(adjust)),
		Get("/balances/{player}/reset", onHolder(askToReset)), Post("/balances/{player}/reset", onHolder(reset)),
		Get("/balances/{player}/items/{item}", onHolder(askToRevoke)), Post("/balances/{player}/items/{item}", onHolder(revoke)),
	}
}

const root = "/economy"

// A View is a community's economy, as the admin who runs it has it.
type View struct {
	community.Access
	Economy currency.Economy
}

// Path is the address of one of the area's pages.
func (d View) Path(path string) string { return adminui.Path(d.Access, root+path) }

// Launched stays true during a pause.
func (d View) Launched() bool { return !d.Economy.LaunchedAt.IsZero() }

// Sum writes an amount with the currency's name.
func (d View) Sum(ctx context.Context, amount money.Amount) string {
	return ui.Count(ctx, int(amount)) + " " + ui.Isolate(d.Economy.Currency)
}

func (d View) configure(v *request.Visit, change admin.Change) error {
	_, err := v.App.Treasury.Configure(v.Context(), v.Actor, d.Slug, change)
	return err
}

// A Handler answers a visit to the area.
type Handler func(*request.Visit, View) error

// Get declares a page of the area.
func Get(path string, handler Handler) request.Route {
	return adminui.Get(root+path, community.ManageEconomy, withView(handler))
}

// Post is Get for a form.
func Post(path string, handler Handler) request.Route {
	return adminui.Post(root+path, community.ManageEconomy, withView(handler))
}

func withView(handler Handler) adminui.Handler {
	return func(v *request.Visit, a community.Access) error {
		e, err := v.App.Economy.Get(v.Context(), v.Actor, a.Slug)
		if err != nil {
			return err
		}
		return handler(v, View{a, e})
	}
}

func unlaunched(handler Handler) Handler {
	return func(v *request.Visit, d View) error {
		if d.Launched() {
			return v.Redirect(d.Path(""))
		}
		return handler(v, d)
	}
}
