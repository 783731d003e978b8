package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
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

// NotifyMembers tells every active member but the actor.
func NotifyMembers(tx *db.Tx, a Access, event notification.Event) error {
	members, err := db.Column[id.Player](tx,
		`SELECT player_id FROM members WHERE community_id = $1 AND status = 'active' AND NOT guest`, a.ID)
	if err != nil {
		return err
	}
	return notification.Send(tx, event, a.Actor.Player, members...)
}
