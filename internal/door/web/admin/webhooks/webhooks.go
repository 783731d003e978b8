// Package webhooks has the pages for a community's webhooks and their logs.
package webhooks

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/webhook"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

const root = "/webhooks"

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		admin.Get(root, community.ManageKeys, show),
		admin.Post(root, community.ManageKeys, create),
		admin.Get(root+"/{webhook}", community.ManageKeys, showing(logPage)),
		admin.Post(root+"/{webhook}/ping", community.ManageKeys, ping),
		admin.Post(root+"/{webhook}/adopt", community.ManageKeys, adopt),
		admin.Get(root+"/{webhook}/remove", community.ManageKeys, showing(removalPage)),
		admin.Post(root+"/{webhook}/remove", community.ManageKeys, remove),
	}
}

func path(a community.Access, which id.Webhook) string {
	return admin.Path(a, root+"/"+admin.Number(which))
}

func show(v *visit.Visit, a community.Access) error {
	if added, found := visit.Carried[webhook.Webhook](v); found {
		return v.Render(secretPage(a, added))
	}
	form := admin.Filled(url.Values{})
	for _, event := range webhook.Events() {
		form.Add("events", string(event))
	}
	return render(v, a, form)
}

func render(v *visit.Visit, a community.Access, form visit.Form) error {
	all, err := v.App.Webhooks.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.RenderForm(form, listPage(a, form, all))
}

func create(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	var events []webhook.Event
	for _, event := range form.Values["events"] {
		events = append(events, webhook.Event(event))
	}
	var w webhook.Webhook
	if len(events) == 0 {
		// To the operation none means all, which is not what an empty set of boxes says.
		err = fault.Invalid("event_needed").At("events")
	} else if w, err = v.App.Webhooks.Create(v.Once(form), v.Actor, a.Slug, form.Get("url"), events); err == nil {
		return visit.RedirectWith(v, admin.Path(a, root), webhook.Webhook{ID: w.ID, Secret: w.Secret})
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return render(v, a, form)
}

// showing answers with a page about the webhook in the address.
func showing(about func(community.Access, webhook.Log, page.Request) templ.Component) admin.Handler {
	return func(v *visit.Visit, a community.Access) error {
		which, errID := visit.PathID[id.Webhook](v, "webhook")
		request, err := v.Query().Page(deliveriesPerPage)
		if err := cmp.Or(errID, err); err != nil {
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

func ping(v *visit.Visit, a community.Access) error {
	which, err := visit.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return admin.Conclude(v, path(a, which), i18n.M("web.webhooks.pinged"), v.App.Webhooks.Ping(v.Context(), v.Actor, a.Slug, which))
}

func adopt(v *visit.Visit, a community.Access) error {
	which, err := visit.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return admin.Conclude(v, admin.Path(a, root), i18n.M("web.grant.adopted"), v.App.Webhooks.Adopt(v.Context(), v.Actor, a.Slug, which))
}

func remove(v *visit.Visit, a community.Access) error {
	which, err := visit.PathID[id.Webhook](v, "webhook")
	if err != nil {
		return err
	}
	return admin.Conclude(v, admin.Path(a, root), i18n.M("web.webhooks.removed"), v.App.Webhooks.Delete(v.Context(), v.Actor, a.Slug, which))
}
