package referral

import (
	"fmt"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
)

// Merge gives one player's invites to another, before the first points at the
// second. The earlier inviter stays, an invite between the two goes, and what a
// dropped invite paid is taken back.
func Merge(tx *db.Tx, from, into id.Player) error {
	type row struct {
		invitee, inviter id.Player
		paid             bool
	}
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.invitee, &r.inviter, &r.paid} },
		`SELECT invitee_id, inviter_id, paid FROM invites WHERE invitee_id IN ($1, $2) ORDER BY at, invitee_id`, from, into)
	if err != nil {
		return err
	}
	batch, err := xp.NewBatch(tx, xp.Cause{Occasion: fmt.Sprint("merge:", from)}, tx.Now(), []id.Player{from, into})
	if err != nil {
		return err
	}
	kept := false
	for _, r := range rows {
		if !kept && r.inviter != from && r.inviter != into {
			kept = true
			continue
		}
		if err := tx.Exec(`DELETE FROM invites WHERE invitee_id = $1`, r.invitee); err != nil {
			return err
		}
		if r.paid {
			if err := batch.PayInvite(r.invitee, false); err != nil {
				return err
			}
			if err := batch.PayInvite(r.inviter, false); err != nil {
				return err
			}
		}
	}
	_, err = batch.Store()
	if err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE invites SET invitee_id = $2 WHERE invitee_id = $1`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE invites SET inviter_id = $2 WHERE inviter_id = $1`, from, into)
}
