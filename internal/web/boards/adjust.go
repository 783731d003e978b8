package boards

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// readWallet is for an admin who can adjust it.
func (view *playerView) readWallet(v *request.Visit) error {
	if !view.Access.May(community.ManageEconomy) || view.Player.Regular {
		return nil
	}
	e, err := v.App.Economy.Get(v.Context(), v.Actor, v.Community())
	if err != nil || e.LaunchedAt.IsZero() {
		return err
	}
	wallet, err := v.App.Economy.Wallet(v.Context(), v.Actor, v.Community(), community.Who{ID: view.Player.ID})
	view.Wallet = &wallet
	return err
}

func adjust(v *request.Visit) error {
	player, err := request.PathID[id.Player](v, "player")
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		amount, err := form.Int("amount", 0, 1, int(money.Max))
		if err != nil {
			return err
		}
		if form.Checked("take") {
			amount = -amount
		}
		who := community.Who{ID: player}
		_, err = v.App.EconomyAdmin.Adjust(v.Once(), v.Actor, v.Community(), who, money.Amount(amount), form.Get("reason"))
		if apperr.Code(err) == "balance_too_low" {
			return apperr.At("amount", err)
		}
		if err != nil {
			return err
		}
		return v.Done(urls.Player(v.Board(), player), i18n.M("web.adjust.adjusted"))
	}, func(form request.Form) error {
		return renderPlayer(v, form)
	})
}
