// Package xptotal stores the sum of each player's XP. Package xp changes it, and the prizes of levels follow it.
package xptotal

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
)

// A Total is what a player's awards add up to.
type Total struct {
	Player      id.Player
	XP          leveling.XP
	PeakLevel   int
	RealMatches int
	// Ranked is false for a guest and for a deleted account.
	Ranked bool
}

// Columns reads a Total from xp_totals.
const Columns = `player_id, xp, peak_level, real_matches, ranked`

// Fields is where Columns go.
func (t *Total) Fields() []any {
	return []any{&t.Player, &t.XP, &t.PeakLevel, &t.RealMatches, &t.Ranked}
}

var replace = db.Replacing("player_id", "xp, peak_level, real_matches")

// Store writes totals. Ranked counts only in a player's first.
func Store(tx *db.Tx, totals ...Total) error {
	return db.Insert(tx, `xp_totals (`+Columns+`)`, totals, (*Total).Fields, replace)
}

// Level is the level of a player's stored XP.
func Level(tx *db.Tx, who id.Player) (int, error) {
	level := 1
	_, err := tx.Row(`SELECT level FROM xp_totals WHERE player_id = $1`, who).Find(&level)
	return level, err
}

// Delete removes the total of a player who was merged into another.
func Delete(tx *db.Tx, who id.Player) error {
	return tx.Exec(`DELETE FROM xp_totals WHERE player_id = $1`, who)
}

// Unrank takes a player off the ranking by level.
func Unrank(tx *db.Tx, who id.Player) error {
	return tx.Exec(`UPDATE xp_totals SET ranked = FALSE WHERE player_id = $1`, who)
}
