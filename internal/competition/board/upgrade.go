package board

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// ReplayDue replays each board that a migration has marked, because a rule of its
// ratings was corrected. Receipts and payouts stay as they are. Each board is one
// operation, so a start that is interrupted leaves the rest marked for the next.
func ReplayDue(ctx context.Context, d *db.DB) error {
	due, err := db.Read(ctx, d, func(tx *db.Tx) ([]id.Board, error) {
		return db.Column[id.Board](tx, `SELECT id FROM boards WHERE replay_due ORDER BY id`)
	})
	if err != nil {
		return err
	}
	for _, board := range due {
		if err := db.Do(ctx, d, func(tx *db.Tx) error { return replayDue(tx, board) }); err != nil {
			return err
		}
	}
	return nil
}

func replayDue(tx *db.Tx, board id.Board) error {
	l, err := LockByID(tx, actor.Timer(), board, community.ManageBoards)
	if err != nil {
		return err
	}
	// Another server may have done it meanwhile.
	due, err := tx.Changed(`
		UPDATE boards SET replay_due = FALSE, rules_version = version WHERE id = $1 AND replay_due`, board)
	if err != nil || !due {
		return err
	}
	if err := l.apply(tx, change{from: beginning, rules: true}); err != nil {
		return err
	}
	if err := l.NotifyRatingChanges(tx, i18n.M("rating.cause.upgrade")); err != nil {
		return err
	}
	return l.Log(tx, community.Event{Action: "board_replayed"})
}
