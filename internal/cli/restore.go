package cli

import (
	"context"
	"strings"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/internal/site/settings"
)

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
	Database
	Replace bool `help:"Restore in place of the database that is there, which is kept under another name."`
}

func (flags *restoreCommand) Run(ctx context.Context, c *console) error {
	file, err := openFile(flags.File)
	if err != nil {
		return err
	}
	defer file.Close()
	options := flags.options(c)
	options.Migrations = schema.Migrations
	var restored backup.Summary
	if flags.Replace {
		restored, err = backup.Replace(ctx, file, options, settings.HoldOutgoing)
	} else {
		restored, err = inScratchFile(options, true, func(into db.Options) (backup.Summary, error) {
			return backup.Restore(ctx, file, into, settings.HoldOutgoing)
		})
	}
	if err != nil {
		return err
	}
	c.say(i18n.M("cli.backup.restored").Int("Rows", restored.Rows).With("Time", restored.MadeAt.Format(time.DateTime)))
	switch {
	case restored.Kept == "":
	case db.IsPostgres(flags.DB):
		c.say(i18n.M("cli.backup.kept_schema").With("Name", restored.Kept))
	case strings.HasSuffix(restored.Kept, ".db"):
		c.say(i18n.M("cli.backup.kept_file").With("Path", restored.Kept))
	default:
		c.say(i18n.M("cli.backup.kept_journal").With("Path", restored.Kept))
	}
	c.note(i18n.M("cli.live.held"))
	return nil
}

type liveCommand struct{ Database }

func (flags *liveCommand) Run(ctx context.Context, c *console) error {
	_, err := using(ctx, flags.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, a.Site.ConfirmLive(ctx, actor.CommandLine())
	})
	if err == nil {
		c.say(i18n.M("site.live.confirmed"))
	}
	return err
}
