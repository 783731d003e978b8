package storefront

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showPurchase(v *request.Visit) error { return renderPurchase(v, request.Form{}) }

// renderPurchase asks for confirmation at the present price, or leaves it to
// the shop's page to say why there is nothing to confirm.
func renderPurchase(v *request.Visit, form request.Form) error {
	product, err := request.PathID[id.Product](v, "product")
	if err != nil {
		return err
	}
	w, err := readStoreView(v)
	if err != nil {
		return err
	}
	switch shown, onSale := w.shownProduct(product); {
	case onSale && w.isOpen():
		return v.RenderForm(form, purchasePage(w, shown, form))
	case form.Refusal != nil:
		return backToShop(v, form.Refusal)
	default:
		return v.Redirect(w.path())
	}
}

func buy(v *request.Visit) error {
	product, err := request.PathID[id.Product](v, "product")
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		price, err := amountOf(form, "price")
		if err != nil {
			return err
		}
		bought, err := v.App.Shop.Buy(v.Once(), v.Actor, v.Community(), community.Who{}, product, price, form.Terms())
		if err != nil {
			return err
		}
		return v.Done(urls.Shop(v.Community()), i18n.M("web.shop.bought").With("Name", ui.Isolate(bought.Item.Product.Name)))
	}, func(form request.Form) error {
		return renderPurchase(v, form)
	})
}
