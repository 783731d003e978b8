package operator

import (
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/platform/i18n"
)

func confirmLive(v *visit.Visit) error {
	if err := v.App.Site.ConfirmLive(v.Context(), v.Actor); err != nil {
		return err
	}
	return v.Done(v.Here(), i18n.M("site.live.confirmed"))
}
