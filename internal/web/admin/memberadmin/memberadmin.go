// Package memberadmin is the admin areas for people: members, the join link and guests.
package memberadmin

import (
	"cmp"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get("/members", community.Admit, showMembers),
		adminui.Post("/members", community.Admit, add),
		adminui.Post("/members/{player}/answer", community.Admit, onMember(answer)),
		adminui.Get("/members/{player}", community.ManageMembers, onMember(showMember)),
		adminui.Post("/members/{player}/role", community.ManageMembers, onMember(setRole)),
		adminui.Get("/members/{player}/remove", community.ManageMembers, onMember(askToRemove)),
		adminui.Post("/members/{player}/remove", community.ManageMembers, onMember(remove)),
		adminui.Get("/members/{player}/ban", community.ManageMembers, onMember(askToBan)),
		adminui.Post("/members/{player}/ban", community.ManageMembers, onMember(ban)),
		adminui.Post("/members/{player}/unban", community.ManageMembers, onMember(unban)),

		adminui.Get("/members/{player}/nickname", community.Admit, onMember(askToRename)),
		adminui.Post("/members/{player}/nickname", community.Admit, onMember(rename)),
		adminui.Get("/members/{player}/external-id", community.Admit, onMember(showExternalID)),
		adminui.Post("/members/{player}/external-id", community.Admit, onMember(linkExternalID)),
		adminui.Get("/join", community.Admit, showLink),
		adminui.Get("/join/new", community.Admit, askToReplaceLink),
		adminui.Post("/join/new", community.Admit, replaceLink),
		adminui.Get("/join/off", community.Admit, askToEndLink),
		adminui.Post("/join/adopt", community.Admit, adoptLink),
		adminui.Post("/join/off", community.Admit, endLink),

		adminui.Get("/guests", community.Admit, showGuests),
		adminui.Post("/guests", community.Admit, mergeGuests),
		adminui.Get("/guests/{guest}/claims/{player}", community.Admit, askToGrantClaim),
		adminui.Post("/guests/{guest}/claims/{player}", community.Admit, answerClaim),
	}
}

func named(m i18n.Message, person community.Person) i18n.Message {
	return m.With("Name", ui.Isolate(person.Name))
}

type listing struct {
	community.MemberFilter
	pagination.Of[community.Member]
	deviceOnly []id.Player
}

func showMembers(v *request.Visit, a community.Access) error {
	return renderMembers(v, a, request.Form{})
}

func renderMembers(v *request.Visit, a community.Access, form request.Form) (err error) {
	query := v.Query()
	var list listing
	list.Status, list.Search = cmp.Or(community.Status(query.Get("status")), community.Active), query.Text("search")
	if list.Page, err = query.Page(adminui.PerPage); err != nil {
		return err
	}
	if list.Of, err = v.App.Communities.Members(v.Context(), v.Actor, a.Slug, list.MemberFilter); err != nil {
		return err
	}
	players := make([]id.Player, len(list.Items))
	for i, m := range list.Items {
		players[i] = m.ID
	}
	if list.deviceOnly, err = v.App.Accounts.DeviceOnly(v.Context(), v.Actor, a.Slug, players...); err != nil {
		return err
	}
	return v.RenderForm(form, membersPage(a, form, list))
}

func add(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		m, err := addNamed(v, a, form)
		if err != nil {
			return apperr.At("name", err)
		}
		return v.Done(adminui.Path(a, "/members"), named(i18n.M("web.memberadmin.added"), m.Person))
	}, func(form request.Form) error {
		return renderMembers(v, a, form)
	})
}

func addNamed(v *request.Visit, a community.Access, form request.Form) (m community.Member, err error) {
	name, err := text.Line("name", form.Get("name"), community.MaxMemberName)
	if err != nil {
		return m, err
	}
	who := community.Who{Nickname: name}
	if form.Get("as") == "guest" {
		// The form has said already that a new name is a guest's.
		if who, err = memberui.Named(v, a, form, "name"); err != nil && !errors.Is(err, memberui.ErrNewName) {
			return m, err
		}
	}
	if m, err = v.App.Communities.Add(v.Once(), v.Actor, a.Slug, who); err != nil {
		return m, err
	}
	if m.Status != community.Active {
		// A name alone does not bring back someone who left.
		return m, apperr.Conflict("member_status").With("Name", m.Name).Nest("Status", m.Status.Name())
	}
	return m, nil
}
