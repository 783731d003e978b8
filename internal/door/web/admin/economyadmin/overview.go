package economyadmin

import (
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/platform/i18n"
)

func showOverview(v *visit.Visit, d View) error {
	if !d.Launched() {
		return showCurrency(v, d)
	}
	shownProducts, err := d.listed(v)
	if err != nil {
		return err
	}
	return v.Render(overviewPage(d, len(shownProducts)))
}

func askToPause(v *visit.Visit, d View) error {
	if !d.Economy.Enabled {
		return v.Redirect(d.Path(""))
	}
	return v.Render(Confirmation(d, admin.Question{
		Ask: i18n.M("web.economyadmin.pause_ask"), Consequence: i18n.M("web.economyadmin.pause_consequence"),
		Yes: i18n.M("web.economyadmin.pause"), Back: d.Path(""),
	}))
}

func pause(v *visit.Visit, d View) error {
	return admin.Conclude(v, d.Path(""), i18n.M("web.economyadmin.paused_done"), d.configure(v, treasury.Change{Enabled: new(false)}))
}

func resume(v *visit.Visit, d View) error {
	return admin.Conclude(v, d.Path(""), i18n.M("web.economyadmin.resumed"), d.configure(v, treasury.Change{Enabled: new(true)}))
}
