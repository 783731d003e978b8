package result

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A seated is a result in which some player sat.
type seated struct {
	id     id.Result
	board  id.Board
	status Status
	standing.Moment
}

const selectSeated = `SELECT r.id, r.board_id, r.status, r.played_at, r.arrival FROM `

func (s *seated) fields() []any { return []any{&s.id, &s.board, &s.status, &s.At, &s.Arrival} }

// standsOrWaits reports whether the result is approved or pending on a board, for all to see.
func (s seated) standsOrWaits(b board.Board) bool {
	return s.board == b.ID && (s.status == Approved || s.status == Pending) && !b.Hidden.Contains(s.Arrival)
}

// A playerCursor takes a task through a player's results, in any community.
type playerCursor struct {
	Player id.Player
	After  id.Result
}

// rowsPerResult is about how many rows are changed in taking a result back, or in giving it to another player.
const rowsPerResult = 128

// next gives the player's next few results, and whether they are the last.
func (c *playerCursor) next(tx *db.Tx) (found []seated, done bool, err error) {
	limit := max(1, tx.ChunkRows()/rowsPerResult)
	found, err = db.All(tx, (*seated).fields, selectSeated+`seats s CROSS JOIN results r
		WHERE s.player_id = $1 AND s.result_id > $2 AND r.id = s.result_id ORDER BY s.result_id LIMIT $3`, c.Player, c.After, limit)
	if len(found) > 0 {
		c.After = found[len(found)-1].id
	}
	return found, len(found) < limit, err
}

// eachResult visits those of the player's next results that are on a community's boards.
func (c *playerCursor) eachResult(tx *db.Tx, a community.Access, visit func(board.View, seated) error) (done bool, err error) {
	found, done, err := c.next(tx)
	if err != nil || len(found) == 0 {
		return done, err
	}
	boards, err := board.All(tx, a)
	if err != nil {
		return false, err
	}
	for _, s := range found {
		if i := slices.IndexFunc(boards, func(b board.View) bool { return b.ID == s.board }); i >= 0 {
			if err := visit(boards[i], s); err != nil {
				return false, err
			}
		}
	}
	return done, nil
}

func loadOne(tx *db.Tx, result id.Result) (*Result, error) {
	results, err := load(tx, []id.Result{result})
	if err != nil {
		return nil, err
	}
	return results[0], nil
}
