package settings

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/backup"
)

// Status is what the operator should know about the safety of the site's data.
type Status struct {
	OutgoingHeld bool
	// Backups is zero on a server that takes none.
	Backups backup.Schedule
	// LastBackup is zero if the folder has none.
	LastBackup time.Time
	// BackupOverdue reports that one should have been taken by now.
	BackupOverdue bool
}

// backupGrace is how long a backup that has fallen due may take.
const backupGrace = time.Hour

// Status reads the status of a server that takes backups by a schedule.
func (s *Service) Status(ctx context.Context, by actor.Actor, schedule backup.Schedule) (Status, error) {
	if err := by.RequireOperator(actor.Read); err != nil {
		return Status{}, err
	}
	held, err := s.OutgoingHeld(ctx)
	status, now := Status{OutgoingHeld: held, Backups: schedule}, s.db.Now()
	if schedule.Folder != "" {
		if taken := schedule.Taken(now); len(taken) > 0 {
			status.LastBackup = taken[len(taken)-1]
		}
		status.BackupOverdue = now.Sub(status.LastBackup) > schedule.Every+backupGrace
	}
	return status, err
}
