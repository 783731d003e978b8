// Package web is Placar's website: pages rendered on the server, which work
// without JavaScript. Each area is a package that declares its routes, has a
// file for each action, and builds its pages from package ui.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/site/checklist"
	"github.com/placar/placar/internal/web/about"
	"github.com/placar/placar/internal/web/accounts"
	"github.com/placar/placar/internal/web/admin"
	"github.com/placar/placar/internal/web/admin/boardadmin"
	"github.com/placar/placar/internal/web/admin/economyadmin"
	"github.com/placar/placar/internal/web/admin/imports"
	"github.com/placar/placar/internal/web/admin/keys"
	"github.com/placar/placar/internal/web/admin/memberadmin"
	"github.com/placar/placar/internal/web/admin/serveradmin"
	"github.com/placar/placar/internal/web/admin/shopadmin"
	"github.com/placar/placar/internal/web/admin/webhooks"
	"github.com/placar/placar/internal/web/boards"
	"github.com/placar/placar/internal/web/connect"
	"github.com/placar/placar/internal/web/dashboard"
	"github.com/placar/placar/internal/web/exports"
	"github.com/placar/placar/internal/web/game"
	"github.com/placar/placar/internal/web/home"
	"github.com/placar/placar/internal/web/invites"
	"github.com/placar/placar/internal/web/matches"
	"github.com/placar/placar/internal/web/members"
	"github.com/placar/placar/internal/web/nights"
	"github.com/placar/placar/internal/web/operator"
	"github.com/placar/placar/internal/web/orders"
	"github.com/placar/placar/internal/web/pets"
	"github.com/placar/placar/internal/web/players"
	"github.com/placar/placar/internal/web/report"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/results"
	"github.com/placar/placar/internal/web/static"
	"github.com/placar/placar/internal/web/storefront"
	"github.com/placar/placar/internal/web/tables"
	"github.com/placar/placar/internal/web/tournaments"
)

// Options are what the website needs to know about its host.
type Options struct {
	// BaseURL is the site's public address, for links that leave the page.
	BaseURL string
	// Discord is nil for a site with no bot.
	Discord *client.Client
	// Backups is zero for a server that takes none.
	Backups backup.Schedule
	Host    checklist.Host
	Log     *slog.Logger
}

// Routes lists every address of the site.
func Routes() []request.Route {
	return slices.Concat(
		[]request.Route{request.Post("/language", chooseLanguage), request.File("/dashboard/progress/{token}", showProgress)},
		static.Routes(),
		home.Routes(),
		boards.Routes(),
		results.Routes(),
		report.Routes(),
		accounts.Routes(),
		connect.Routes(),
		about.Routes(),
		dashboard.Routes(pets.Home),
		game.Routes(),
		pets.Routes(),
		tables.Routes(),
		players.Routes(),
		invites.Routes(),
		members.Routes(),
		tournaments.Routes(),
		matches.Routes(),
		nights.Routes(),
		storefront.Routes(),
		orders.Routes(),
		admin.Routes(),
		boardadmin.Routes(),
		memberadmin.Routes(),
		economyadmin.Routes(),
		shopadmin.Routes(),
		serveradmin.Routes(),
		imports.Routes(),
		exports.Routes(),
		webhooks.Routes(),
		keys.Routes(),
		operator.Routes(),
	)
}

// New returns the whole website.
func New(a *app.App, options Options) http.Handler {
	site := &request.Site{
		App: a, BaseURL: strings.TrimRight(options.BaseURL, "/"),
		Discord: options.Discord, Backups: options.Backups, Host: options.Host, Log: cmp.Or(options.Log, slog.Default()),
	}
	mux := http.NewServeMux()
	routes, pages := Routes(), map[string]bool{}
	for _, route := range routes {
		pages[route.Pattern] = pages[route.Pattern] || route.Method == http.MethodGet
	}
	for _, route := range routes {
		route.HasPage = pages[route.Pattern]
		mux.Handle(route.Method+" "+route.Pattern, serve(site, route))
	}
	mux.Handle("/", serve(site, request.Route{Handler: notFound}))

	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.NoBody // nothing of another site's form is read or stored
		serve(site, request.Route{Handler: fromElsewhere})(w, r)
	}))
	return protection.Handler(mux)
}

func serve(site *request.Site, route request.Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := request.NewVisit(site, route, w, r)
		v.Protect()
		if err := handle(v); err != nil {
			showFailure(v, err)
		}
	}
}

func handle(v *request.Visit) error {
	err := identify(v)
	v.Language = languageOf(v) // a failure is translated too
	if err != nil {
		return err
	}
	return v.Handle()
}

func identify(v *request.Visit) (err error) {
	if !v.Route.Impersonal {
		if err := v.Identify(); err != nil {
			return err
		}
		if err := invites.NoteReferral(v); err != nil {
			return err
		}
	}
	v.Request, err = httpserver.Identify(v.Request, v.App.GuildSync, v.Actor, v.Community())
	return err
}

func fromElsewhere(*request.Visit) error { return apperr.Forbidden("form_from_elsewhere") }

// notFound forgives the slash or the punctuation that a chat app adds to an address.
func notFound(v *request.Visit) error {
	address := *v.Request.URL
	address.Path = strings.TrimRight(address.Path, "/.,;:!?)")
	if address.Path == v.Request.URL.Path || v.Request.Method != http.MethodGet {
		return request.ErrNoPage
	}
	return v.Redirect(address.RequestURI())
}
