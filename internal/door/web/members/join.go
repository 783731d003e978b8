package members

import (
	"net/http"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

// ShowDoor stands in for the page of a community that is closed to the visitor.
func ShowDoor(v *visit.Visit) error {
	door, err := v.App.Communities.Knock(v.Context(), v.Actor, v.Community(), "")
	if err != nil {
		return err
	}
	return v.RenderStatus(http.StatusForbidden, doorPage(door, i18n.M("web.door.members_only"), joinPath(door.Slug)))
}

func joinPath(slug string) string { return link.Community(slug) + "/join" }

func showJoinLink(v *visit.Visit) error {
	code := v.Request.PathValue("code")
	door, err := v.App.Communities.Knock(v.Context(), v.Actor, "", code)
	if err != nil {
		return err
	}
	if door.Status == community.Active {
		return v.Redirect(link.Community(door.Slug))
	}
	return v.Render(doorPage(door, i18n.M("web.door.invited"), link.Join(code)))
}

func join(v *visit.Visit) error {
	door, err := v.App.Roster.Join(v.Context(), v.Actor, v.Community(), v.Request.PathValue("code"))
	if err != nil {
		return err
	}
	if door.Status == community.Waiting {
		return v.Done(link.Community(door.Slug), i18n.M("web.door.asked"))
	}
	return v.Done(link.Community(door.Slug), i18n.M("web.door.joined"))
}

func leave(v *visit.Visit) error {
	if err := v.App.Roster.Leave(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.Done(link.Community(v.Community()), i18n.M("web.door.left"))
}
