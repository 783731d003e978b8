package backup

import (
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
	// checkEvery is also how soon a backup that failed is tried again.
	checkEvery = time.Minute
)

// A Schedule keeps a folder of recent backups. The folder is its only memory,
// so a restart neither skips a backup nor adds one.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
}

// DefaultFolder is beside a SQLite file, and for PostgreSQL in the working directory.
func DefaultFolder(location string) string {
	if db.IsPostgres(location) {
		return "placar-backups"
	}
	return strings.TrimSuffix(location, ".db") + "-backups"
}

// Prepare makes the folder, and refuses one that cannot be written.
func (s Schedule) Prepare() error {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return disk.Unwritten(s.Folder, err)
	}
	scratch, err := disk.NewScratch(s.Folder)
	if err != nil {
		return disk.Unwritten(s.Folder, err)
	}
	scratch.Remove()
	return nil
}

// SaveBeforeUpgrade takes a backup under a name that no Schedule deletes, and gives its path.
func SaveBeforeUpgrade(ctx context.Context, d *db.DB, folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", disk.Unwritten(folder, err)
	}
	path := filepath.Join(folder, d.Now().Format("before-upgrade-20060102-150405.backup"))
	_, err := Save(ctx, d, path)
	return path, err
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
		case <-time.After(checkEvery):
		}
	}
}

// Taken lists when each backup in the folder was taken, the oldest first. It leaves
// out any from the future, of a clock that was wrong, which must not put off the next.
func (s Schedule) Taken(now time.Time) (times []time.Time) {
	files, _ := os.ReadDir(s.Folder) // an unreadable folder has none, and taking one says why
	for _, file := range files {
		if at, err := time.Parse(nameLayout, file.Name()); err == nil && !at.After(now) {
			times = append(times, at)
		}
	}
	return times
}

func (s Schedule) path(at time.Time) string { return filepath.Join(s.Folder, at.Format(nameLayout)) }

// TakeDue takes a backup if one is due, and gives its path. The oldest go only
// once it is whole.
func (s Schedule) TakeDue(ctx context.Context, d *db.DB) (string, error) {
	disk.RemoveAbandoned(s.Folder)
	now := d.Now()
	taken := s.Taken(now)
	if len(taken) > 0 && now.Sub(taken[len(taken)-1]) < s.Every {
		return "", nil
	}
	if err := s.Prepare(); err != nil {
		return "", err
	}
	if _, err := Save(ctx, d, s.path(now)); err != nil {
		return "", err
	}
	var err error
	for _, old := range taken[:max(0, len(taken)+1-s.Keep)] {
		err = errors.Join(err, os.Remove(s.path(old)))
	}
	return s.path(now), err
}
