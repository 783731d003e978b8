package storefront

import (
	"cmp"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/i18n"
)

func showPurchase(v *visit.Visit) error { return renderPurchase(v, visit.Form{}) }

// renderPurchase asks for confirmation at the present price, or leaves it to
// the shop's page to say why there is nothing to confirm.
func renderPurchase(v *visit.Visit, form visit.Form) error {
	product, pathErr := visit.PathID[id.Product](v, "product")
	w, err := readStoreView(v)
	if err := cmp.Or(pathErr, err); err != nil {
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

func buy(v *visit.Visit) error {
	product, pathErr := visit.PathID[id.Product](v, "product")
	form, err := v.Form()
	price, priceErr := amountOf(form, "price")
	if err := cmp.Or(pathErr, err, priceErr); err != nil {
		return err
	}
	bought, err := v.App.Shop.Buy(v.Once(form), v.Actor, v.Community(), community.Who{}, product, price, form.Terms())
	if err == nil {
		return v.Done(link.Shop(v.Community()), i18n.M("web.shop.bought").With("Name", ui.Isolate(bought.Item.Product.Name)))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return renderPurchase(v, form)
}
