package app

import (
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
)

// newTaskRunner lists every kind of task.
func newTaskRunner(d *db.DB) *task.Runner {
	return task.NewRunner(d,
		admin.WalletsTask, board.SeasonNoticeTask, board.StandingsTask, importer.FinishTask, importer.UndoTask,
		result.CancelAllTask, result.MergeTask, archive.XPTask, lifecycle.GuestsTask, tournament.DisqualifyTask)
}
