// Package storefront is a community's economy as its members see it: the shop,
// their statement, and the arithmetic of a payout.
package storefront

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// How much the shop's page shows.
const (
	linesPerPage  = 20
	endedAuctions = 5
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const path = "/c/{community}/shop"
	return []request.Route{
		request.Get(path, showShop),
		request.Get(path+"/events", events(live.NewStreams())),
		request.Get(path+"/products/{product}", request.Private(showPurchase)),
		request.Post(path+"/products/{product}", request.Private(buy)),
		request.Post(path+"/items/{item}", request.Private(wear)),
		request.Post(path+"/auctions/{auction}", request.Private(bid)),
		request.Get(path+"/prestige", request.Private(showPrestige)),
		request.Post(path+"/prestige", request.Private(prestige)),
	}
}

type shopView struct {
	storeView
	Ended     []shop.Auction
	Page      pagination.Request
	Statement pagination.Of[currency.Line]
	Refused   refusedBid
}

// A refusedBid is shown again beside its auction.
type refusedBid struct {
	Auction id.Auction
	request.Form
}

func showShop(v *request.Visit) error { return renderShop(v, refusedBid{}) }

func renderShop(v *request.Visit, refused refusedBid) (err error) {
	view := shopView{Refused: refused}
	view.storeView, err = readStoreView(v)
	if errors.Is(err, actor.ErrSignIn) || errors.Is(err, community.ErrMembersOnly) {
		return memberui.ShowJoinPage(v)
	}
	if err != nil {
		return err
	}
	if err := view.readHistory(v); err != nil {
		return err
	}
	return v.RenderForm(refused.Form, shopPage(view))
}

func (view *shopView) readHistory(v *request.Visit) (err error) {
	if view.Page, err = v.Query().Page(linesPerPage); err != nil {
		return err
	}
	latest, err := v.App.Shop.Auctions(v.Context(), v.Actor, v.Community(),
		pagination.Request{Limit: len(view.Auctions) + endedAuctions})
	view.Ended = slices.DeleteFunc(latest.Items, func(a shop.Auction) bool { return a.Status == shop.Running })
	if err != nil || view.Wallet == nil {
		return err
	}
	view.Statement, err = v.App.Economy.Statement(v.Context(), v.Actor, v.Community(), community.Who{}, view.Page)
	return err
}

func (view shopView) about(ctx context.Context) ui.Page {
	about := view.titled(ctx, i18n.M("web.shop.title"))
	about.Scripts = []string{"countdown.js"}
	if view.Refused.Refusal != nil {
		about.Scripts = append(about.Scripts, "address.js")
	}
	if len(view.Auctions) > 0 {
		about.Scripts = append(about.Scripts, "live.js")
	}
	return about
}

// backToShop says a customer's refusal on the shop's page, and gives back any other error.
func backToShop(v *request.Visit, err error) error {
	var form request.Form
	if err := form.Refuse(err); err != nil {
		return err
	}
	if httpserver.Status(form.Refusal.Kind) == http.StatusForbidden {
		return err
	}
	return v.Done(urls.Shop(v.Community()), form.Refusal.Message)
}
