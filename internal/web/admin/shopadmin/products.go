package shopadmin

import (
	"net/url"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

func showProducts(v *request.Visit, d economyView) error {
	shownProducts, err := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	if err != nil {
		return err
	}
	var listed, retired []shop.ShownProduct
	for _, w := range shownProducts {
		if w.Listing == shop.Retired {
			retired = append(retired, w)
		} else {
			listed = append(listed, w)
		}
	}
	return v.Render(productsPage(d, listed, retired))
}

func productPath(d economyView, p shop.Product) string {
	return d.Path("/products/" + adminui.Number(p.ID))
}

func findProduct(v *request.Visit, d economyView) (shop.ShownProduct, error) {
	product, err := request.PathID[id.Product](v, "product")
	if err != nil {
		return shop.ShownProduct{}, err
	}
	shownProducts, err := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	if err != nil {
		return shop.ShownProduct{}, err
	}
	at := slices.IndexFunc(shownProducts, func(w shop.ShownProduct) bool { return w.ID == product })
	if at < 0 {
		return shop.ShownProduct{}, apperr.NotFound("product_unknown")
	}
	return shownProducts[at], nil
}

// readOffer takes the suggested price unless another was typed.
func readOffer(form request.Form) (shop.Offer, error) {
	r := economyui.Reader{Form: form}
	o := shop.Offer{
		Name: r.Text("name"), Price: r.Amount("price"), PerMember: r.Whole("per_member"),
		RentalDays: r.Whole("rental_days"), Listing: shop.Listing(r.Get("listing")),
	}
	if r.Text("price") == "" {
		o.Price = r.Amount("suggested")
	}
	if r.Text("stock") != "" {
		o.Stock = new(r.Whole("stock"))
	}
	return o, r.Err
}

// writeOffer leaves out the stock, which every purchase changes.
func writeOffer(o shop.Offer) url.Values {
	return url.Values{
		"name": {o.Name}, "price": {adminui.Number(o.Price)}, "per_member": {economyui.Optional(o.PerMember)},
		"rental_days": {economyui.Optional(o.RentalDays)}, "listing": {string(o.Listing)},
	}
}

func showProduct(v *request.Visit, d economyView) error {
	w, err := findProduct(v, d)
	if err != nil {
		return err
	}
	form := adminui.WithDigest(writeOffer(w.Offer))
	if w.Stock != nil {
		form.Set("stock", adminui.Number(*w.Stock))
		form.Set("stock_seen", form.Get("stock"))
	}
	return v.Render(productPage(d, w, form))
}

func saveProduct(v *request.Visit, d economyView) error {
	product, err := findProduct(v, d)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		wanted, err := readOffer(form)
		if err != nil {
			return err
		}
		saved, err := v.App.Shop.UpdateProduct(v.Context(), v.Actor, d.Slug, product.ID, func(o *shop.Offer) {
			// A stock left as it was shown must not bring back what was sold since.
			if form.Text("stock") == form.Get("stock_seen") {
				wanted.Stock = o.Stock
			}
			*o = wanted
		}, adminui.Unchanged(form, writeOffer, wanted))
		if err != nil {
			return err
		}
		return v.Done(d.Path("/products"), named(i18n.M("web.shopadmin.saved"), saved))
	}, func(form request.Form) error {
		return v.RenderForm(form, productPage(d, product, form))
	})
}

func retire(v *request.Visit, d economyView) error {
	product, err := request.PathID[id.Product](v, "product")
	if err != nil {
		return err
	}
	p, err := v.App.Shop.UpdateProduct(v.Context(), v.Actor, d.Slug, product, func(o *shop.Offer) { o.Listing = shop.Retired })
	return adminui.Conclude(v, d.Path("/products"), named(i18n.M("web.shopadmin.retired"), p), err)
}
