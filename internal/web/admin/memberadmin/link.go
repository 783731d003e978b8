package memberadmin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showLink(v *request.Visit, a community.Access) error {
	present, err := v.App.Communities.JoinLink(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(linkPage(a, present))
}

func askToReplaceLink(v *request.Visit, a community.Access) error {
	return askAboutLink(v, a, i18n.M("web.memberadmin.link_replace_ask"), i18n.M("web.memberadmin.link_replace"))
}

func askToEndLink(v *request.Visit, a community.Access) error {
	return askAboutLink(v, a, i18n.M("web.memberadmin.link_off_ask"), i18n.M("web.memberadmin.link_off"))
}

func askAboutLink(v *request.Visit, a community.Access, ask, yes i18n.Message) error {
	return v.Render(question(a, i18n.M("web.admin.join"), adminui.Question{
		Ask: ask, Consequence: i18n.M("web.memberadmin.link_consequence"), Yes: yes, Back: adminui.Path(a, "/join"),
	}))
}

func replaceLink(v *request.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	present, err := v.App.Communities.JoinLink(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	// Someone who saw no link has not agreed to end the one made since.
	if present.Code == "" || !form.Checked("first") {
		_, err = v.App.Communities.ReplaceJoinLink(v.Once(), v.Actor, a.Slug, true)
	}
	return adminui.Conclude(v, adminui.Path(a, "/join"), i18n.M("web.memberadmin.link_made"), err)
}

func endLink(v *request.Visit, a community.Access) error {
	_, err := v.App.Communities.ReplaceJoinLink(v.Context(), v.Actor, a.Slug, false)
	return adminui.Conclude(v, adminui.Path(a, "/join"), i18n.M("web.memberadmin.link_ended"), err)
}

func adoptLink(v *request.Visit, a community.Access) error {
	err := v.App.Communities.AdoptJoinLink(v.Context(), v.Actor, a.Slug)
	return adminui.Conclude(v, adminui.Path(a, "/join"), i18n.M("web.grant.adopted"), err)
}
