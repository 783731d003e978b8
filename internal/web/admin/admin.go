// Package admin has the overview, the log and the settings of a community. Each larger
// part of running one is a package in this folder.
package admin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get("", community.SeeLog, showOverview),
		adminui.Get("/log", community.SeeLog, showLog),
		adminui.Get("/settings", community.Configure, showSettings),
		adminui.Post("/settings", community.Configure, saveSettings),
		adminui.Get("/settings/delete", community.Configure, askToDelete),
		adminui.Post("/settings/delete", community.Configure, deleteCommunity),
	}
}
