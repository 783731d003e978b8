package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
)

// Database is the flags of every command that has one.
type Database struct {
	DB       string        `default:"placar.db" placeholder:"FILE|URL" help:"A SQLite file, ${default} by default, or a postgres:// URL."`
	LockWait time.Duration `name:"patience" default:"${patience}" help:"How long to wait for a database that other work has locked."`

	BackupFolder string `placeholder:"FOLDER" help:"Where backups go, daily ones and those before an upgrade; by default placar-backups, beside placar.db."`
}

func (d Database) options(c *console) db.Options {
	backUp := func(ctx context.Context, old *db.DB) error {
		path, err := backup.SaveBeforeUpgrade(ctx, old, d.backupFolder())
		if err != nil {
			return apperr.Unavailable("upgrade_without_backup").Nest("Cause", explain(err))
		}
		c.note(i18n.M("cli.backup.before_upgrade").With("Path", path))
		return nil
	}
	return db.Options{Location: d.DB, Timeout: d.LockWait, Now: time.Now, BeforeMigrating: backUp}
}

func (d Database) backupFolder() string { return cmp.Or(d.BackupFolder, backup.DefaultFolder(d.DB)) }

// using opens a database for the time that work takes. A write under way does
// not heed ctx, so an interrupted command leaves it, to be rolled back on exit.
func using[T any](ctx context.Context, options db.Options, work func(*app.App) (T, error)) (none T, err error) {
	a, err := app.Open(ctx, options, app.Connections{})
	if err != nil {
		return none, err
	}
	var answer T
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = work(a)
		done <- errors.Join(err, a.Close())
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

var errNoDatabase = apperr.NotFound("database_missing")

// creating is using for work that may make the database file; see aside.
func creating[T any](ctx context.Context, options db.Options, keep bool, work func(*app.App) (T, error)) (T, error) {
	return inScratchFile(options, keep, func(options db.Options) (T, error) { return using(ctx, options, work) })
}

// inScratchFile has work fill a new database file under another name. It takes its own
// only if the work succeeds and is to be kept, so that a refusal or a dry run
// leaves nothing behind. Work may run more than once.
func inScratchFile[T any](options db.Options, keep bool, work func(db.Options) (T, error)) (T, error) {
	answer, err := work(options)
	if !errors.Is(err, errNoDatabase) {
		return answer, err
	}
	scratch, err := disk.NewScratch(filepath.Dir(options.Location))
	if err != nil {
		return answer, apperr.Unavailable("database_unopened").With("Path", options.Location).Nest("Cause", disk.Cause(err))
	}
	defer scratch.Remove()
	hidden := options
	hidden.Location, hidden.Create = scratch.Path("placar.db"), true
	hidden.ChunkRows = 64 * db.DefaultChunkRows // nobody can be waiting for this file, and large chunks are stored faster
	if answer, err = work(hidden); err != nil || !keep {
		return answer, err
	}
	if err = renameIfAbsent(hidden.Location, options.Location); errors.Is(err, fs.ErrExist) {
		return work(options) // another command made the file meanwhile
	}
	return answer, err
}

// renameIfAbsent gives a file its name, without replacing another.
func renameIfAbsent(file, name string) error {
	err := os.Link(file, name)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(file, name) // not every file system has links
	}
	if err != nil {
		return err
	}
	return disk.SyncFolder(name)
}
