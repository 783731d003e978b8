// Package exports serves the files that take things out of the site, and the links to them.
package exports

import (
	"math"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/components/exportui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const board = "/c/{community}/b/{board}"
	return []request.Route{
		request.Get(board+urls.StandingsFile, sendStandings),
		request.Get(board+urls.ResultsFile, func(v *request.Visit) error {
			ref := v.Board()
			ref.Tag = v.Query().Text("tag")
			return downloadRequest(v).Results(ref).Serve(v.Context(), v.Writer)
		}),
		request.Get("/c/{community}"+exportui.StatementPath, sendStatement),
		request.Get(exportui.OwnPath, func(v *request.Visit) error { return downloadRequest(v).Own().Serve(v.Context(), v.Writer) }),
		adminui.Get(exportui.AdminPath, community.Configure, show),
		adminui.Get(exportui.ArchivePath, community.Configure, func(v *request.Visit, a community.Access) error {
			return downloadRequest(v).Archive(a.Slug).Serve(v.Context(), v.Writer)
		}),
	}
}

func downloadRequest(v *request.Visit) httpserver.DownloadRequest {
	return httpserver.DownloadRequest{
		Context: v.Context(), App: v.App, By: v.Actor, Format: tabular.Format(v.Query().Get("format")),
	}
}

func sendStandings(v *request.Visit) error {
	ranking, err := boardui.ReadRanking(v.Query())
	if err != nil {
		return err
	}
	return downloadRequest(v).Standings(v.Board(), ranking).Serve(v.Context(), v.Writer)
}

func sendStatement(v *request.Visit) error {
	holder, err := v.Query().Int("player", 0, 1, math.MaxInt)
	if err != nil {
		return err
	}
	return downloadRequest(v).Statement(v.Community(), community.Who{ID: id.Player(holder)}).Serve(v.Context(), v.Writer)
}

func show(v *request.Visit, a community.Access) error {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(exportPage(a, boards))
}
