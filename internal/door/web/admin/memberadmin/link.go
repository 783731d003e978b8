package memberadmin

import (
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

func showLink(v *visit.Visit, a community.Access) error {
	present, err := v.App.Communities.JoinLink(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(linkPage(a, present))
}

func askToReplaceLink(v *visit.Visit, a community.Access) error {
	return askAboutLink(v, a, i18n.M("web.memberadmin.link_replace_ask"), i18n.M("web.memberadmin.link_replace"))
}

func askToEndLink(v *visit.Visit, a community.Access) error {
	return askAboutLink(v, a, i18n.M("web.memberadmin.link_off_ask"), i18n.M("web.memberadmin.link_off"))
}

func askAboutLink(v *visit.Visit, a community.Access, ask, yes i18n.Message) error {
	return v.Render(question(a, i18n.M("web.admin.join"), admin.Question{
		Ask: ask, Consequence: i18n.M("web.memberadmin.link_consequence"), Yes: yes, Back: admin.Path(a, "/join"),
	}))
}

func replaceLink(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	present, err := v.App.Communities.JoinLink(v.Context(), v.Actor, a.Slug)
	// Someone who saw no link has not agreed to end the one made since.
	if err == nil && (present.Code == "" || !form.Checked("first")) {
		_, err = v.App.Communities.ReplaceJoinLink(v.Once(form), v.Actor, a.Slug, true)
	}
	return admin.Conclude(v, admin.Path(a, "/join"), i18n.M("web.memberadmin.link_made"), err)
}

func endLink(v *visit.Visit, a community.Access) error {
	_, err := v.App.Communities.ReplaceJoinLink(v.Context(), v.Actor, a.Slug, false)
	return admin.Conclude(v, admin.Path(a, "/join"), i18n.M("web.memberadmin.link_ended"), err)
}

func adoptLink(v *visit.Visit, a community.Access) error {
	err := v.App.Communities.AdoptJoinLink(v.Context(), v.Actor, a.Slug)
	return admin.Conclude(v, admin.Path(a, "/join"), i18n.M("web.grant.adopted"), err)
}
