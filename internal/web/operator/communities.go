package operator

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

func showRequests(v *request.Visit) error {
	requests, err := v.App.Communities.Requests(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Render(requestsPage(requests))
}

func answerRequest(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	request, err := request.PathID[int64](v, "request")
	if err != nil {
		return err
	}
	grant, done := form.Get("answer") == "yes", i18n.M("web.operator.declined")
	if grant {
		done = i18n.M("web.operator.granted")
	}
	return adminui.Conclude(v, requestsPath, done, v.App.Communities.Answer(v.Context(), v.Actor, request, grant))
}

func showCommunities(v *request.Visit) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	list, err := v.App.Communities.List(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	return v.Render(communitiesPage(request, list))
}

func askToSuspendCommunity(v *request.Visit) error {
	a, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
	if err != nil {
		return err
	}
	return v.Render(question(i18n.M("web.nav.communities"), adminui.Question{
		Ask:         i18n.M("web.operator.suspend_ask").With("Name", ui.Isolate(a.Name)),
		Consequence: i18n.M("web.operator.suspend_community"),
		Yes:         i18n.M("web.operator.suspend"), Back: adminui.BackToList(v, communitiesPath),
	}))
}

func suspendCommunity(v *request.Visit) error {
	return setSwitches(v, new(true), nil, i18n.M("web.operator.suspended"))
}

func restoreCommunity(v *request.Visit) error {
	return setSwitches(v, new(false), nil, i18n.M("web.operator.restored"))
}

func switchXP(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if form.Checked("xp") {
		return setSwitches(v, nil, new(true), i18n.M("web.operator.xp_started"))
	}
	return setSwitches(v, nil, new(false), i18n.M("web.operator.xp_stopped"))
}

func setSwitches(v *request.Visit, suspended, grantsXP *bool, done i18n.Message) error {
	c, err := v.App.Communities.SetOperatorSwitches(v.Context(), v.Actor, v.Community(), suspended, grantsXP)
	return adminui.Conclude(v, adminui.BackToList(v, communitiesPath), done.With("Name", ui.Isolate(c.Name)), err)
}
