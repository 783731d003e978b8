package members

import (
	"net/http"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
)

// ShowJoinPage stands in for the page of a community that is closed to the visitor.
func ShowJoinPage(v *visit.Visit) error {
	info, err := v.App.Communities.JoinInfo(v.Context(), v.Actor, v.Community(), "")
	if err != nil {
		return err
	}
	return v.RenderStatus(http.StatusForbidden, joinPage(info, i18n.M("web.door.members_only"), ""))
}

func showJoinLink(v *visit.Visit) error {
	code := v.LinkSecret(community.JoinPath, visit.Form{})
	if code == "" {
		return v.Redirect(secret.LinkPage)
	}
	info, err := v.App.Communities.JoinInfo(v.Context(), v.Actor, "", code)
	if err != nil {
		return err
	}
	if info.Status == community.Active {
		return v.Redirect(link.Community(info.Slug))
	}
	return v.Render(joinPage(info, i18n.M("web.door.invited"), code))
}

func join(v *visit.Visit) error { return joinWith(v, "") }

func joinByLink(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	return joinWith(v, v.LinkSecret(community.JoinPath, form))
}

func joinWith(v *visit.Visit, code string) error {
	info, err := v.App.Roster.Join(v.Context(), v.Actor, v.Community(), code)
	if err != nil {
		return err
	}
	if info.Status == community.Waiting {
		return v.Done(link.Community(info.Slug), i18n.M("web.door.asked"))
	}
	return v.Done(link.Community(info.Slug), i18n.M("web.door.joined"))
}

func leave(v *visit.Visit) error {
	if err := v.App.Roster.Leave(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.Done(link.Community(v.Community()), i18n.M("web.door.left"))
}
