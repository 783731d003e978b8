package backup

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
)

// Restore fills a database that has no tables, or leaves it so. The steps of finish run last, in the same transaction.
func Restore(ctx context.Context, source io.ReadSeeker, into db.Options, finish ...func(*db.Tx) error) (Summary, error) {
	return restore(ctx, source, into, nil, finish)
}

// Replace is Restore in place of the data that is there, which stays whole under another name:
// a file beside a SQLite database, or a schema of a PostgreSQL one. If it fails, nothing has changed.
func Replace(ctx context.Context, source io.ReadSeeker, into db.Options, finish ...func(*db.Tx) error) (Summary, error) {
	now := time.Now().UTC()
	if db.IsPostgres(into.Location) {
		var kept string
		restored, err := restore(ctx, source, into, func(tx *db.Tx) (err error) {
			kept, err = db.MoveTables(tx, now.Format("_replaced_20060102_150405"))
			return err
		}, finish)
		restored.Kept = kept
		return restored, err
	}
	path := into.Location
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // the journal is beside the file, and not beside a link to it
	}
	scratch, err := disk.NewScratch(filepath.Dir(path))
	if err != nil {
		return Summary{}, disk.Unwritten(path, err)
	}
	defer scratch.Remove()
	into.Location, into.Create = scratch.Path("placar.db"), true
	restored, err := Restore(ctx, source, into, finish...)
	if err != nil {
		return restored, err
	}
	kept := strings.TrimSuffix(path, ".db") + now.Format("-replaced-20060102-150405.db")
	restored.Kept, err = db.ReplaceFile(path, into.Location, kept)
	return restored, err
}

func restore(ctx context.Context, source io.ReadSeeker, into db.Options,
	empty func(*db.Tx) error, finish []func(*db.Tx) error) (Summary, error) {
	file, err := Open(source, SiteFile, 0)
	if err != nil {
		return Summary{}, err
	}
	rows, err := file.Load(ctx, into, db.Filling{Before: empty, After: func(tx *db.Tx) error {
		for _, step := range finish {
			if err := step(tx); err != nil {
				return err
			}
		}
		return nil
	}})
	switch {
	case errors.Is(err, db.ErrNotEmpty):
		err = apperr.Conflict("restore_not_empty")
	case err != nil && apperr.Code(err) == "" && ctx.Err() == nil:
		err = apperr.Unavailable("restore_failed").With("Cause", db.Cause(err))
	}
	return Summary{MadeAt: file.MadeAt, Rows: rows}, err
}
