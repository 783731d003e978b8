// Package about has the pages that say who runs the site, on what terms, and how it works.
package about

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/about", show(i18n.M("web.nav.about"), aboutText)),
		request.Get("/terms", show(i18n.M("web.nav.terms"), terms)),
		request.Get("/privacy", show(i18n.M("web.nav.privacy"), privacy)),
		request.Get("/help", listGuides),
		request.Get("/help/{guide}", showGuide),
	}
}

func show(title i18n.Message, content func(settings.Settings) templ.Component) request.Handler {
	return func(v *request.Visit) error {
		settings, err := v.App.Site.Get(v.Context())
		if err != nil {
			return err
		}
		return v.Render(prosePage(title, content(settings), settings.Contact))
	}
}

// To add a clause to either document, add its name here, and to the catalogue a
// heading under that name and a paragraph under the name with "_text".

func terms(settings.Settings) templ.Component {
	return clauseList(func(name string) i18n.Message { return i18n.M("web.terms." + name) },
		[]string{"service", "account", "fair_play", "content", "rewards", "currency", "rewbs", "moderation", "warranty"})
}

func privacy(settings.Settings) templ.Component {
	return clauseList(func(name string) i18n.Message { return i18n.M("web.privacy." + name) },
		[]string{"account", "play", "public", "discord", "payments", "cookies", "addresses", "others", "deleting"})
}
