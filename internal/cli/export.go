package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/tabular"
)

type exportCommands struct {
	Standings exportStandingsCommand `cmd:"" help:"Write a board's standings."`
	Results   exportResultsCommand   `cmd:"" help:"Write a board's approved results, as a file that can be imported."`
	Fixtures  exportFixturesCommand  `cmd:"" help:"Write a tournament's fixtures."`
	Statement exportStatementCommand `cmd:"" help:"Write every line of a member's wallet."`
}

// ExportFlags are those of every table.
type ExportFlags struct {
	Database
	Format string `placeholder:"csv|xlsx|json" help:"By default the extension of --output, or else csv."`
	Output string `short:"o" placeholder:"FILE" help:"Where to write; by default standard output."`
}

func (flags ExportFlags) write(ctx context.Context, c *console, file func(httpserver.DownloadRequest) httpserver.Download) error {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(flags.Output), "."))
	format := tabular.Format(cmp.Or(flags.Format, extension, string(tabular.CSV)))
	if err := apperr.CheckChoice("--format", format, tabular.Formats()...); err != nil {
		return err
	}
	_, err := using(ctx, flags.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, c.save(flags.Output,
			file(httpserver.DownloadRequest{Context: ctx, App: a, By: actor.CommandLine(), Format: format}).Write)
	})
	return err
}

// save writes a file whole or not at all, or else to standard output.
func (c *console) save(path string, write func(io.Writer) error) error {
	if cmp.Or(path, standardOutput) == standardOutput {
		return disk.Unwritten(standardOutput, write(c.out))
	}
	return disk.Write(path, write)
}

type exportStandingsCommand struct {
	ExportFlags
	BoardFlags
	RankingFlags
}

func (flags *exportStandingsCommand) Run(ctx context.Context, c *console) error {
	return flags.write(ctx, c, func(r httpserver.DownloadRequest) httpserver.Download {
		return r.Standings(flags.ref(), flags.ranking())
	})
}

type exportResultsCommand struct {
	ExportFlags
	BoardFlags
}

func (flags *exportResultsCommand) Run(ctx context.Context, c *console) error {
	return flags.write(ctx, c, func(r httpserver.DownloadRequest) httpserver.Download {
		return r.Results(flags.ref())
	})
}

type exportFixturesCommand struct {
	ExportFlags
	Community  string `required:"" placeholder:"SLUG" help:"The community's slug."`
	Tournament string `required:"" placeholder:"SLUG" help:"The tournament's slug."`
}

func (flags *exportFixturesCommand) Run(ctx context.Context, c *console) error {
	return flags.write(ctx, c, func(r httpserver.DownloadRequest) httpserver.Download {
		return r.Fixtures(tournament.Ref{Community: flags.Community, Tournament: flags.Tournament})
	})
}

type exportStatementCommand struct {
	ExportFlags
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
	Player    string `required:"" placeholder:"NAME" help:"A member's name or nickname."`
}

func (flags *exportStatementCommand) Run(ctx context.Context, c *console) error {
	return flags.write(ctx, c, func(r httpserver.DownloadRequest) httpserver.Download {
		return r.Statement(flags.Community, community.Who{Name: flags.Player})
	})
}
