package operator

import (
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

func confirmLive(v *request.Visit) error {
	if err := v.App.Site.ConfirmLive(v.Context(), v.Actor); err != nil {
		return err
	}
	return v.Done(v.Here(), i18n.M("site.live.confirmed"))
}
