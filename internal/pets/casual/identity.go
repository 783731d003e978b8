package casual

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/casualgame"
)

// Merge gives one player's seats to another. Where both sit, the survivor keeps their own.
func Merge(tx *db.Tx, from, into id.Player) error {
	shared, err := db.Column[int64](tx, `
		SELECT table_id FROM casual_seats WHERE player_id = $1 AND table_id IN (SELECT table_id FROM casual_seats
		WHERE player_id = $2)`, from, into)
	if err != nil {
		return err
	}
	if err := unseat(tx, from, shared); err != nil {
		return err
	}
	if err := mergeRuns(tx, from, into); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM lent_teams WHERE player_id = $1`, from); err != nil {
		return err
	}
	return tx.Exec(`UPDATE casual_seats SET player_id = $2 WHERE player_id = $1`, from, into)
}

// Erase takes a player from every table, and forgets their runs and the teams that they lent.
func Erase(tx *db.Tx, who id.Player) error {
	if err := tx.Exec(`DELETE FROM daily_runs WHERE player_id = $1`, who); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM lent_teams WHERE player_id = $1`, who); err != nil {
		return err
	}
	tables, err := db.Column[int64](tx, `SELECT table_id FROM casual_seats WHERE player_id = $1 ORDER BY table_id`, who)
	if err != nil {
		return err
	}
	return unseat(tx, who, tables)
}

// Audit checks that each table which has settled is over, and has a result on the
// Casual board, and that no table which is over still owes someone theirs.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type row struct {
		id                      int64
		game                    casualgame.Table
		settled, found, present bool
	}
	var faulty []int64
	err := db.Each(tx, func(r *row) []any { return []any{&r.id, db.JSON(&r.game), &r.settled, &r.found, &r.present} }, func(r row) {
		if r.settled != r.found || r.settled && !r.game.Over || !r.settled && r.game.Over && r.present {
			faulty = append(faulty, r.id)
		}
	}, `SELECT t.id, t.game, t.result_id IS NOT NULL,
			EXISTS (SELECT 1 FROM results r JOIN boards b ON b.id = r.board_id WHERE r.id = t.result_id AND b.slug = $1),
			EXISTS (SELECT 1 FROM casual_seats s WHERE s.table_id = t.id AND s.player_id IS NOT NULL AND s.missed < $2)
		FROM casual_tables t ORDER BY t.id`, Board().Board, MaxMissed)
	for _, t := range faulty {
		report(0, i18n.M("audit.table").Int("ID", int(t)))
	}
	if err != nil {
		return err
	}
	return auditRuns(tx, report)
}
