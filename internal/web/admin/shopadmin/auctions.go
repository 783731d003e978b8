package shopadmin

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// localMinute is how a datetime-local field writes its value.
const localMinute = "2006-01-02T15:04"

// The form starts with an auction of some days, whose least raise is a part of its opening price.
const (
	offeredDays   = 3
	offeredRaises = 10
)

func showAuctions(v *request.Visit, d economyView) error {
	opening := shop.SuggestedPrices(d.Economy.Rates)[0]
	return renderAuctions(v, d, adminui.Filled(url.Values{
		"opening": {adminui.Number(opening)}, "least_raise": {adminui.Number(max(1, opening/offeredRaises))},
		"ends_at": {v.App.DB.Now().In(d.Zone()).AddDate(0, 0, offeredDays).Format(localMinute)},
	}))
}

func renderAuctions(v *request.Visit, d economyView, form request.Form) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	auctions, err := v.App.Shop.Auctions(v.Context(), v.Actor, d.Slug, request)
	if err != nil {
		return err
	}
	shownProducts, err := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	if err != nil {
		return err
	}
	var prizes []ui.Choice
	for _, w := range shownProducts {
		if w.Listing != shop.Retired {
			prizes = append(prizes,
				ui.Choice{Value: adminui.Number(w.ID), Label: ui.Isolate(w.Name) + " · " + v.Say(w.Kind.Name())})
		}
	}
	return v.RenderForm(form, auctionsPage(d, form, prizes, auctions.Items, ui.Paging{Request: request, More: auctions.More}))
}

func readAuctionDraft(form request.Form, zone *time.Location) (wanted shop.AuctionDraft, err error) {
	r := economyui.Reader{Form: form}
	wanted.Opening, wanted.LeastRaise = r.Amount("opening"), r.Amount("least_raise")
	if wanted.EndsAt, err = time.ParseInLocation(localMinute, r.Text("ends_at"), zone); err != nil {
		r.Refuse("ends_at", apperr.Invalid("moment_unreadable"))
	}
	wanted.Product, err = request.FormID[id.Product](form, "product")
	return wanted, cmp.Or(err, r.Err)
}

func startAuction(v *request.Visit, d economyView) error {
	return v.Submit(func(form request.Form) error {
		wanted, err := readAuctionDraft(form, d.Zone())
		if err != nil {
			return err
		}
		auction, err := v.App.Shop.StartAuction(v.Once(), v.Actor, d.Slug, wanted)
		if err != nil {
			return err
		}
		return v.Done(d.Path("/auctions"), named(i18n.M("web.shopadmin.started"), auction.Prize))
	}, func(form request.Form) error {
		return renderAuctions(v, d, form)
	})
}

func askToCancel(v *request.Visit, d economyView) error {
	auction, err := request.PathID[id.Auction](v, "auction")
	if err != nil {
		return err
	}
	storefront, err := v.App.Shop.Storefront(v.Context(), v.Actor, d.Slug)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(storefront.Auctions, func(a shop.Auction) bool { return a.ID == auction })
	if at < 0 {
		return v.Done(d.Path("/auctions"), i18n.M("error.auction_over"))
	}
	return v.Render(economyui.Confirmation(d, adminui.Question{
		Ask:         named(i18n.M("web.shopadmin.cancel_ask"), storefront.Auctions[at].Prize),
		Consequence: i18n.M("web.shopadmin.cancel_consequence"),
		Yes:         i18n.M("web.shopadmin.cancel"), Back: d.Path("/auctions"),
	}))
}

func cancel(v *request.Visit, d economyView) error {
	auction, err := request.PathID[id.Auction](v, "auction")
	if err != nil {
		return err
	}
	_, err = v.App.Shop.CancelAuction(v.Context(), v.Actor, d.Slug, auction)
	return adminui.Conclude(v, d.Path("/auctions"), i18n.M("web.shopadmin.cancelled"), err)
}
