// Package memberui has the forms that several areas show to join a community, name a member and claim a guest.
package memberui

import (
	"net/http"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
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

// ShowJoinPage stands in for the page of a community that is closed to the visitor.
func ShowJoinPage(v *request.Visit) error {
	info, err := v.App.Communities.JoinInfo(v.Context(), v.Actor, v.Community(), "")
	if err != nil {
		return err
	}
	return v.RenderStatus(http.StatusForbidden, JoinPage(info, i18n.M("web.join.members_only"), ""))
}
