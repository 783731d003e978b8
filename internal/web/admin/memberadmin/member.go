package memberadmin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// A subject is the member whom a page is about, in their community.
type subject struct {
	community.Member
	In community.Access
}

func (s subject) path(action string) string {
	return adminui.Path(s.In, "/members/"+adminui.Number(s.ID)+action)
}

func onMember(handler func(*request.Visit, subject) error) adminui.Handler {
	return func(v *request.Visit, a community.Access) error {
		who, err := request.PathID[id.Player](v, "player")
		if err != nil {
			return err
		}
		m, err := v.App.Communities.Member(v.Context(), v.Actor, a.Slug, community.Who{ID: who})
		if err != nil {
			return err
		}
		if m.ID != who {
			// What was meant for a guest must not befall whom they have become.
			return apperr.Conflict("guest_merged").With("Name", m.Name)
		}
		return handler(v, subject{m, a})
	}
}

// conclude leads those who acted on themselves to a page that they surely may still see.
func (s subject) conclude(v *request.Visit, done i18n.Message, err error) error {
	if err == nil && s.ID == v.Actor.Player {
		return v.Done("/dashboard", named(done, s.Person))
	}
	return adminui.Conclude(v, s.path(""), named(done, s.Person), err)
}

func showMember(v *request.Visit, s subject) error { return v.Render(memberPage(s)) }

func answer(v *request.Visit, s subject) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	admit, done := form.Get("answer") == "yes", i18n.M("web.memberadmin.declined")
	if admit {
		done = i18n.M("web.memberadmin.added")
	}
	_, err = v.App.Memberships.Answer(v.Context(), v.Actor, s.In.Slug, s.ID, admit)
	return adminui.Conclude(v, adminui.Path(s.In, "/members?status=waiting"), named(done, s.Person), err)
}

func setRole(v *request.Visit, s subject) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	m, err := v.App.Communities.SetRole(v.Context(), v.Actor, s.In.Slug, s.ID, community.Role(form.Get("role")))
	return s.conclude(v, i18n.M("web.memberadmin.role_set").Nest("Role", m.Role.Name()), err)
}

func askToRemove(v *request.Visit, s subject) error {
	return v.Render(question(s.In, i18n.M("web.admin.members"), adminui.Question{
		Ask: named(i18n.M("web.memberadmin.remove_ask"), s.Person), Consequence: i18n.M("web.memberadmin.remove_consequence"),
		Yes: i18n.M("web.memberadmin.remove"), Back: s.path(""),
	}))
}

func remove(v *request.Visit, s subject) error {
	_, err := v.App.Memberships.Remove(v.Context(), v.Actor, s.In.Slug, s.ID)
	return s.conclude(v, i18n.M("web.memberadmin.removed"), err)
}
