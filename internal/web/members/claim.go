package members

import (
	"cmp"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func claim(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	guest, err := request.FormID[id.Player](form, "guest")
	if err != nil {
		return err
	}
	if err := v.App.Merges.Claim(v.Context(), v.Actor, v.Community(), guest); err != nil {
		return err
	}
	return v.Done(cmp.Or(form.Get("back"), urls.Members(v.Community())), i18n.M("web.claim.done"))
}
