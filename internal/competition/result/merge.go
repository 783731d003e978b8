package result

import (
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// MergeTask gives one player's seats and payouts to another, who has their history already.
var MergeTask = task.NewKind[mergeSeats]("result.merge")

type mergeSeats struct {
	playerCursor
	Into id.Player
}

// Merge gives one player's results and votes on a community's boards to another.
// It is refused where both sit in a result that is approved or pending.
func Merge(tx *db.Tx, a community.Access, boards []*board.Locked, from, into id.Player) error {
	if err := requireNoSharedResult(tx, boards, from, into); err != nil {
		return err
	}
	for _, b := range boards {
		if err := mergeOnBoard(tx, b, from, into); err != nil {
			return err
		}
	}
	return MergeTask.Start(tx, a, &mergeSeats{playerCursor{Player: from}, into})
}

// requireNoSharedResult also looks at the seats of those who were merged into the two, which a task may have yet to move.
func requireNoSharedResult(tx *db.Tx, boards []*board.Locked, from, into id.Player) error {
	first, err := player.Selves(tx, from)
	if err != nil {
		return err
	}
	second, err := player.Selves(tx, into)
	if err != nil {
		return err
	}
	shared, err := db.All(tx, (*seated).fields, selectSeated+`seats a CROSS JOIN seats b CROSS JOIN results r
		WHERE a.player_id = ANY($1) AND b.result_id = a.result_id AND b.player_id + 0 = ANY($2) AND r.id = a.result_id
		ORDER BY r.id`, db.List(first), db.List(second))
	for _, s := range shared {
		if i := slices.IndexFunc(boards, func(b *board.Locked) bool { return s.standsOrWaits(b.Board) }); i >= 0 {
			return apperr.Conflict("merge_shared_result").With("Result", strconv.FormatInt(int64(s.id), 10)).With("Board", boards[i].Name)
		}
	}
	return err
}

func mergeOnBoard(tx *db.Tx, b *board.Locked, from, into id.Player) error {
	err := tx.Exec(`UPDATE results SET reporter_id = $3 WHERE board_id = $1 AND status = 'pending' AND reporter_id = $2`, b.ID, from, into)
	if err != nil {
		return err
	}
	if err := b.Merge(tx, from, into); err != nil {
		return err
	}
	if b.Type.Gallery() {
		return mergeVotes(tx, b, from, into)
	}
	return b.NotifyRatingChanges(tx, i18n.M("rating.cause.merge"), from, into)
}

func (t *mergeSeats) Step(tx *db.Tx, a community.Access) (bool, error) {
	return t.eachResult(tx, a, func(b board.View, s seated) error {
		r, err := loadOne(tx, s.id)
		if err != nil {
			return err
		}
		if err := r.game(b).MovePlayer(tx, t.Player, t.Into); err != nil {
			return err
		}
		return tx.Exec(`UPDATE seats SET player_id = $3 WHERE result_id = $1 AND player_id = $2`, r.ID, t.Player, t.Into)
	})
}

// mergeVotes keeps the survivor's vote where both voted. It moves the seats itself, since a picture's owner has no vote.
func mergeVotes(tx *db.Tx, b *board.Locked, from, into id.Player) error {
	const onBoard = ` AND (SELECT board_id FROM results WHERE id = result_id) = $1 `
	if err := tx.Exec(`UPDATE seats SET player_id = $3 WHERE player_id = $2`+onBoard, b.ID, from, into); err != nil {
		return err
	}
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
