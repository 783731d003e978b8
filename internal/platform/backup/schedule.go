package backup

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
)

const (
	// nameLayout sorts by age. Files of other names are left alone.
	nameLayout = "placar-20060102-150405.backup"
	// lookEvery is also how soon a backup that failed is tried again.
	lookEvery = time.Minute
	// abandoned is how long an unfinished file has gone untouched when it is cleared away.
	abandoned = time.Hour
)

// A Schedule keeps a folder of recent backups. The folder is its only memory,
// so a restart neither skips a backup nor adds one.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
}

// Prepare makes the folder, and refuses one that cannot be written.
func (s Schedule) Prepare() error {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return disk.Unwritten(s.Folder, err)
	}
	probe, err := os.CreateTemp(s.Folder, disk.Partial)
	if err != nil {
		return disk.Unwritten(s.Folder, err)
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}

// Run takes backups as they fall due, until ctx ends.
func (s Schedule) Run(ctx context.Context, d *db.DB, log *slog.Logger) {
	for ctx.Err() == nil {
		if path, err := s.TakeDue(ctx, d); err != nil && ctx.Err() == nil {
			log.Error("the backup failed and will be tried again", "error", err)
		} else if path != "" {
			log.Info("backed up", "file", path)
		}
		select {
		case <-ctx.Done():
		case <-time.After(lookEvery):
		}
	}
}

// TakeDue takes a backup if one is due, and gives its path. The oldest go only
// once it is whole.
func (s Schedule) TakeDue(ctx context.Context, d *db.DB) (string, error) {
	now := d.Now()
	files, err := os.ReadDir(s.Folder)
	if err != nil {
		return "", disk.Unwritten(s.Folder, err)
	}
	var kept []string
	for _, file := range files {
		path := filepath.Join(s.Folder, file.Name())
		// One from the future, of a clock that was wrong, must not put off the next.
		if made, err := time.Parse(nameLayout, file.Name()); err == nil && !made.After(now) {
			if now.Sub(made) < s.Every {
				return "", nil
			}
			kept = append(kept, path)
		}
		if info, err := file.Info(); err == nil && strings.HasPrefix(file.Name(), disk.Partial) && time.Since(info.ModTime()) > abandoned {
			_ = os.Remove(path) // it only takes up room
		}
	}
	path := filepath.Join(s.Folder, now.Format(nameLayout))
	if _, err := Save(ctx, d, path); err != nil {
		return "", err
	}
	for _, old := range kept[:max(0, len(kept)+1-s.Keep)] {
		err = errors.Join(err, os.Remove(old))
	}
	return path, err
}
