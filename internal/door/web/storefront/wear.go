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

func wear(v *visit.Visit) error {
	number, pathErr := visit.PathID[id.Item](v, "item")
	form, err := v.Form()
	if err := cmp.Or(pathErr, err); err != nil {
		return err
	}
	item, err := v.App.Shop.Wear(v.Context(), v.Actor, v.Community(), community.Who{}, number, form.Checked("worn"))
	if err != nil {
		return backToShop(v, err)
	}
	done := i18n.M("web.shop.taken_off")
	if item.Worn {
		done = i18n.M("web.shop.put_on")
	}
	return v.Done(link.Shop(v.Community()), done.With("Name", ui.Isolate(item.Product.Name)))
}
