package collection

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// GrantPacks gives a player packs that were paid for, or with a negative count takes them back.
func GrantPacks(tx *db.Tx, owner id.Player, packs int) error {
	if packs == 0 {
		return nil
	}
	return tx.Exec(`INSERT INTO bought_packs (player_id, packs) VALUES ($1, $2)
		ON CONFLICT (player_id) DO UPDATE SET packs = bought_packs.packs + $2`, owner, packs)
}

// useFreePack takes one that was paid for, and else one that a milestone earned.
func useFreePack(tx *db.Tx, owner id.Player) error {
	if bought, err := tx.Changed(`UPDATE bought_packs SET packs = packs - 1 WHERE player_id = $1 AND packs > 0`, owner); bought ||
		err != nil {
		return err
	}
	return tx.Exec(`UPDATE collectors SET prize_packs = prize_packs + 1 WHERE player_id = $1`, owner)
}

func mergeBoughtPacks(tx *db.Tx, from, into id.Player) error {
	var packs int
	_, err := tx.Row(`DELETE FROM bought_packs WHERE player_id = $1 RETURNING packs`, from).Find(&packs)
	if err != nil {
		return err
	}
	return GrantPacks(tx, into, packs)
}
