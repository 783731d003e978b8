package storefront

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func wear(v *request.Visit) error {
	number, err := request.PathID[id.Item](v, "item")
	if err != nil {
		return err
	}
	form, err := v.Form()
	if err != nil {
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
	return v.Done(urls.Shop(v.Community()), done.With("Name", ui.Isolate(item.Product.Name)))
}
