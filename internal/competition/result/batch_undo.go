package result

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// DeleteBatch reverses and hides the results of an import, and forgets their
// fingerprints, so that the file can be imported again.
//
// Those that nobody has edited paid nothing and told nobody, and are reversed
// by a few statements and one replay.
func DeleteBatch(tx *db.Tx, b *board.Locked, of id.Import) error {
	const all = ` WHERE board_id = $1 AND import_id = $2 `
	edited, err := db.Column[id.Result](tx, `SELECT id FROM results`+all+`AND revision > 1 ORDER BY id`, b.ID, of)
	if err != nil {
		return err
	}
	if err := CancelByID(tx, b, edited); err != nil {
		return err
	}
	const stillApproved = all + `AND status = 'approved'`
	moments, err := db.All(tx, func(m *standing.Moment) []any { return []any{&m.At, &m.Arrival} },
		`SELECT played_at, arrival FROM results`+stillApproved, b.ID, of)
	if err != nil {
		return err
	}
	by := b.Access.Actor.Sign()
	if err := tx.Exec(`
			INSERT INTO reversals (result_id, revision, at, actor_id, actor_name)
			SELECT id, revision, CAST($3 AS BIGINT), CAST($4 AS BIGINT), CAST($5 AS TEXT) FROM results`+stillApproved,
		b.ID, of, tx.Now(), db.Null(&by.Player), by.Through); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE results SET status = 'cancelled', remark = 'deleted', fingerprint = NULL`+all, b.ID, of); err != nil {
		return err
	}
	return b.Erase(tx, moments...)
}
