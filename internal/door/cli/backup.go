package cli

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/schema"
)

// standardOutput is the file name for it.
const standardOutput = "-"

type backupCommand struct {
	File string `arg:"" help:"Where to write the backup, or - for standard output."`
	Database
}

// Run does not migrate, so that a new program can back up before it upgrades.
func (flags *backupCommand) Run(ctx context.Context, c *console) error {
	d, err := db.Open(ctx, flags.options())
	if err != nil {
		return err
	}
	defer d.Close()
	if flags.File == standardOutput {
		_, err := backup.Take(ctx, d, c.out)
		return disk.Unwritten(flags.File, err)
	}
	taken, err := backup.Save(ctx, d, flags.File)
	if err == nil {
		c.say(i18n.M("cli.backup.taken").Int("Rows", taken.Rows).With("Path", flags.File))
	}
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
	Database
}

func (flags *restoreCommand) Run(ctx context.Context, c *console) error {
	file, err := openFile(flags.File)
	if err != nil {
		return err
	}
	defer file.Close()
	options := flags.options()
	options.Migrations = schema.Migrations
	restored, err := aside(options, true, func(into db.Options) (backup.Summary, error) { return backup.Restore(ctx, file, into) })
	if err == nil {
		c.say(i18n.M("cli.backup.restored").Int("Rows", restored.Rows).With("Time", restored.MadeAt.Format(time.DateTime)))
	}
	return err
}

// openFile opens a file that is to be read more than once, as a pipe cannot be.
func openFile(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fault.Invalid("file_irregular").With("Path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Invalid("file_unopened").With("Path", path).Nest("Cause", disk.Cause(err))
	}
	return file, nil
}

const maxBackupsKept = 10_000

var defaultBackups = Backups{Every: 24 * time.Hour, Keep: 7}

// Backups is the flags of scheduled backups.
type Backups struct {
	Folder string        `placeholder:"FOLDER" help:"Where to keep scheduled backups; without it none is taken."`
	Every  time.Duration `default:"${backup_every}" help:"How often to take one."`
	Keep   int           `default:"${backup_keep}" help:"How many to keep."`
}

func (b Backups) prepare() error {
	switch {
	case b == defaultBackups:
		return nil
	case b.Folder == "":
		return fault.Invalid("backup_folder_missing")
	case b.Every < time.Minute:
		return fault.Invalid("backup_too_often")
	}
	if err := fault.CheckRange("--backup-keep", b.Keep, 1, maxBackupsKept); err != nil {
		return err
	}
	return backup.Schedule(b).Prepare()
}

// start takes backups until stop is called, which waits for the one under way to give up.
func (b Backups) start(ctx context.Context, d *db.DB, log *slog.Logger) (stop func()) {
	var running sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	if b.Folder != "" {
		running.Go(func() { backup.Schedule(b).Run(ctx, d, log) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}
