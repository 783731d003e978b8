// Package keys has the pages for app keys: a community's, and the operator's.
package keys

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/appkey"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Pages is one set of keys, and where its pages are.
type Pages struct {
	// Community is a slug, or empty for the keys to the whole site.
	Community string
	Path      string
	// Frame puts its children in a page.
	Frame templ.Component
}

// Routes lists the routes for a community's keys.
func Routes() []visit.Route {
	return []visit.Route{
		admin.Get("/keys", community.ManageKeys, inCommunity(Pages.Show)),
		admin.Post("/keys", community.ManageKeys, inCommunity(Pages.Create)),
		admin.Get("/keys/{key}/revoke", community.ManageKeys, inCommunity(Pages.AskToRevoke)),
		admin.Post("/keys/{key}/revoke", community.ManageKeys, inCommunity(Pages.Revoke)),
		admin.Post("/keys/{key}/adopt", community.ManageKeys, inCommunity(Pages.Adopt)),
	}
}

func inCommunity(handler func(Pages, *visit.Visit) error) admin.Handler {
	return func(v *visit.Visit, a community.Access) error {
		return handler(Pages{a.Slug, admin.Path(a, "/keys"), admin.Frame(a, v.Say(i18n.M("web.admin.keys")))}, v)
	}
}

// Show lists the keys, above the form for a new one, or shows the one that was just made.
func (r Pages) Show(v *visit.Visit) error {
	if issued, found := visit.Carried[appkey.IssuedKey](v); found {
		return v.Render(issuedPage(r, issued))
	}
	return r.render(v, admin.Filled(url.Values{
		"scopes": {string(actor.Read), string(actor.Results)}, "rate": {strconv.Itoa(appkey.DefaultKeyRate)},
	}))
}

func (r Pages) render(v *visit.Visit, form visit.Form) error {
	all, err := v.App.Keys.List(v.Context(), v.Actor, r.Community)
	if err != nil {
		return err
	}
	return v.RenderForm(form, keysPage(r, form, all))
}

// Create makes a key.
func (r Pages) Create(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	draft, err := r.readDraft(v, form)
	var issued appkey.IssuedKey
	if err == nil {
		issued, err = v.App.Keys.Create(v.Once(form), v.Actor, draft)
	}
	if err == nil {
		return visit.RedirectWith(v, r.Path, issued)
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return r.render(v, form)
}

// rates are the least and the most that the actor can grant.
func rates(by actor.Actor) (least, most int) {
	if by.RunsSite() {
		return 0, appkey.MaxKeyRate
	}
	return 1, appkey.MaxCommunityRate
}

func (r Pages) readDraft(v *visit.Visit, form visit.Form) (appkey.KeyDraft, error) {
	least, most := rates(v.Actor)
	rate, err := form.Int("rate", appkey.DefaultKeyRate, least, most)
	draft := appkey.KeyDraft{Name: form.Get("name"), Community: r.Community, Rate: &rate}
	for _, scope := range form.Values["scopes"] {
		draft.Scopes = append(draft.Scopes, actor.Scope(scope))
	}
	if len(draft.Scopes) == 0 {
		// To a Draft none means all, which is not what an empty set of boxes says.
		return draft, fault.Invalid("scope_needed").At("scopes")
	}
	return draft, err
}

// AskToRevoke asks about the key at {key} in the route's pattern.
func (r Pages) AskToRevoke(v *visit.Visit) error {
	key, errKey := visit.PathID[id.Key](v, "key")
	all, err := v.App.Keys.List(v.Context(), v.Actor, r.Community)
	if err := cmp.Or(errKey, err); err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(k appkey.Key) bool { return k.ID == key })
	if i < 0 {
		return v.Done(r.Path, fault.NotFound("key_unknown").Message)
	}
	return v.Render(revocationPage(r, all[i]))
}

// Revoke ends the key at {key} in the route's pattern.
func (r Pages) Revoke(v *visit.Visit) error {
	key, err := visit.PathID[id.Key](v, "key")
	if err != nil {
		return err
	}
	return admin.Conclude(v, r.Path, i18n.M("web.keys.revoked"), v.App.Keys.Revoke(v.Context(), v.Actor, r.Community, key))
}

// Adopt has the visitor answer for the key at {key} in the route's pattern.
func (r Pages) Adopt(v *visit.Visit) error {
	key, err := visit.PathID[id.Key](v, "key")
	if err != nil {
		return err
	}
	return admin.Conclude(v, r.Path, i18n.M("web.grant.adopted"), v.App.Keys.Adopt(v.Context(), v.Actor, r.Community, key))
}
