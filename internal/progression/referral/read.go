package referral

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// PaidPlayers names both players of each invite that has paid.
func PaidPlayers(tx *db.Tx) ([]id.Player, error) {
	return db.Column[id.Player](tx, `SELECT invitee_id FROM invites WHERE paid UNION ALL SELECT inviter_id FROM invites WHERE paid`)
}

// InviterName is the nickname of whoever invited a player, or empty.
func InviterName(tx *db.Tx, invitee id.Player) (nickname string, err error) {
	_, err = tx.Row(`SELECT p.nickname FROM invites i JOIN players p ON p.id = i.inviter_id WHERE i.invitee_id = $1`, invitee).
		Find(db.Null(&nickname))
	return nickname, err
}
