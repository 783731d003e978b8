// Package economyui has what the admin pages of the economy and of the shop share: their frame, routes and forms.
package economyui

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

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

// The steps of the wizard. The first two also serve after the launch.
const (
	CurrencyStep = "/setup/currency"
	PaceStep     = "/setup/pace"
	StockStep    = "/setup/shop"
	LaunchStep   = "/setup/launch"
)
