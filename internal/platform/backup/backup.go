// Package backup copies a whole database to a file, and a file to an empty
// database of either kind. It asks the database for its tables, so none can be
// forgotten.
package backup

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
)

// A Summary is what a backup holds.
type Summary struct {
	MadeAt time.Time
	Rows   int
	// Kept is the name under which Replace left the data that was there, if there was any.
	Kept string
}

// Take writes one snapshot, and holds up no writer.
func Take(ctx context.Context, d *db.DB, out io.Writer) (Summary, error) {
	return db.Read(ctx, d, func(tx *db.Tx) (none Summary, err error) {
		if version, err := tx.Version(); err != nil || version == 0 {
			return none, cmp.Or(err, error(apperr.Conflict("backup_of_nothing")))
		}
		tables, err := tx.Schema()
		if err != nil {
			return none, err
		}
		w, err := NewWriter(out, SiteFile, tx)
		if err != nil {
			return none, err
		}
		for _, t := range tables {
			var lastID int64
			if t.Numbered {
				lastID, err = tx.LastID(t)
			}
			if err != nil {
				return none, err
			}
			if err := w.Table(t, lastID, tx.Records(t, "TRUE")); err != nil {
				return none, err
			}
		}
		return Summary{MadeAt: tx.Now(), Rows: w.Rows}, w.Close()
	})
}

// Save is Take to a file. It replaces an earlier backup, and nothing else.
func Save(ctx context.Context, d *db.DB, path string) (taken Summary, err error) {
	if err := SiteFile.MayReplace(path); err != nil {
		return taken, err
	}
	err = disk.Write(path, func(out io.Writer) (err error) {
		taken, err = Take(ctx, d, out)
		return err
	})
	return taken, err
}
