// Package shopadmin is where admins list the products of a community's shop, and run its auctions.
package shopadmin

import (
	"github.com/placar/placar/internal/door/web/admin/economyadmin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/i18n"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	get, post := economyadmin.Get, economyadmin.Post
	return []visit.Route{
		get("/products", showProducts),
		get(kindStep, showKind), get(lookStep, showLook), get(priceStep, showPrice), post(priceStep, addProduct),
		get("/products/{product}", showProduct), post("/products/{product}", saveProduct),
		post("/products/{product}/retire", retire),
		get("/auctions", showAuctions), post("/auctions", startAuction),
		get("/auctions/{auction}/cancel", askToCancel), post("/auctions/{auction}/cancel", cancel),
	}
}

type economyView = economyadmin.View

func named(m i18n.Message, p shop.Product) i18n.Message { return m.With("Name", ui.Isolate(p.Name)) }
