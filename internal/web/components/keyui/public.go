package keyui

import (
	"net/url"
	"strings"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// originsOf reads a field with one address on each line, or with commas between.
func originsOf(form request.Form) []string {
	return strings.Fields(strings.ReplaceAll(form.Get("origins"), ",", " "))
}

// CreatePublic makes a key that can ship inside a game.
func (r Pages) CreatePublic(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		draft := auth.KeyDraft{Name: form.Get("name"), Community: r.Community, Public: true, Origins: originsOf(form)}
		issued, err := v.App.Keys.Create(v.Once(), v.Actor, draft)
		if err != nil {
			return err
		}
		return request.RedirectWith(v, r.Path, issued)
	}, func(form request.Form) error {
		return v.RenderForm(form, publicKeyPage(r, form))
	})
}

// ShowPublic shows the form for that.
func (r Pages) ShowPublic(v *request.Visit) error { return v.Render(publicKeyPage(r, request.Form{})) }

// ShowOrigins shows those of the key at {key} in the route's pattern.
func (r Pages) ShowOrigins(v *request.Visit) error {
	return r.withKey(v, func(k auth.Key) error {
		return v.Render(originsPage(r, k, adminui.Filled(url.Values{"origins": {strings.Join(k.Origins, "\n")}})))
	})
}

// SetOrigins replaces them.
func (r Pages) SetOrigins(v *request.Visit) error {
	return r.withKey(v, func(k auth.Key) error {
		return v.Submit(func(form request.Form) error {
			if _, err := v.App.Keys.SetOrigins(v.Context(), v.Actor, r.Community, k.ID, originsOf(form)); err != nil {
				return err
			}
			return v.Done(r.Path, i18n.M("web.admin.saved"))
		}, func(form request.Form) error {
			return v.RenderForm(form, originsPage(r, k, form))
		})
	})
}
