package cli

import (
	"context"
	"io"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/i18n"
)

type archiveCommands struct {
	Export archiveExportCommand `cmd:"" help:"Write a whole community to a file."`
	Import archiveImportCommand `cmd:"" help:"Import a community from an archive."`
}

type archiveExportCommand struct {
	File string `arg:"" help:"Where to write the archive, or - for standard output."`
	Database
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
}

func (flags *archiveExportCommand) Run(ctx context.Context, c *console) error {
	if err := backup.ArchiveFile.MayReplace(flags.File); err != nil {
		return err
	}
	_, err := using(ctx, flags.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, c.save(flags.File, func(out io.Writer) error {
			return a.Archives.Export(ctx, actor.CommandLine(), flags.Community, out)
		})
	})
	if err == nil && flags.File != standardOutput {
		c.say(i18n.M("cli.archive.exported").With("Slug", flags.Community).With("Path", flags.File))
	}
	return err
}

type archiveImportCommand struct {
	File string `arg:"" help:"The archive."`
	Database
	Community string `placeholder:"SLUG" help:"The slug to give it; by default the one that it had."`
}

func (flags *archiveImportCommand) Run(ctx context.Context, c *console) error {
	file, err := openFile(flags.File)
	if err != nil {
		return err
	}
	defer file.Close()
	outcome, err := creating(ctx, flags.options(c), true, func(a *app.App) (archive.Outcome, error) {
		return a.Archives.Import(ctx, actor.CommandLine(), file, flags.Community)
	})
	if err != nil {
		return err
	}
	for _, line := range outcome.Messages() {
		c.say(line)
	}
	return nil
}
