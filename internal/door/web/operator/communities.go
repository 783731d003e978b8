package operator

import (
	"cmp"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

func showRequests(v *visit.Visit) error {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Render(requestsPage(requests))
}

func answerRequest(v *visit.Visit) error {
	form, errForm := v.Form()
	request, err := visit.PathID[int64](v, "request")
	if err := cmp.Or(errForm, err); err != nil {
		return err
	}
	grant, done := form.Get("answer") == "yes", i18n.M("web.operator.declined")
	if grant {
		done = i18n.M("web.operator.granted")
	}
	return admin.Conclude(v, requestsPath, done, v.App.Communities.Answer(v.Context(), v.Actor, request, grant))
}

func showCommunities(v *visit.Visit) error {
	request, err := v.Query().Page(admin.PerPage)
	if err != nil {
		return err
	}
	list, err := v.App.Communities.List(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	return v.Render(communitiesPage(request, list))
}

func askToSuspendCommunity(v *visit.Visit) error {
	a, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
	if err != nil {
		return err
	}
	return v.Render(question(i18n.M("web.nav.communities"), admin.Question{
		Ask: i18n.M("web.operator.suspend_ask").With("Name", ui.Isolate(a.Name)), Consequence: i18n.M("web.operator.suspend_community"),
		Yes: i18n.M("web.operator.suspend"), Back: admin.Relisted(v, communitiesPath),
	}))
}

func suspendCommunity(v *visit.Visit) error {
	return oversee(v, new(true), nil, i18n.M("web.operator.suspended"))
}

func restoreCommunity(v *visit.Visit) error {
	return oversee(v, new(false), nil, i18n.M("web.operator.restored"))
}

func switchXP(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if form.Checked("xp") {
		return oversee(v, nil, new(true), i18n.M("web.operator.xp_started"))
	}
	return oversee(v, nil, new(false), i18n.M("web.operator.xp_stopped"))
}

func oversee(v *visit.Visit, suspended, grantsXP *bool, done i18n.Message) error {
	c, err := v.App.Communities.Oversee(v.Context(), v.Actor, v.Community(), suspended, grantsXP)
	return admin.Conclude(v, admin.Relisted(v, communitiesPath), done.With("Name", ui.Isolate(c.Name)), err)
}
