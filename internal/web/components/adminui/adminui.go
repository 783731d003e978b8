// Package adminui has what the admin pages share: their frame, their routes and the parts of their
// forms. Each admin area has a line in Areas and puts its pages in Frame.
package adminui

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// An Area is one entry of the sidebar.
type Area struct {
	Label i18n.Message
	// Path follows urls.Admin, and begins the path of each of the area's pages.
	Path string
	// Right shows the area.
	Right community.Right
}

// Areas lists the sidebar's entries in order.
func Areas() []Area {
	return []Area{
		{i18n.M("web.admin.overview"), "", community.SeeLog},
		{i18n.M("web.admin.boards"), "/boards", community.Moderate},
		{i18n.M("web.imports.title"), "/imports", community.ManageBoards},
		{i18n.M("web.export.title"), "/export", community.Configure},
		{i18n.M("web.admin.members"), "/members", community.Admit},
		{i18n.M("web.admin.join"), "/join", community.Admit},
		{i18n.M("web.admin.guests"), "/guests", community.Admit},
		{i18n.M("web.economyadmin.title"), "/economy", community.ManageEconomy},
		{i18n.M("web.economyadmin.discord"), "/discord", community.Configure},
		{i18n.M("web.admin.keys"), "/keys", community.ManageKeys},
		{i18n.M("web.webhooks.title"), "/webhooks", community.ManageKeys},
		{i18n.M("web.admin.log"), "/log", community.SeeLog},
		{i18n.M("web.admin.settings"), "/settings", community.Configure},
	}
}

// A Handler answers a visit to the admin area of a community.
type Handler func(*request.Visit, community.Access) error

const root = "/c/{community}/admin"

// Get declares a page beneath urls.Admin, for those with a right.
func Get(path string, right community.Right, handler Handler) request.Route {
	return request.Get(root+path, withAccess(right, handler))
}

// Post is Get for a form.
func Post(path string, right community.Right, handler Handler) request.Route {
	return request.Post(root+path, withAccess(right, handler))
}

func withAccess(right community.Right, handler Handler) request.Handler {
	return func(v *request.Visit) error {
		a, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), right)
		if err != nil {
			return err
		}
		return handler(v, a)
	}
}

// Path is the address of a page of a community's admin area.
func Path(a community.Access, path string) string { return urls.Admin(a.Slug) + path }
