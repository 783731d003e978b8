package members

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showJoinLink(v *request.Visit) error {
	code := v.LinkSecret(community.JoinPath, request.Form{})
	if code == "" {
		return v.Redirect(secret.LinkPage)
	}
	info, err := v.App.Communities.JoinInfo(v.Context(), v.Actor, "", code)
	if err != nil {
		return err
	}
	if info.Status == community.Active {
		return v.Redirect(urls.Community(info.Slug))
	}
	return v.Render(memberui.JoinPage(info, i18n.M("web.join.invited"), code))
}

func join(v *request.Visit) error { return joinWith(v, "") }

func joinByLink(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	return joinWith(v, v.LinkSecret(community.JoinPath, form))
}

func joinWith(v *request.Visit, code string) error {
	info, err := v.App.Memberships.Join(v.Context(), v.Actor, v.Community(), code)
	if err != nil {
		return err
	}
	if info.Status == community.Waiting {
		return v.Done(urls.Community(info.Slug), i18n.M("web.join.asked"))
	}
	return v.Done(urls.Community(info.Slug), i18n.M("web.join.joined"))
}

func leave(v *request.Visit) error {
	if err := v.App.Memberships.Leave(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.Done(urls.Community(v.Community()), i18n.M("web.join.left"))
}
