package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
)

// NotifyModerators tells the moderators, admins and owners of the event's community.
func NotifyModerators(tx *db.Tx, event notification.Event, doer id.Player) error {
	staff, err := db.Column[id.Player](tx,
		`SELECT player_id FROM members WHERE community_id = $1 AND role <> 'member'`, event.Community)
	if err != nil {
		return err
	}
	return notification.Send(tx, event, doer, staff...)
}
