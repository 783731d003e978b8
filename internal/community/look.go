package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/cosmetic"
)

// SetLook stores the emoji and the colour that a member wears.
func SetLook(tx *db.Tx, in id.Community, who id.Player, l cosmetic.Look) error {
	if err := markChanged(tx, in, who); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO looks (community_id, player_id, emoji, color) VALUES ($1, $2, $3, $4) `+
		db.Replacing("community_id, player_id", "emoji, color"), in, who, l.Emoji, l.Color)
}

// RaisePrestige stores a member's prestige level, unless theirs is higher.
func RaisePrestige(tx *db.Tx, in id.Community, who id.Player, level int) error {
	if err := markChanged(tx, in, who); err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO looks (community_id, player_id, prestige) VALUES ($1, $2, $3)
		ON CONFLICT (community_id, player_id) DO UPDATE SET prestige = $3 WHERE looks.prestige < $3`, in, who, level)
}

// DeleteLook removes a member's emoji, colour and prestige.
func DeleteLook(tx *db.Tx, in id.Community, who id.Player) error {
	if err := markChanged(tx, in, who); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM looks WHERE community_id = $1 AND player_id = $2`, in, who)
}
