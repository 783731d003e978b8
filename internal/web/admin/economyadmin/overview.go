package economyadmin

import (
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

func showOverview(v *request.Visit, d economyui.View) error {
	if !d.Launched() {
		return showCurrency(v, d)
	}
	shownProducts, err := listedProducts(d, v)
	if err != nil {
		return err
	}
	return v.Render(overviewPage(d, len(shownProducts)))
}

func askToPause(v *request.Visit, d economyui.View) error {
	if !d.Economy.Enabled {
		return v.Redirect(d.Path(""))
	}
	return v.Render(economyui.Confirmation(d, adminui.Question{
		Ask: i18n.M("web.economyadmin.pause_ask"), Consequence: i18n.M("web.economyadmin.pause_consequence"),
		Yes: i18n.M("web.economyadmin.pause"), Back: d.Path(""),
	}))
}

func pause(v *request.Visit, d economyui.View) error {
	return adminui.Conclude(v, d.Path(""), i18n.M("web.economyadmin.paused_done"),
		configure(d, v, admin.Change{Enabled: new(false)}))
}

func resume(v *request.Visit, d economyui.View) error {
	return adminui.Conclude(v, d.Path(""), i18n.M("web.economyadmin.resumed"), configure(d, v, admin.Change{Enabled: new(true)}))
}
