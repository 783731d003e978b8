package community

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// RequireDeletable refuses an actor who may not delete the community, and a community that cannot be deleted.
func (a Access) RequireDeletable() error {
	switch {
	case a.Role != Owner:
		return apperr.Forbidden("role_required").Nest("Role", Owner.Name())
	case a.IsGameCommunity():
		return ErrGameCommunity
	case a.DiscordServer != "":
		return apperr.Conflict("community_of_server")
	default:
		return nil
	}
}

// deletionTakenOverAfter leaves the caller of a deletion time to do it themselves.
const deletionTakenOverAfter = time.Minute

// Delete hides a community for good, and queues the job that deletes its rows. Its doer is not told of it.
func Delete(tx *db.Tx, community id.Community, doer id.Player) error {
	if err := Hide(tx, community); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM members WHERE community_id = $1 AND player_id = $2`, community, doer); err != nil {
		return err
	}
	return jobs.Queue(tx, DeleteJob, int64(community), tx.Now().Add(deletionTakenOverAfter))
}

// UntoldOfDeletion gives the active members of a hidden community who are no guests.
func UntoldOfDeletion(tx *db.Tx, community id.Community) ([]id.Player, error) {
	return db.Column[id.Player](tx, `
		SELECT player_id FROM members WHERE community_id = $1 AND status = 'active' AND NOT guest
			AND (SELECT hidden FROM communities WHERE id = $1)`, community)
}

// NotifyDeleted tells members that their community is deleted. It deletes their rows, so that none is told twice.
func NotifyDeleted(tx *db.Tx, community id.Community, members []id.Player) error {
	event := notification.Event{Kind: notification.CommunityDeleted}
	if _, err := tx.Row(`SELECT name FROM communities WHERE id = $1`, community).Find(&event.Detail); err != nil {
		return err
	}
	untold, err := db.Column[id.Player](tx, `DELETE FROM members WHERE community_id = $1 AND player_id = ANY($2) RETURNING player_id`,
		community, db.List(members))
	if err != nil {
		return err
	}
	return notification.Send(tx, event, 0, untold...)
}
