package members

import (
	"cmp"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Claimed lists the guests whom the viewer has claimed, and who wait for a moderator.
func Claimed(v *request.Visit, c community.Access) (guests []id.Player, err error) {
	if c.Status != community.Active {
		return nil, nil
	}
	claims, err := v.App.Merges.Claims(v.Context(), v.Actor, c.Slug)
	for _, made := range claims {
		if made.Player.ID == v.Actor.Player {
			guests = append(guests, made.Guest.ID)
		}
	}
	return guests, err
}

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
