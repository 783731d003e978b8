// Package webhooks has the pages for a community's webhooks and their logs.
package webhooks

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

const root = "/webhooks"

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get(root, community.ManageKeys, show),
		adminui.Post(root, community.ManageKeys, create),
		adminui.Get(root+"/{webhook}", community.ManageKeys, showing(logPage)),
		adminui.Post(root+"/{webhook}/ping", community.ManageKeys, ping),
		adminui.Post(root+"/{webhook}/adopt", community.ManageKeys, adopt),
		adminui.Get(root+"/{webhook}/remove", community.ManageKeys, showing(removalPage)),
		adminui.Post(root+"/{webhook}/remove", community.ManageKeys, remove),
	}
}

func path(a community.Access, which id.Webhook) string {
	return adminui.Path(a, root+"/"+adminui.Number(which))
}

func show(v *request.Visit, a community.Access) error {
	if added, found := request.Carried[webhook.Webhook](v); found {
		return v.Render(secretPage(a, added))
	}
	form := adminui.Filled(url.Values{})
	for _, event := range webhook.Events() {
		form.Add("events", string(event))
	}
	return render(v, a, form)
}

func render(v *request.Visit, a community.Access, form request.Form) error {
	all, err := v.App.Webhooks.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.RenderForm(form, listPage(a, form, all))
}

func create(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		var events []webhook.Event
		for _, event := range form.Values["events"] {
			events = append(events, webhook.Event(event))
		}
		if len(events) == 0 {
			// To the operation none means all, which is not what an empty set of boxes says.
			return apperr.Invalid("event_needed").At("events")
		}
		w, err := v.App.Webhooks.Create(v.Once(), v.Actor, a.Slug, form.Get("url"), events)
		if err != nil {
			return err
		}
		return request.RedirectWith(v, adminui.Path(a, root), webhook.Webhook{ID: w.ID, Secret: w.Secret})
	}, func(form request.Form) error {
		return render(v, a, form)
	})
}

// showing answers with a page about the webhook in the address.
func showing(about func(community.Access, webhook.Log, pagination.Request) templ.Component) adminui.Handler {
	return func(v *request.Visit, a community.Access) error {
		which, err := request.PathID[id.Webhook](v, "webhook")
		if err != nil {
			return err
		}
		request, err := v.Query().Page(deliveriesPerPage)
		if err != nil {
			return err
		}
		log, err := v.App.Webhooks.Log(v.Context(), v.Actor, a.Slug, which, request)
		if err != nil {
			return err
		}
		return v.Render(about(a, log, request))
	}
}

const deliveriesPerPage = 20

func ping(v *request.Visit, a community.Access) error {
	which, err := request.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, path(a, which), i18n.M("web.webhooks.pinged"),
		v.App.Webhooks.Ping(v.Context(), v.Actor, a.Slug, which))
}

func adopt(v *request.Visit, a community.Access) error {
	which, err := request.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, adminui.Path(a, root), i18n.M("web.grant.adopted"),
		v.App.Webhooks.Adopt(v.Context(), v.Actor, a.Slug, which))
}

func remove(v *request.Visit, a community.Access) error {
	which, err := request.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, adminui.Path(a, root), i18n.M("web.webhooks.removed"),
		v.App.Webhooks.Delete(v.Context(), v.Actor, a.Slug, which))
}
