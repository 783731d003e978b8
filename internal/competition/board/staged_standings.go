package board

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// StandingsTask moves the standings of an edition that was published into place.
var StandingsTask = task.NewKind[stagedStandings]("board.standings")

type stagedStandings struct {
	Board   id.Board
	Edition int64
	Notice  ratingNotice
}

var replaceStaged = db.Replacing("board_id, edition, season, entrant_id", "player_id, "+stateColumns)

func (e *Edition) stage(tx *db.Tx, rows []standingRow) error {
	return db.Insert(tx, `staged_standings (board_id, edition, `+standingColumns+`)`, rows, func(row *standingRow) []any {
		return append([]any{e.board.ID, e.number}, row.fields()...)
	}, replaceStaged)
}

// takeStaged deletes and gives the first of an edition's standings.
func takeStaged(tx *db.Tx, board id.Board, edition int64, limit int) ([]standingRow, error) {
	const staged = ` FROM staged_standings WHERE board_id = $1 AND edition = $2 `
	rows, err := db.All(tx, (*standingRow).fields, `SELECT `+standingColumns+staged+`ORDER BY season, entrant_id LIMIT $3`,
		board, edition, limit)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	last := rows[len(rows)-1]
	return rows, tx.Exec(`DELETE`+staged+`AND (season, entrant_id) <= ($3, $4)`, board, edition, last.state.Season, last.entrant)
}

func (t *stagedStandings) Step(tx *db.Tx, a community.Access) (bool, error) {
	l, err := LockForTask(tx, a, t.Board)
	if err != nil {
		return false, err
	}
	limit := max(1, tx.ChunkRows()/4)
	rows, err := takeStaged(tx, t.Board, t.Edition, limit)
	if err != nil {
		return false, err
	}
	if t.Notice.Cause.ID != "" {
		if err := l.noteRatingChanges(tx, rows); err != nil {
			return false, err
		}
	}
	if err := l.storeStandings(tx, rows); err != nil {
		return false, err
	}
	return len(rows) < limit, l.NotifyRatingChanges(tx, t.Notice.Cause, t.Notice.Told...)
}
