package referral

import (
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
)

// ForecastReversal adds to a log what both sides would lose of each invite that only the reversed results uphold.
func ForecastReversal(tx *db.Tx, reversal *xp.Reversal, log *effect.Log) error {
	invitees, err := reversal.LeftWithoutRealMatch(tx)
	if err != nil {
		return err
	}
	return db.Each(tx, (*inviteRow).fields, func(r inviteRow) {
		log.XP[r.invitee] -= leveling.Invite
		log.XP[r.inviter] -= leveling.Invite
	}, selectInvite+`WHERE invitee_id = ANY($1) AND paid`, db.List(invitees))
}
