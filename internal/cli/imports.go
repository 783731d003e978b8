package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/progress"
)

// listedImports is the most that a page of any list holds.
const listedImports = 1000

type importsCommands struct {
	List importsListCommand `cmd:"" help:"List a community's imports, the latest first."`
	Undo importsUndoCommand `cmd:"" help:"Undo an import."`
}

type importsListCommand struct {
	Database
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
}

func (flags *importsListCommand) Run(ctx context.Context, c *console) error {
	found, err := using(ctx, flags.options(c), func(a *app.App) (pagination.Of[importer.Import], error) {
		return a.Imports.List(ctx, actor.CommandLine(), flags.Community, pagination.Request{Limit: listedImports})
	})
	if err != nil {
		return err
	}
	if len(found.Items) == 0 {
		c.say(i18n.M("import.none"))
	}
	for _, i := range found.Items {
		line := i18n.M("cli.imports.line")
		if !i.UndoneAt.IsZero() {
			line = i18n.M("cli.imports.line_undone")
		}
		c.say(describeImport(c, line, i))
	}
	return nil
}

func describeImport(c *console, m i18n.Message, i importer.Import) i18n.Message {
	var parts []string
	for _, part := range i.Parts() {
		parts = append(parts, c.line(part))
	}
	return m.With("Import", strconv.FormatInt(int64(i.ID), 10)).Nest("Date", i18n.Date(i.At)).
		With("File", strings.TrimSuffix(i.FileName+" → "+i.Board, " → ")).With("Added", strings.Join(parts, ", "))
}

type importsUndoCommand struct {
	Import int64 `arg:"" help:"The import's number."`
	Database
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
}

func (flags *importsUndoCommand) Run(ctx context.Context, c *console) error {
	undone, err := using(ctx, flags.options(c), func(a *app.App) (importer.Import, error) {
		bar := newProgressBar(c)
		defer bar.clear()
		return a.Imports.Undo(progress.With(ctx, bar.show), actor.CommandLine(), flags.Community, id.Import(flags.Import))
	})
	if err == nil {
		c.say(describeImport(c, i18n.M("cli.imports.undone"), undone))
	}
	return err
}
