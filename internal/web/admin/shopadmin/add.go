package shopadmin

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// The steps of adding a product. Each hands the next its answers in the address,
// and nothing is stored before the last.
const (
	kindStep  = "/products/new"
	lookStep  = "/products/new/look"
	priceStep = "/products/new/price"
)

// firstColor is where the colour picker starts.
const firstColor = "#5cc8ff"

// A draft is a product on its way through the steps.
type draft struct {
	economyView
	Form request.Form
}

func (d draft) kind() shop.Kind { return shop.Kind(d.Form.Get("kind")) }

func (d draft) stepPath(step string) string {
	return urls.With(d.Path(step),
		url.Values{"kind": {d.Form.Get("kind")}, "name": {d.Form.Get("name")}, "value": {d.Form.Get("value")}})
}

// product checks the answers of the first two steps. Its value is empty unless that passed.
func (d draft) product() (shop.Product, error) {
	return shop.Product{Kind: d.kind(), Value: d.Form.Text("value"), Offer: shop.Offer{Name: d.Form.Get("name"), Price: 1}}.Check()
}

// fetchEmoji is for the preview of an emoji of the server's, whose picture the site may not have yet.
func (d draft) fetchEmoji(v *request.Visit) error {
	if emoji, ofServer := discordserver.ParseEmoji(d.Form.Text("value")); ofServer {
		return apperr.At("value", v.App.Servers.StoreEmoji(v.Context(), v.Actor, d.Slug, emoji))
	}
	return nil
}

func (d draft) renderLook(v *request.Visit, err error) error {
	if !slices.Contains(shop.Kinds(), d.kind()) {
		return v.Redirect(d.Path(kindStep))
	}
	if err := d.Form.Refuse(err); err != nil {
		return err
	}
	return v.RenderForm(d.Form, lookPage(d))
}

func showKind(v *request.Visit, d economyView) error {
	return v.Render(kindPage(draft{d, adminui.Filled(url.Values{"kind": {cmp.Or(v.Query().Get("kind"), string(shop.Color))}})}))
}

// showLook is also the preview, which minds a bad value but not a missing name.
func showLook(v *request.Visit, at economyView) error {
	d := draft{at, v.Query()}
	if d.kind() == shop.Color && d.Form.Text("value") == "" {
		d.Form.Set("value", firstColor)
	}
	p, err := d.product()
	if p.Value != "" && d.kind().Wearable() || d.Form.Text("value") == "" {
		err = d.fetchEmoji(v)
	}
	return d.renderLook(v, err)
}

func showPrice(v *request.Visit, at economyView) error {
	d := draft{at, v.Query()}
	p, err := d.product()
	if err != nil {
		return d.renderLook(v, err)
	}
	if err := d.fetchEmoji(v); err != nil {
		return d.renderLook(v, err)
	}
	d.Form.Set("suggested", adminui.Number(shop.SuggestedPrices(d.Economy.Rates)[1]))
	return v.Render(pricePage(d, p))
}

func addProduct(v *request.Visit, at economyView) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	d := draft{at, form}
	p, err := d.product()
	if err != nil {
		return d.renderLook(v, err)
	}
	again := func(form request.Form) templ.Component { return pricePage(draft{at, form}, p) }
	if p.Offer, err = readOffer(form); err != nil {
		return v.Retry(form, err, again)
	}
	if _, err := v.App.Shop.AddProduct(v.Once(), v.Actor, d.Slug, p); err != nil {
		return v.Retry(form, err, again)
	}
	return v.Done(d.Path("/products"), named(i18n.M("web.shopadmin.added"), p))
}
