package shopadmin

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/admin/economyadmin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

func showProducts(v *visit.Visit, d economyView) error {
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
	return d.Path("/products/" + admin.Number(p.ID))
}

func findProduct(v *visit.Visit, d economyView) (shop.ShownProduct, error) {
	product, errProduct := visit.PathID[id.Product](v, "product")
	shownProducts, errWares := v.App.Shop.Products(v.Context(), v.Actor, d.Slug)
	if err := cmp.Or(errProduct, errWares); err != nil {
		return shop.ShownProduct{}, err
	}
	at := slices.IndexFunc(shownProducts, func(w shop.ShownProduct) bool { return w.ID == product })
	if at < 0 {
		return shop.ShownProduct{}, fault.NotFound("product_unknown")
	}
	return shownProducts[at], nil
}

// readOffer takes the suggested price unless another was typed.
func readOffer(form visit.Form) (shop.Offer, error) {
	r := economyadmin.Reader{Form: form}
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
		"name": {o.Name}, "price": {admin.Number(o.Price)}, "per_member": {economyadmin.Optional(o.PerMember)},
		"rental_days": {economyadmin.Optional(o.RentalDays)}, "listing": {string(o.Listing)},
	}
}

func showProduct(v *visit.Visit, d economyView) error {
	w, err := findProduct(v, d)
	if err != nil {
		return err
	}
	form := admin.Stamped(writeOffer(w.Offer))
	if w.Stock != nil {
		form.Set("stock", admin.Number(*w.Stock))
		form.Set("stock_seen", form.Get("stock"))
	}
	return v.Render(productPage(d, w, form))
}

func saveProduct(v *visit.Visit, d economyView) error {
	w, errWare := findProduct(v, d)
	form, errForm := v.Form()
	if err := cmp.Or(errWare, errForm); err != nil {
		return err
	}
	wanted, err := readOffer(form)
	var saved shop.Product
	if err == nil {
		saved, err = v.App.Shop.UpdateProduct(v.Context(), v.Actor, d.Slug, w.ID, func(o *shop.Offer) {
			// A stock left as it was shown must not bring back what was sold since.
			if form.Text("stock") == form.Get("stock_seen") {
				wanted.Stock = o.Stock
			}
			*o = wanted
		}, admin.Unchanged(form, writeOffer, wanted))
	}
	if err != nil {
		return v.Retry(form, err, func(form visit.Form) templ.Component { return productPage(d, w, form) })
	}
	return v.Done(d.Path("/products"), named(i18n.M("web.shopadmin.saved"), saved))
}

func retire(v *visit.Visit, d economyView) error {
	product, err := visit.PathID[id.Product](v, "product")
	if err != nil {
		return err
	}
	p, err := v.App.Shop.UpdateProduct(v.Context(), v.Actor, d.Slug, product, func(o *shop.Offer) { o.Listing = shop.Retired })
	return admin.Conclude(v, d.Path("/products"), named(i18n.M("web.shopadmin.retired"), p), err)
}
