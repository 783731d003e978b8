// Package memberadmin is the admin areas for people: members, the join link and guests.
package memberadmin

import (
	"cmp"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/members"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/platform/text"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		admin.Get("/members", community.Admit, showMembers),
		admin.Post("/members", community.Admit, add),
		admin.Post("/members/{player}/answer", community.Admit, onMember(answer)),
		admin.Get("/members/{player}", community.Discipline, onMember(showMember)),
		admin.Post("/members/{player}/role", community.Discipline, onMember(setRole)),
		admin.Get("/members/{player}/remove", community.Discipline, onMember(askToRemove)),
		admin.Post("/members/{player}/remove", community.Discipline, onMember(remove)),
		admin.Get("/members/{player}/ban", community.Discipline, onMember(askToBan)),
		admin.Post("/members/{player}/ban", community.Discipline, onMember(ban)),
		admin.Post("/members/{player}/unban", community.Discipline, onMember(unban)),

		admin.Get("/join", community.Admit, showLink),
		admin.Get("/join/new", community.Admit, askToReplaceLink),
		admin.Post("/join/new", community.Admit, replaceLink),
		admin.Get("/join/off", community.Admit, askToEndLink),
		admin.Post("/join/adopt", community.Admit, adoptLink),
		admin.Post("/join/off", community.Admit, endLink),

		admin.Get("/guests", community.Admit, showGuests),
		admin.Post("/guests", community.Admit, mergeGuests),
		admin.Get("/guests/{guest}/claims/{player}", community.Admit, askToGrantClaim),
		admin.Post("/guests/{guest}/claims/{player}", community.Admit, answerClaim),
	}
}

func named(m i18n.Message, person community.Person) i18n.Message {
	return m.With("Name", ui.Isolate(person.Name))
}

type listing struct {
	community.MemberFilter
	page.Of[community.Member]
}

func showMembers(v *visit.Visit, a community.Access) error { return renderMembers(v, a, visit.Form{}) }

func renderMembers(v *visit.Visit, a community.Access, form visit.Form) (err error) {
	query := v.Query()
	var list listing
	list.Status, list.Search = cmp.Or(community.Status(query.Get("status")), community.Active), query.Text("search")
	if list.Page, err = query.Page(admin.PerPage); err != nil {
		return err
	}
	if list.Of, err = v.App.Communities.Members(v.Context(), v.Actor, a.Slug, list.MemberFilter); err != nil {
		return err
	}
	return v.RenderForm(form, membersPage(a, form, list))
}

func add(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	name, err := text.Line("name", form.Get("name"), community.MaxMemberName)
	who := community.Who{Nickname: name}
	if err == nil && form.Get("as") == "guest" {
		who, err = members.Named(v, a, form, "name")
	}
	var m community.Member
	if err == nil {
		m, err = v.App.Communities.Add(v.Once(form), v.Actor, a.Slug, who)
	}
	if err == nil && m.Status != community.Active {
		// A name alone does not bring back someone who left.
		err = fault.Conflict("member_status").With("Name", m.Name).Nest("Status", m.Status.Name())
	}
	if err == nil {
		return v.Done(admin.Path(a, "/members"), named(i18n.M("web.memberadmin.added"), m.Person))
	}
	if err := form.Refuse(fault.At("name", err)); err != nil {
		return err
	}
	return renderMembers(v, a, form)
}
