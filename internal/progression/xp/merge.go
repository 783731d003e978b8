package xp

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
)

// Merge adds one player's XP and cards to another's, before the first points at
// the second. Awards keep their player, so that reversals find them.
func Merge(tx *db.Tx, from, into id.Player) error {
	batch, err := NewBatch(tx, mergeCause(from), tx.Now(), []id.Player{from, into})
	if err != nil {
		return err
	}
	giver, mergedInto := batch.totals.byHolder[from], batch.totals.byHolder[into]
	mergedInto.XP += giver.XP
	mergedInto.RealMatches += giver.RealMatches
	mergedInto.PeakLevel = max(mergedInto.PeakLevel, giver.PeakLevel)
	if err := tx.Exec(`UPDATE cards SET player_id = $2 WHERE player_id = $1`, from, into); err != nil {
		return err
	}
	if err := batch.recipient(into).mergeDays(tx, from); err != nil {
		return err
	}
	return xptotal.Delete(tx, from)
}

// Erase takes a player off the ranking. Their awards stay, nameless, because
// their results can still be reversed.
func Erase(tx *db.Tx, player id.Player) error {
	return xptotal.Unrank(tx, player)
}
