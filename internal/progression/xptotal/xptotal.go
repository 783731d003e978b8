// Package xptotal stores the sum of each player's XP. Package xp changes it, and the prizes of levels follow it.
package xptotal

import (
	"github.com/placar/placar/internal/core/effect"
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
	if err := logChanges(tx, totals...); err != nil {
		return err
	}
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

// XP gives the stored XP of some players.
func XP(tx *db.Tx, players []id.Player) (map[id.Player]leveling.XP, error) {
	stored := map[id.Player]leveling.XP{}
	err := db.Each(tx, (*Total).Fields, func(t Total) { stored[t.Player] = t.XP },
		`SELECT `+Columns+` FROM xp_totals WHERE player_id = ANY($1)`, db.List(players))
	return stored, err
}

// logChanges tells a preview how totals differ from those that they are about to replace.
func logChanges(tx *db.Tx, totals ...Total) error {
	log := effect.Of(tx)
	if log == nil {
		return nil
	}
	for _, t := range totals {
		stored, err := XP(tx, []id.Player{t.Player})
		if err != nil {
			return err
		}
		log.XP[t.Player] += t.XP - stored[t.Player]
	}
	return nil
}
