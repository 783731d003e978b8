package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
)

// NotifyModerators tells the moderators, admins and owners of the event's community.
func NotifyModerators(tx *db.Tx, event notification.Event, doer id.Player) error {
	return notifyRoles(tx, Moderator, event, doer)
}

// NotifyReferees is NotifyModerators with the referees too.
func NotifyReferees(tx *db.Tx, event notification.Event, doer id.Player) error {
	return notifyRoles(tx, Referee, event, doer)
}

func notifyRoles(tx *db.Tx, least Role, event notification.Event, doer id.Player) error {
	var told []id.Player
	err := db.Each(tx, func(m *Member) []any { return []any{&m.ID, &m.Role} }, func(m Member) {
		if m.Role.AtLeast(least) {
			told = append(told, m.ID)
		}
	}, `SELECT player_id, role FROM members WHERE community_id = $1 AND role <> 'member'`, event.Community)
	if err != nil {
		return err
	}
	return notification.Send(tx, event, doer, told...)
}
