package storefront

import (
	"net/url"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func bid(v *request.Visit) error {
	number, err := request.PathID[id.Auction](v, "auction")
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		amount, err := amountOf(form, "amount")
		if err != nil {
			return err
		}
		auction, err := v.App.Shop.Bid(v.Once(), v.Actor, v.Community(), community.Who{}, number, amount, form.Terms())
		if err != nil {
			return err
		}
		done := i18n.M("web.shop.bid_placed").With("Name", ui.Isolate(auction.Prize.Name)).Int("Amount", int(amount))
		return v.Done(urls.Shop(v.Community()), done)
	}, func(form request.Form) error {
		form.Refusal = form.Refusal.At("amount")
		return renderShop(v, refusedBid{number, form})
	})
}

// bidForm offers the least bid, unless it has a refused one to show.
func (view shopView) bidForm(a shop.Auction) request.Form {
	if view.Refused.Auction == a.ID {
		return view.Refused.Form
	}
	return request.Form{Values: url.Values{"amount": {plain(a.LeastBid())}}}
}

// hasBidForm reports whether the page still offers to bid in an auction.
func (view shopView) hasBidForm(auction id.Auction) bool {
	return view.isOpen() && view.BidObstacles[auction] == nil &&
		slices.ContainsFunc(view.Auctions, func(a shop.Auction) bool { return a.ID == auction })
}
