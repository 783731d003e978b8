// Package shopadmin is where admins list the products of a community's shop, and run its auctions.
package shopadmin

import (
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	get, post := economyui.Get, economyui.Post
	return []request.Route{
		get("/products", showProducts),
		get(kindStep, showKind), get(lookStep, showLook), get(priceStep, showPrice), post(priceStep, addProduct),
		get("/products/{product}", showProduct), post("/products/{product}", saveProduct),
		post("/products/{product}/retire", retire),
		get("/auctions", showAuctions), post("/auctions", startAuction),
		get("/auctions/{auction}/cancel", askToCancel), post("/auctions/{auction}/cancel", cancel),
	}
}

type economyView = economyui.View

func named(m i18n.Message, p shop.Product) i18n.Message { return m.With("Name", ui.Isolate(p.Name)) }
