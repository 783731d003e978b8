// Package keys has the pages for app keys: a community's, and the operator's.
package keys

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/keyui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the routes for a community's keys.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get("/keys", community.ManageKeys, inCommunity(keyui.Pages.Show)),
		adminui.Post("/keys", community.ManageKeys, inCommunity(keyui.Pages.Create)),
		adminui.Get("/keys/public", community.ManageKeys, inCommunity(keyui.Pages.ShowPublic)),
		adminui.Post("/keys/public", community.ManageKeys, inCommunity(keyui.Pages.CreatePublic)),
		adminui.Get("/keys/{key}/origins", community.ManageKeys, inCommunity(keyui.Pages.ShowOrigins)),
		adminui.Post("/keys/{key}/origins", community.ManageKeys, inCommunity(keyui.Pages.SetOrigins)),
		adminui.Get("/keys/{key}/revoke", community.ManageKeys, inCommunity(keyui.Pages.AskToRevoke)),
		adminui.Post("/keys/{key}/revoke", community.ManageKeys, inCommunity(keyui.Pages.Revoke)),
		adminui.Post("/keys/{key}/adopt", community.ManageKeys, inCommunity(keyui.Pages.Adopt)),
	}
}

func inCommunity(handler func(keyui.Pages, *request.Visit) error) adminui.Handler {
	return func(v *request.Visit, a community.Access) error {
		return handler(keyui.Pages{
			Community: a.Slug, Path: adminui.Path(a, "/keys"), Frame: adminui.Frame(a, v.Say(i18n.M("web.admin.keys"))),
		}, v)
	}
}
