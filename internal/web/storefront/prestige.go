package storefront

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showPrestige(v *request.Visit) error { return renderPrestige(v, request.Form{}) }

func renderPrestige(v *request.Visit, form request.Form) error {
	switch w, err := readStoreView(v); {
	case err != nil:
		return err
	case w.isOpen() && w.Economy.PrestigeMinimum > 0:
		return v.RenderForm(form, prestigePage(w, form))
	case form.Refusal != nil:
		return backToShop(v, form.Refusal)
	default:
		return v.Redirect(w.path())
	}
}

func prestige(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		seen, err := form.Int("balance", 0, 1, int(ledger.MaxBalance))
		if err != nil {
			return err
		}
		if seen == 0 {
			return request.ErrUnreadable
		}
		wallet, err := v.App.Shop.Prestige(v.Once(), v.Actor, v.Community(), community.Who{}, money.Amount(seen))
		if err != nil {
			return err
		}
		return v.Done(urls.Shop(v.Community()), i18n.M("web.shop.prestiged").Int("Level", wallet.Player.Prestige))
	}, func(form request.Form) error {
		return renderPrestige(v, form)
	})
}
