package api

import (
	"bytes"
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/tabular"
)

func (s *server) exportRoutes(a area) {
	tables := each(tabular.Formats(), tabular.Format.MediaType)
	attachment(a, route{
		"GET " + boardPath + "/standings/export", "exportStandings",
		"Download a whole season or period of a board", actor.Read, http.StatusOK,
	}, tables,
		func(r httpserver.DownloadRequest, in standingsExport) httpserver.Download {
			return in.as(r).Standings(in.ref(), in.ranking())
		})
	attachment(a, route{
		"GET " + boardPath + "/results/export", "exportResults",
		"Download a board's approved results, as a file that can be imported", actor.Read, http.StatusOK,
	}, tables,
		func(r httpserver.DownloadRequest, in resultsExport) httpserver.Download {
			return in.as(r).Results(in.ref())
		})
	attachment(a, route{
		"GET " + walletPath + "/statement/export", "exportStatement", "Download every line of a wallet", actor.Read, http.StatusOK,
	}, tables,
		func(r httpserver.DownloadRequest, in statementExport) httpserver.Download {
			return in.as(r).Statement(in.Community, community.ParseWho(in.Holder))
		})
	attachment(a, route{"GET /me/data", "exportOwnData", "Download all that the site holds about you", inPerson, http.StatusOK},
		[]string{tabular.JSON.MediaType()},
		func(r httpserver.DownloadRequest, _ nothing) httpserver.Download { return r.Own() })
	attachment(a, route{
		"GET " + communityPath + "/archive", "exportArchive",
		"Download a whole community; a key needs read too", actor.Communities, http.StatusOK,
	}, []string{archive.MediaType},
		func(r httpserver.DownloadRequest, in InCommunity) httpserver.Download { return r.Archive(in.Community) })

	read(a, route{
		"POST /archives", "importArchive", "Import a community from the archive in the body; for the operator",
		actor.Communities, http.StatusCreated,
	}, s.importArchive)
	a.describeFileBody("/archives", "A community's archive.")
}

// attachment adds a route that answers with a file of one of some media types.
func attachment[In any](a area, r route, mediaTypes []string, file func(httpserver.DownloadRequest, In) httpserver.Download) {
	op, content := a.operation(r), map[string]*huma.MediaType{}
	for _, mediaType := range mediaTypes {
		mediaType, _, _ = strings.Cut(mediaType, ";")
		content[mediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	}
	op.Responses = map[string]*huma.Response{"200": {Description: "The file.", Content: content}}
	register(a, op, func(ctx context.Context, by actor.Actor, in In) (nothing, error) {
		return nothing{}, file(httpserver.DownloadRequest{Context: ctx, App: a.app, By: by}, in).Serve(ctx, callOf(ctx).answer)
	}, func(nothing) *huma.StreamResponse { return &huma.StreamResponse{Body: func(huma.Context) {}} })
}

// Formatted is the parameter of every table.
type Formatted struct {
	Format string `query:"format" doc:"csv, the default, xlsx or json."`
}

func (f Formatted) as(r httpserver.DownloadRequest) httpserver.DownloadRequest {
	r.Format = tabular.Format(f.Format)
	return r
}

type standingsExport struct {
	OnBoard
	Formatted
	Ranked
}

type resultsExport struct {
	OnBoard
	Formatted
}

type statementExport struct {
	OfWallet
	Formatted
}

type archiveQuery struct {
	Slug string `query:"slug" doc:"The slug to give the community; by default the one that it had."`
}

type importedArchive struct {
	Slug    string `json:"slug" doc:"The community's slug here."`
	Name    string `json:"name" doc:"Its name."`
	Boards  int    `json:"boards" doc:"How many boards it brought."`
	Results int    `json:"results" doc:"How many results, of any status."`
	Known   int    `json:"known" doc:"The players whom the site had already, by their Discord account."`
	Renamed int    `json:"renamed" doc:"Those with a Discord account whose nickname was taken."`
	Guests  int    `json:"guests" doc:"The members who became guests, to be claimed."`
}

func (s *server) importArchive(ctx context.Context, by actor.Actor, in archiveQuery) (none importedArchive, err error) {
	if err := archive.MayImport(by); err != nil {
		return none, err // before a large body is read
	}
	c := callOf(ctx)
	file, err := c.readBody(importer.MaxUploadBytes, importer.ErrUploadTooLarge)
	if err != nil {
		return none, err
	}
	if ctx, err = c.once(ctx, file); err != nil {
		return none, err
	}
	httpserver.AllowLongWork(c.answer)
	outcome, err := s.app.Archives.Import(ctx, by, bytes.NewReader(file), in.Slug)
	return importedArchive(outcome), err
}
