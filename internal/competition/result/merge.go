package result

import (
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// Merge gives one player's results and votes on a board to another, and lists those results.
// It is refused where both sit in a result that is approved or pending.
func Merge(tx *db.Tx, b *board.Locked, from, into id.Player) ([]id.Result, error) {
	var shared id.Result
	found, err := tx.Row(`
		SELECT r.id FROM seats a CROSS JOIN seats b CROSS JOIN results r
		WHERE a.player_id = $2 AND b.player_id = $3 AND b.result_id = a.result_id
			AND r.id = a.result_id AND r.board_id = $1 AND r.status IN ('pending', 'approved')
		ORDER BY a.result_id LIMIT 1`, b.ID, from, into).Find(&shared)
	if err != nil {
		return nil, err
	}
	if found {
		return nil, apperr.Conflict("merge_shared_result").With("Result", strconv.FormatInt(int64(shared), 10)).With("Board", b.Name)
	}
	moved, err := db.Column[id.Result](tx, `
		UPDATE seats SET player_id = $3 WHERE player_id = $2 AND (SELECT board_id FROM results WHERE id = result_id) = $1
		RETURNING result_id`, b.ID, from, into)
	if err != nil {
		return nil, err
	}
	if err := tx.Exec(`UPDATE results SET reporter_id = $3 WHERE board_id = $1 AND status = 'pending' AND reporter_id = $2`,
		b.ID, from, into); err != nil {
		return nil, err
	}
	if err := b.Merge(tx, from, into); err != nil {
		return nil, err
	}
	if b.Type.Gallery() {
		return moved, mergeVotes(tx, b, from, into)
	}
	return moved, b.NotifyRatingChanges(tx, i18n.M("rating.cause.merge"), from, into)
}

// mergeVotes keeps the survivor's vote where both voted.
func mergeVotes(tx *db.Tx, b *board.Locked, from, into id.Player) error {
	const onBoard = ` AND (SELECT board_id FROM results WHERE id = result_id) = $1 `
	err := tx.Exec(`INSERT INTO votes (result_id, player_id, stars) SELECT result_id, $3, stars FROM votes WHERE player_id = $2`+
		onBoard+`ON CONFLICT DO NOTHING`,
		b.ID, from, into)
	if err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM votes WHERE player_id = $2`+onBoard, b.ID, from); err != nil {
		return err
	}
	voted, err := db.Column[id.Result](tx, `SELECT result_id FROM votes WHERE player_id = $2`+onBoard, b.ID, into)
	if err != nil {
		return err
	}
	results, err := load(tx, voted)
	if err != nil {
		return err
	}
	for _, r := range results {
		if r.Status == Approved {
			if err := recount(tx, b, r); err != nil {
				return err
			}
		}
	}
	return nil
}
