package httpserver

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/export"
	"github.com/placar/placar/internal/platform/tabular"
)

// A DownloadRequest is someone's, for a file. The site and the API give the same ones.
type DownloadRequest struct {
	Context context.Context
	App     *app.App
	By      actor.Actor
	// Format is that of a table; CSV if empty.
	Format tabular.Format
}

func (r DownloadRequest) table(write func(tabular.Format, io.Writer) error, name ...string) Download {
	f := cmp.Or(r.Format, tabular.CSV)
	return Download{strings.Join(name, "-") + "." + string(f), f.MediaType(), func(out io.Writer) error { return write(f, out) }}
}

// Standings is a ranking of a board.
func (r DownloadRequest) Standings(ref board.Ref, ranking board.Ranking) Download {
	return r.table(func(f tabular.Format, out io.Writer) error {
		return r.App.Exports.Standings(r.Context, r.By, ref, ranking, f, out)
	}, ref.Community, ref.Board, "standings")
}

// Results is a board's approved results.
func (r DownloadRequest) Results(ref board.Ref) Download {
	return r.table(func(f tabular.Format, out io.Writer) error {
		return r.App.Exports.Results(r.Context, r.By, ref, f, out)
	}, ref.Community, ref.Board, "results")
}

// Fixtures is those of a tournament.
func (r DownloadRequest) Fixtures(ref tournament.Ref) Download {
	return r.table(func(f tabular.Format, out io.Writer) error {
		v, err := r.App.Tournaments.Get(r.Context, r.By, ref)
		if err != nil {
			return err
		}
		return export.Fixtures(v, f, out)
	}, ref.Community, ref.Tournament, "fixtures")
}

// Statement is the lines of a wallet.
func (r DownloadRequest) Statement(slug string, who community.Who) Download {
	return r.table(func(f tabular.Format, out io.Writer) error {
		return r.App.Exports.Statement(r.Context, r.By, slug, who, f, out)
	}, slug, "statement")
}

// Own is all that the site holds about a player.
func (r DownloadRequest) Own() Download {
	return Download{"placar-my-data.json", tabular.JSON.MediaType(), func(out io.Writer) error {
		return r.App.Exports.Own(r.Context, r.By, out)
	}}
}

// Archive is a whole community.
func (r DownloadRequest) Archive(slug string) Download {
	return Download{slug + "-" + r.App.DB.Now().Format(time.DateOnly) + archive.Extension,
		archive.MediaType, func(out io.Writer) error {
			return r.App.Archives.Export(r.Context, r.By, slug, out)
		}}
}
