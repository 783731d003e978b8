package economyadmin

import (
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// item finds the one in the address among those that the holder has now.
func (h holder) item(v *request.Visit) (shop.Item, error) {
	item, err := request.PathID[id.Item](v, "item")
	if err != nil {
		return shop.Item{}, err
	}
	items, err := v.App.Shop.Items(v.Context(), v.Actor, h.Slug, h.who())
	if err != nil {
		return shop.Item{}, err
	}
	at := slices.IndexFunc(items, func(i shop.Item) bool { return i.ID == item && i.Status == shop.Owned })
	if at < 0 {
		return shop.Item{}, apperr.NotFound("item_unknown")
	}
	return items[at], nil
}

func askToRevoke(v *request.Visit, h holder) error {
	item, err := h.item(v)
	if err != nil {
		return err
	}
	q := adminui.Question{
		Ask:         h.named(i18n.M("web.economyadmin.revoke_ask")).With("Product", ui.Isolate(item.Product.Name)),
		Consequence: i18n.M("web.economyadmin.revoke_consequence"), Yes: i18n.M("web.economyadmin.revoke"), Back: h.path(""),
	}
	if v.Query().Checked("refund") {
		q.Consequence = i18n.M("web.economyadmin.refund_consequence").
			Int("Amount", int(item.Paid)).With("Currency", ui.Isolate(h.Economy.Currency))
		q.Yes = i18n.M("web.economyadmin.refund")
	}
	return v.Render(economyui.Confirmation(h.View, q))
}

func revoke(v *request.Visit, h holder) error {
	refund, done := v.Query().Checked("refund"), i18n.M("web.economyadmin.revoked")
	if refund {
		done = i18n.M("web.economyadmin.refunded")
	}
	item, err := h.item(v)
	if err != nil {
		return adminui.Conclude(v, h.path(""), done, err)
	}
	_, err = v.App.Shop.Revoke(v.Context(), v.Actor, h.Slug, item.ID, refund)
	return adminui.Conclude(v, h.path(""), done, err)
}
