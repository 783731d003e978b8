package cli

import (
	"context"
	"os"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
)

// standardOutput is the file name for it.
const standardOutput = "-"

type backupCommand struct {
	File string `arg:"" help:"Where to write the backup, or - for standard output."`
	Database
}

// Run does not migrate, so that a new program can back up before it upgrades.
func (flags *backupCommand) Run(ctx context.Context, c *console) error {
	d, err := db.Open(ctx, flags.options(c))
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

// openFile opens a file that is to be read more than once, as a pipe cannot be.
func openFile(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, apperr.Invalid("file_irregular").With("Path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, apperr.Invalid("file_unopened").With("Path", path).Nest("Cause", disk.Cause(err))
	}
	return file, nil
}

const maxBackupsKept = 10_000

var defaultBackups = Backups{Every: 24 * time.Hour, Keep: 7}

// Backups is the flags of scheduled backups.
type Backups struct {
	Every time.Duration `default:"${backup_every}" allowzero:"" help:"How often to take a backup; 0 takes none. On PostgreSQL they need --backup-folder."`
	Keep  int           `default:"${backup_keep}" help:"How many backups to keep."`
}

// schedule is zero for a server that takes none.
func (b Backups) schedule(d Database) (none backup.Schedule, err error) {
	noFolder := d.BackupFolder == "" && db.IsPostgres(d.DB)
	switch {
	case b.Every == 0, noFolder && b == defaultBackups:
		return none, nil
	case noFolder:
		return none, apperr.Invalid("backup_folder_missing")
	case b.Every < time.Minute:
		return none, apperr.Invalid("backup_too_often")
	}
	if err := apperr.CheckRange("--backup-keep", b.Keep, 1, maxBackupsKept); err != nil {
		return none, err
	}
	s := backup.Schedule{Folder: d.backupFolder(), Every: b.Every, Keep: b.Keep}
	if d.BackupFolder != "" { // the default is made later, so that a mistyped --db makes no folder
		err = s.Prepare()
	}
	return s, err
}
