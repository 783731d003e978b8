package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/preview"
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

func sayUndoing(c *console, m i18n.Message, i importer.Import) {
	c.say(describeImport(c, m, i))
	if i.Results > 0 {
		c.say(i18n.M("cli.imports.corrections_stay"))
	}
}

type importsUndoCommand struct {
	Import int64 `arg:"" help:"The import's number."`
	Database
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
	DryRun    bool   `help:"Show what would move, and change nothing."`
}

func (flags *importsUndoCommand) Run(ctx context.Context, c *console) error {
	if flags.DryRun {
		return flags.preview(ctx, c)
	}
	undone, err := using(ctx, flags.options(c), func(a *app.App) (importer.Import, error) {
		bar := newProgressBar(c)
		defer bar.clear()
		return a.Imports.Undo(progress.With(ctx, bar.show), actor.CommandLine(), flags.Community, id.Import(flags.Import))
	})
	if err == nil {
		sayUndoing(c, i18n.M("cli.imports.undone"), undone)
	}
	return err
}

func (flags *importsUndoCommand) preview(ctx context.Context, c *console) error {
	var undone importer.Import
	moves, err := using(ctx, flags.options(c), func(a *app.App) (preview.Preview, error) {
		return a.Previews.Of(ctx, func(ctx context.Context) (err error) {
			undone, err = a.Imports.Undo(ctx, actor.CommandLine(), flags.Community, id.Import(flags.Import))
			return err
		})
	})
	if err != nil {
		return err
	}
	sayUndoing(c, i18n.M("cli.imports.would_undo"), undone)
	if moves.Empty() {
		c.say(i18n.M("preview.nothing"))
	}
	for _, onBoard := range moves.Boards {
		if err := printMoves(c, onBoard); err != nil {
			return err
		}
	}
	if len(moves.Players) > 0 {
		fmt.Fprintln(c.out)
		c.say(i18n.M("preview.players"))
	}
	for _, change := range moves.Players {
		var parts []string
		for _, part := range change.Describe(c.language, func(role string) string { return role }) {
			parts = append(parts, c.line(part))
		}
		fmt.Fprintln(c.out, printable(change.Player.Name)+": "+strings.Join(parts, ", "))
	}
	sayMore(c, moves.PlayersTotal-len(moves.Players))
	return nil
}

func printMoves(c *console, all board.Moves) error {
	fmt.Fprintln(c.out)
	c.say(i18n.M("preview.on_board").With("Board", preview.Title(c.language, all)))
	var rows [][3]string
	for _, m := range all.Rows {
		position, value, tier := preview.DescribeMove(c.language, all, m)
		rows = append(rows, [3]string{position, printable(m.Player.Name), strings.TrimSpace(value + "  " + tier)})
	}
	err := printTable(c, []column[[3]string]{
		{i18n.M("web.column.position_short"), false, func(row [3]string) string { return row[0] }},
		{i18n.M("web.column.player"), false, func(row [3]string) string { return row[1] }},
		{all.Before.Type.ValueName(), false, func(row [3]string) string { return row[2] }},
	}, rows)
	sayMore(c, all.Total-len(all.Rows))
	return err
}

func sayMore(c *console, players int) {
	if players > 0 {
		c.say(i18n.M("preview.more").Count(players))
	}
}
