// Package keyui has the pages for app keys, which a community's admins and the operator both use.
package keyui

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// A Pages is one set of keys, and where its pages are.
type Pages struct {
	// Community is a slug, or empty for the keys to the whole site.
	Community string
	Path      string
	// Frame puts its children in a page.
	Frame templ.Component
}

// Show lists the keys, above the form for a new one, or shows the one that was just made.
func (r Pages) Show(v *request.Visit) error {
	if issued, found := request.Carried[auth.IssuedKey](v); found {
		return v.Render(issuedPage(r, issued))
	}
	return r.render(v, adminui.Filled(url.Values{
		"scopes": {string(actor.Read), string(actor.Results)}, "rate": {strconv.Itoa(auth.DefaultKeyRate)},
	}))
}

func (r Pages) render(v *request.Visit, form request.Form) error {
	all, err := v.App.Keys.List(v.Context(), v.Actor, r.Community)
	if err != nil {
		return err
	}
	return v.RenderForm(form, keysPage(r, form, all))
}

// Create makes a key.
func (r Pages) Create(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		draft, err := r.readDraft(v, form)
		if err != nil {
			return err
		}
		issued, err := v.App.Keys.Create(v.Once(), v.Actor, draft)
		if err != nil {
			return err
		}
		return request.RedirectWith(v, r.Path, issued)
	}, func(form request.Form) error {
		return r.render(v, form)
	})
}

// rates are the least and the most that the actor can grant.
func rates(by actor.Actor) (least, most int) {
	if by.RunsSite() {
		return 0, auth.MaxKeyRate
	}
	return 1, auth.MaxCommunityRate
}

func (r Pages) readDraft(v *request.Visit, form request.Form) (auth.KeyDraft, error) {
	least, most := rates(v.Actor)
	rate, err := form.Int("rate", auth.DefaultKeyRate, least, most)
	draft := auth.KeyDraft{Name: form.Get("name"), Community: r.Community, Rate: &rate}
	for _, scope := range form.Values["scopes"] {
		draft.Scopes = append(draft.Scopes, actor.Scope(scope))
	}
	if len(draft.Scopes) == 0 {
		// To a Draft none means all, which is not what an empty set of boxes says.
		return draft, apperr.Invalid("scope_needed").At("scopes")
	}
	return draft, err
}

// AskToRevoke asks about the key at {key} in the route's pattern.
func (r Pages) AskToRevoke(v *request.Visit) error {
	return r.withKey(v, func(k auth.Key) error { return v.Render(revocationPage(r, k)) })
}

func (r Pages) withKey(v *request.Visit, handle func(auth.Key) error) error {
	key, err := request.PathID[id.Key](v, "key")
	if err != nil {
		return err
	}
	all, err := v.App.Keys.List(v.Context(), v.Actor, r.Community)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(k auth.Key) bool { return k.ID == key })
	if i < 0 {
		return v.Done(r.Path, apperr.NotFound("key_unknown").Message)
	}
	return handle(all[i])
}

// Revoke ends the key at {key} in the route's pattern.
func (r Pages) Revoke(v *request.Visit) error {
	key, err := request.PathID[id.Key](v, "key")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, r.Path, i18n.M("web.keys.revoked"), v.App.Keys.Revoke(v.Context(), v.Actor, r.Community, key))
}

// Adopt has the visitor answer for the key at {key} in the route's pattern.
func (r Pages) Adopt(v *request.Visit) error {
	key, err := request.PathID[id.Key](v, "key")
	if err != nil {
		return err
	}
	return adminui.Conclude(v, r.Path, i18n.M("web.grant.adopted"), v.App.Keys.Adopt(v.Context(), v.Actor, r.Community, key))
}
