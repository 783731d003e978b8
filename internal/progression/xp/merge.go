package xp

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// Merge adds one player's XP and cards to another's, before the first points at
// the second. Awards keep their player, so that reversals find them.
func Merge(tx *db.Tx, from, into id.Player) error {
	p, err := Open(tx, joining(from), tx.Now(), []id.Player{from, into})
	if err != nil {
		return err
	}
	giver, mergedInto := p.totals[from], p.totals[into]
	mergedInto.xp += giver.xp
	mergedInto.realMatches += giver.realMatches
	mergedInto.peakLevel = max(mergedInto.peakLevel, giver.peakLevel)
	if err := tx.Exec(`UPDATE cards SET player_id = $2 WHERE player_id = $1`, from, into); err != nil {
		return err
	}
	if err := p.recipient(into).joinDays(tx, from); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM xp_totals WHERE player_id = $1`, from)
}

// Erase takes a player off the ranking. Their awards stay, nameless, because
// their results can still be reversed.
func Erase(tx *db.Tx, player id.Player) error {
	return tx.Exec(`UPDATE xp_totals SET ranked = FALSE WHERE player_id = $1`, player)
}
