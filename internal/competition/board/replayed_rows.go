package board

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// replayedRows are what replays have changed, on any boards. They are stored together, in few statements.
type replayedRows struct {
	// New lines are apart from replaced ones, since SQLite journals every page that an overwrite might touch.
	erased, replaced, inserted []line
	standings                  []versionedStanding
}

type versionedStanding struct {
	board   id.Board
	version int64
	standingRow
}

func (s *versionedStanding) fields() []any {
	return append([]any{s.board, s.version}, s.standingRow.fields()...)
}

func (r *replayedRows) addLines(b Board, s stretch) {
	r.erased = append(r.erased, s.erased...)
	for _, l := range s.lines {
		l.edition = b.editionAt(l.At)
		switch l.effect {
		case unchanged:
		case recomputed:
			r.replaced = append(r.replaced, l)
		case moved:
			r.erased, r.inserted = append(r.erased, l), append(r.inserted, l)
		case added:
			r.inserted = append(r.inserted, l)
		}
	}
}

func (r *replayedRows) addStandings(l *Locked, rows []standingRow) {
	for _, row := range rows {
		r.standings = append(r.standings, versionedStanding{l.ID, l.Version, row})
	}
}

const intoHistory = `history (` + lineColumns + `)`

var (
	replaceLine     = db.Replacing(lineKey, lineOutcome)
	replaceStanding = db.Replacing("board_id, season, entrant_id", "player_id, version, "+stateColumns)
)

func (r *replayedRows) store(tx *db.Tx) error {
	for _, l := range r.erased {
		err := tx.Exec(`DELETE FROM history WHERE (`+lineKey+`) = ($1, $2, $3, $4, $5)`, l.board, l.edition, l.At, l.Arrival, l.number)
		if err != nil {
			return err
		}
	}
	if err := db.Insert(tx, intoHistory, r.replaced, (*line).fields, replaceLine); err != nil {
		return err
	}
	if err := db.Insert(tx, intoHistory, r.inserted, (*line).fields, ""); err != nil {
		return err
	}
	return db.Insert(tx, `standings (board_id, version, `+standingColumns+`)`, r.standings, (*versionedStanding).fields, replaceStanding)
}

func (l *Locked) storeStandings(tx *db.Tx, rows []standingRow) error {
	var r replayedRows
	r.addStandings(l, rows)
	return r.store(tx)
}
