// Package exports serves the files that take things out of the site, and the links to them.
package exports

import (
	"math"

	"github.com/placar/placar/internal/door/download"
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/tabular"
)

// OwnPath is the address of a player's own data.
const OwnPath = "/settings/data"

const (
	statementPath = "/shop/statement/export"
	adminPath     = "/export"
	archivePath   = adminPath + "/archive"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	const board = "/c/{community}/b/{board}"
	return []visit.Route{
		visit.Get(board+link.StandingsFile, sendStandings),
		visit.Get(board+link.ResultsFile, func(v *visit.Visit) error {
			return downloadRequest(v).Results(v.Board()).Serve(v.Context(), v.Writer)
		}),
		visit.Get("/c/{community}"+statementPath, sendStatement),
		visit.Get(OwnPath, func(v *visit.Visit) error { return downloadRequest(v).Own().Serve(v.Context(), v.Writer) }),
		admin.Get(adminPath, community.Configure, show),
		admin.Get(archivePath, community.Configure, func(v *visit.Visit, a community.Access) error {
			return downloadRequest(v).Archive(a.Slug).Serve(v.Context(), v.Writer)
		}),
	}
}

func downloadRequest(v *visit.Visit) download.DownloadRequest {
	return download.DownloadRequest{Context: v.Context(), App: v.App, By: v.Actor, Format: tabular.Format(v.Query().Get("format"))}
}

func sendStandings(v *visit.Visit) error {
	season, err := v.Query().Int("season", 0, 0, board.MaxSeasons)
	if err != nil {
		return err
	}
	return downloadRequest(v).Standings(v.Board(), season).Serve(v.Context(), v.Writer)
}

func sendStatement(v *visit.Visit) error {
	holder, err := v.Query().Int("player", 0, 1, math.MaxInt)
	if err != nil {
		return err
	}
	return downloadRequest(v).Statement(v.Community(), community.Who{ID: id.Player(holder)}).Serve(v.Context(), v.Writer)
}

func show(v *visit.Visit, a community.Access) error {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	return v.Render(exportPage(a, boards))
}
