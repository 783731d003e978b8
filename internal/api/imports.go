package api

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

func (s *server) importRoutes(a area) {
	const imports = "/communities/{community}/imports"
	read(a, route{
		"POST " + imports, "importFile", "Import or preview the file in the body; a repeat adds nothing",
		actor.Boards, http.StatusOK,
	}, s.importFile)
	a.describeFileBody(imports, "A CSV, TSV, xlsx, JSON, JSON Lines or PGN file.")
	read(a, route{"GET " + imports, "listImports", "List a community's imports", actor.Boards, http.StatusOK}, s.listImports)
	read(a, route{
		"GET " + imports + "/progress", "getImportProgress", "Read the progress of a running import", actor.Boards, http.StatusOK,
	}, s.getImportProgress)
	write(a, route{
		"POST " + imports + "/{id}/undo", "undoImport", "Undo an import; its corrections to earlier results stay",
		actor.Boards, http.StatusOK,
	}, s.undoImport)
}

// describeFileBody describes the body of a POST as a file.
func (a area) describeFileBody(path, description string) {
	a.huma.OpenAPI().Paths[path].Post.RequestBody = &huma.RequestBody{
		Description: description, Required: true,
		Content: map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{
			Type: huma.TypeString, Format: "binary",
		}}},
	}
}

type importQuery struct {
	InCommunity
	Board         string   `query:"board" doc:"The board's slug. The board is created if it does not exist. XP and balances need no board."`
	Type          string   `query:"type" doc:"The type of a new board: elo, the default, league, classic, highscore or time."`
	FileName      string   `query:"file_name" doc:"What the list of imports calls the file."`
	Map           []string `query:"map,explode" doc:"field=column, by the column's header or its number from 1. It can be repeated."`
	Replace       []string `query:"replace,explode" doc:"old=new, which reads every cell or name that is the old text as the new one. Up to 100."`
	DateOrder     string   `query:"date_order" doc:"How to read 01/02/26: dmy, mdy or ymd."`
	Year          int      `query:"year" doc:"The year of the first row, where dates have none."`
	Date          string   `query:"date" doc:"The date of every game, in a file that has none."`
	DecimalMark   string   `query:"decimal_mark" doc:"How to read 1,234: point or comma."`
	Teams         string   `query:"teams" doc:"Whether “Ana & Bia” is two players: yes or no."`
	Rows          string   `query:"rows" doc:"Whether each row is a game, one side of a game, or a player with all their games: games, sides or players."`
	Zeros         string   `query:"zeros" doc:"What 0 means: played (a score), unplayed (where nobody has any points) or absent (of one player)."`
	Best          string   `query:"best" doc:"Which score wins in the file, and on a new board: highest or lowest."`
	Corrections   string   `query:"corrections" doc:"For a corrected file: apply, edit (which cancels nothing) or add."`
	Keep          string   `query:"keep" doc:"What players keep from MEE6: xp or levels."`
	Sheet         string   `query:"sheet" doc:"The sheet to read, of a workbook that has several, or the list of a JSON file."`
	OwnSide       string   `query:"own_side" doc:"Who played every game, in a file that names only their opponents."`
	IgnoreRemarks bool     `query:"ignore_remarks" doc:"Counts a win although unknown words follow its score."`
	SkipBadRows   bool     `query:"skip_bad_rows" doc:"Imports the good rows of a file that also has bad ones."`
	DryRun        bool     `query:"dry_run" doc:"Gives the outcome and stores nothing."`
}

func (in importQuery) request(file []byte) (importer.Request, error) {
	o := sheet.Options{
		DateOrder: notation.DateOrder(in.DateOrder), DecimalMark: notation.DecimalMark(in.DecimalMark),
		Teams: sheet.Teams(in.Teams), Rows: sheet.RowsHold(in.Rows), Keep: sheet.Keep(in.Keep), Sheet: in.Sheet, OwnSide: in.OwnSide,
		Zeros: sheet.Zeros(in.Zeros), Best: sheet.Best(in.Best), Year: in.Year, Date: in.Date,
		IgnoreRemarks: in.IgnoreRemarks, AllowMostlyBad: in.SkipBadRows,
	}
	o.Replace = each(in.Replace, func(pair string) sheet.Replacement { return sheet.Replacement(pair) })
	for _, pair := range in.Map {
		field, column, _ := strings.Cut(pair, "=")
		if column == "" {
			return importer.Request{}, apperr.Invalid("mapping_malformed").With("Text", pair).At("map")
		}
		o.Map = append(o.Map, sheet.Mapping{Field: field, Column: column})
	}
	return importer.Request{
		Board: board.Ref{Community: in.Community, Board: in.Board}, Type: standing.Type(in.Type),
		File: bytes.NewReader(file), FileName: in.FileName, Options: o, SkipBadRows: in.SkipBadRows,
		Corrections: importer.Correcting(in.Corrections),
	}, nil
}

func (s *server) importFile(ctx context.Context, by actor.Actor, in importQuery) (none importOutcome, err error) {
	if _, err := s.app.Communities.Get(ctx, by, in.Community, community.ManageBoards); err != nil {
		return none, err // before a large body is read
	}
	c := callOf(ctx)
	file, err := c.readBody(importer.MaxUploadBytes, importer.ErrUploadTooLarge)
	if err != nil {
		return none, err
	}
	request, err := in.request(file)
	if err != nil {
		return none, err
	}
	if httpserver.AllowLongWork(c.answer); in.DryRun {
		ctx = db.DryRun(ctx)
	}
	out, err := s.app.Imports.Import(ctx, by, request)
	if err != nil {
		return none, err
	}
	if out.AreMade(request.Corrections) {
		out.Warnings = append(out.Warnings, i18n.M("import.corrections_stay"))
	}
	l := httpserver.Language(c.request)
	answer := importOutcome{
		ImportCounts: ImportCounts(out.Added), Repeated: out.Repeated, Unplayed: out.Unplayed, Guests: out.Guests,
		BadRows: badRowsOf(out.Skipped, l), BadRowCount: len(out.Skipped),
		Reading:  each(out.Reading, func(m i18n.Message) string { return l.SayWith(i18n.AsParameter, m) }),
		Warnings: each(out.Warnings, l.Say), Columns: each(out.Columns, fileColumnOf), ImportGames: importGamesOf(out, l),
	}
	if !in.DryRun {
		answer.ID = out.ID
	}
	if out.Top.Slug != "" {
		answer.Standings = new(StandingsOf(out.Top))
	}
	return answer, nil
}

type pastImport struct {
	ID       id.Import `json:"id" doc:"Its id."`
	Board    string    `json:"board,omitempty" doc:"The slug of its board."`
	FileName string    `json:"file_name,omitempty" doc:"The name of its file."`
	At       time.Time `json:"at" doc:"When it was made."`
	UndoneAt time.Time `json:"undone_at,omitzero" doc:"When it was undone."`
	Note     string    `json:"note,omitempty" doc:"What undoing leaves as it is, for people; only in the answer to that."`
	ImportCounts
	Previewed
}

func pastImportOf(i importer.Import) pastImport {
	return pastImport{ID: i.ID, Board: i.Board, FileName: i.FileName, At: i.At, UndoneAt: i.UndoneAt, ImportCounts: ImportCounts(i.Added)}
}

type importListQuery struct {
	InCommunity
	Paging
}

type importList struct {
	Imports []pastImport `json:"imports" doc:"The latest first."`
	Continuation
}

func (s *server) listImports(ctx context.Context, by actor.Actor, in importListQuery) (importList, error) {
	found, err := s.app.Imports.List(ctx, by, in.Community, in.request())
	return importList{each(found.Items, pastImportOf), Continuation{found.More}}, err
}

type importProgress struct {
	Running bool `json:"running" doc:"Whether this server is importing or previewing a file of the community's."`
	Done    int  `json:"done" doc:"The results stored or replayed so far."`
	Total   int  `json:"total" doc:"The results to store, and the later ones to replay; 0 while the file is being read."`
}

func (s *server) getImportProgress(ctx context.Context, by actor.Actor, in InCommunity) (importProgress, error) {
	progress, err := s.app.Imports.Progress(ctx, by, in.Community)
	return importProgress(progress), err
}

type ofImport struct {
	InCommunity
	ID id.Import `path:"id" doc:"The import's id."`
	DryRun
}

func (s *server) undoImport(ctx context.Context, by actor.Actor, in ofImport, _ nothing) (pastImport, error) {
	httpserver.AllowLongWork(callOf(ctx).answer)
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (pastImport, error) {
		undone, err := s.app.Imports.Undo(ctx, by, in.Community, in.ID)
		answer := pastImportOf(undone)
		if undone.Results > 0 {
			answer.Note = httpserver.Language(callOf(ctx).request).Say(i18n.M("cli.imports.corrections_stay"))
		}
		return answer, err
	})
}
