package result

import (
	"strconv"

	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// Audit checks that a board's approved results, and no others, are each settled
// once and in its history as they were reported. It counts the results.
func Audit(tx *db.Tx, b board.View, report func(i18n.Message)) (count int, err error) {
	const isGallery = `(SELECT type = 'image' FROM boards WHERE id = $1)`
	// Each query finds the results that break one rule.
	for _, rule := range []struct {
		broken i18n.Message
		query  string
	}{
		{i18n.M("audit.settlements"), `
			SELECT id FROM results r WHERE board_id = $1 AND (CASE status WHEN 'approved' THEN revision ELSE 0 END) <> (
				SELECT COALESCE(SUM(revision), 0) FROM settlements s WHERE s.result_id = r.id AND NOT EXISTS (
					SELECT 1 FROM reversals v WHERE v.result_id = s.result_id AND v.revision = s.revision))`},
		{i18n.M("audit.not_in_history"), `
			SELECT DISTINCT r.id FROM results r CROSS JOIN seats s WHERE r.board_id = $1 AND r.status = 'approved' AND s.result_id = r.id
				AND NOT EXISTS (
					SELECT 1 FROM history h WHERE h.board_id = $1 AND h.played_at = r.played_at AND h.arrival = r.arrival AND h.seat = s.seat
						AND h.result_id = r.id AND h.neutral = r.neutral AND h.player_id = s.player_id AND h.side = s.side AND h.place = s.place
						AND (h.score IS NOT DISTINCT FROM s.score OR ` + isGallery + `) AND h.set_rating IS NULL)`},
		{i18n.M("audit.stray_history"), `
			SELECT DISTINCT COALESCE(h.result_id, 0) FROM history h WHERE h.board_id = $1 AND h.set_rating IS NULL AND NOT EXISTS (
				SELECT 1 FROM results r CROSS JOIN seats s WHERE r.id = h.result_id AND r.board_id = $1 AND r.status = 'approved'
					AND r.played_at = h.played_at AND r.arrival = h.arrival AND s.result_id = r.id AND s.seat = h.seat)`},
		{i18n.M("audit.votes"), `
			SELECT result_id FROM history h WHERE ` + isGallery + ` AND board_id = $1 AND (votes, score) <> (
				SELECT COUNT(*), 1000 * COALESCE(SUM(stars), 0) FROM votes v WHERE v.result_id = h.result_id AND v.player_id <> h.player_id)`},
	} {
		broken, err := db.Column[id.Result](tx, rule.query+` ORDER BY 1`, b.ID)
		if err != nil {
			return 0, err
		}
		for _, result := range broken {
			report(rule.broken.With("Result", strconv.FormatInt(int64(result), 10)))
		}
	}
	err = tx.Row(`SELECT COUNT(*) FROM results WHERE board_id = $1`, b.ID).Scan(&count)
	return count, err
}
