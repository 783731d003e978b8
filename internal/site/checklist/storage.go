package checklist

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
)

const megabyte = 1_000_000

// leastFree is what a disk should have left, besides twice the database: room for a long replay and for a backup.
const leastFree = 500 * megabyte

func checkBackups(s settings.Status) Line {
	where := i18n.M("web.backups.folder").With("Folder", absolute(s.Backups.Folder)).Int("Keep", s.Backups.Keep)
	switch {
	case s.Backups.Folder == "":
		return Line{Wrong, i18n.M("web.backups.off")}
	case s.BackupOverdue:
		return Line{Wrong, i18n.M("checklist.backups").Nest("When", i18n.M("web.backups.overdue")).Nest("Where", where)}
	default:
		last := i18n.M("web.backups.last").Nest("Time", i18n.Moment(s.LastBackup))
		return Line{Fine, i18n.M("checklist.backups").Nest("When", last).Nest("Where", where)}
	}
}

func absolute(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return whole
}

// checkDisk looks at the database's disk and at that of the backups, and reports the one with less room.
func checkDisk(database string, backups backup.Schedule) Line {
	folders, needed, fine := []string{"."}, int64(leastFree), i18n.M("checklist.disk.postgres")
	if file, err := os.Stat(database); err == nil {
		folders, needed, fine = []string{filepath.Dir(database)}, leastFree+2*file.Size(), i18n.M("checklist.disk.fine")
	}
	if _, err := os.Stat(backups.Folder); err == nil {
		folders = append(folders, backups.Folder)
	}
	fullest, least := "", int64(math.MaxInt64)
	for _, folder := range folders {
		free, err := disk.Free(folder)
		if err != nil {
			return Line{Wrong, i18n.M("checklist.disk.unknown").With("Folder", absolute(folder)).Nest("Cause", disk.Cause(err))}
		}
		if free < least {
			fullest, least = absolute(folder), free
		}
	}
	line := Line{Fine, fine}
	if least < needed {
		line = Line{Wrong, i18n.M("checklist.disk.low").Int("Needed", int(needed/megabyte))}
	}
	line.Message = line.Message.Int("Free", int(least/megabyte)).With("Folder", fullest)
	return line
}

// Backup writes a new backup of the whole site. It holds everyone's data, so it takes the operator's password.
func (s *Service) Backup(ctx context.Context, by actor.Actor, password string, out io.Writer) error {
	if err := by.RequireOperator(actor.Read); err != nil {
		return err
	}
	if err := s.accounts.Confirm(ctx, by, password); err != nil {
		return err
	}
	_, err := backup.Take(ctx, s.db, out)
	return err
}
