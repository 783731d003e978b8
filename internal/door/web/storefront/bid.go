package storefront

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/i18n"
)

func bid(v *visit.Visit) error {
	number, pathErr := visit.PathID[id.Auction](v, "auction")
	form, err := v.Form()
	if err := cmp.Or(pathErr, err); err != nil {
		return err
	}
	var auction shop.Auction
	amount, err := amountOf(form, "amount")
	if err == nil {
		auction, err = v.App.Shop.Bid(v.Once(form), v.Actor, v.Community(), community.Who{}, number, amount, form.Terms())
	}
	if err == nil {
		done := i18n.M("web.shop.bid_placed").With("Name", ui.Isolate(auction.Prize.Name)).Int("Amount", int(amount))
		return v.Done(link.Shop(v.Community()), done)
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	form.Refusal = form.Refusal.At("amount")
	return renderShop(v, refusedBid{number, form})
}

// bidForm offers the least bid, unless it has a refused one to show.
func (view shopView) bidForm(a shop.Auction) visit.Form {
	if view.Refused.Auction == a.ID {
		return view.Refused.Form
	}
	return visit.Form{Values: url.Values{"amount": {plain(a.LeastBid())}}}
}

// hasBidForm reports whether the page still offers to bid in an auction.
func (view shopView) hasBidForm(auction id.Auction) bool {
	return view.isOpen() && view.BidObstacles[auction] == nil &&
		slices.ContainsFunc(view.Auctions, func(a shop.Auction) bool { return a.ID == auction })
}
