// Package storefront is a community's economy as its members see it: the shop,
// their statement, and the arithmetic of a payout.
package storefront

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/placar/placar/internal/door/gate"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/live"
	"github.com/placar/placar/internal/door/web/members"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

// How much the shop's page shows.
const (
	linesPerPage  = 20
	endedAuctions = 5
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	const path = "/c/{community}/shop"
	return []visit.Route{
		visit.Get(path, showShop),
		visit.Get(path+"/events", events(live.NewStreams())),
		visit.Get(path+"/products/{product}", visit.Private(showPurchase)),
		visit.Post(path+"/products/{product}", visit.Private(buy)),
		visit.Post(path+"/items/{item}", visit.Private(wear)),
		visit.Post(path+"/auctions/{auction}", visit.Private(bid)),
		visit.Get(path+"/prestige", visit.Private(showPrestige)),
		visit.Post(path+"/prestige", visit.Private(prestige)),
	}
}

type shopView struct {
	storeView
	Ended     []shop.Auction
	Page      page.Request
	Statement page.Of[economy.Line]
	Refused   refusedBid
}

// A refusedBid is shown again beside its auction.
type refusedBid struct {
	Auction id.Auction
	visit.Form
}

func showShop(v *visit.Visit) error { return renderShop(v, refusedBid{}) }

func renderShop(v *visit.Visit, refused refusedBid) (err error) {
	view := shopView{Refused: refused}
	view.storeView, err = readStoreView(v)
	if errors.Is(err, actor.ErrSignIn) || errors.Is(err, community.ErrMembersOnly) {
		return members.ShowJoinPage(v)
	}
	if err != nil {
		return err
	}
	if err := view.readHistory(v); err != nil {
		return err
	}
	return v.RenderForm(refused.Form, shopPage(view))
}

func (view *shopView) readHistory(v *visit.Visit) (err error) {
	if view.Page, err = v.Query().Page(linesPerPage); err != nil {
		return err
	}
	latest, err := v.App.Shop.Auctions(v.Context(), v.Actor, v.Community(), page.Request{Limit: len(view.Auctions) + endedAuctions})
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
func backToShop(v *visit.Visit, err error) error {
	var form visit.Form
	if err := form.Refuse(err); err != nil {
		return err
	}
	if gate.Status(form.Refusal.Kind) == http.StatusForbidden {
		return err
	}
	return v.Done(link.Shop(v.Community()), form.Refusal.Message)
}
