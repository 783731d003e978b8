// Package inbox shows players their notifications, with the present names of what each is about.
package inbox

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/pagination"
)

// Service holds the operations on inboxes.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

const selectNotifications = `
	SELECT ` + notification.Columns + `, c.slug, c.name,
		(SELECT b.name FROM results r JOIN boards b ON b.id = r.board_id WHERE r.id = n.result_id),
		(SELECT nickname FROM players WHERE id = n.other_id)
	FROM notices n LEFT JOIN communities c ON c.id = n.community_id `

func fields(n *notification.Notification) []any {
	return append(n.Fields(), db.Null(&n.CommunitySlug), db.Null(&n.CommunityName), db.Null(&n.BoardName), db.Null(&n.OtherName))
}

// List reads the actor's inbox, the newest first.
func (s *Service) List(
	ctx context.Context, by actor.Actor, request pagination.Request,
) (pagination.Of[notification.Notification], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[notification.Notification], err error) {
		if err := by.RequirePlayer(actor.Read); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		found, err := db.All(tx, fields, selectNotifications+`
			WHERE n.player_id = $1 AND c.hidden IS NOT TRUE ORDER BY n.id DESC LIMIT $2 OFFSET $3`,
			by.Player, request.Limit+1, request.Offset)
		return pagination.Cut(request, found), err
	})
}

// MarkSeen marks the actor's notifications up to and including one, so that any that
// came since they looked stay unseen.
func (s *Service) MarkSeen(ctx context.Context, by actor.Actor, through int64) error {
	if err := by.RequirePlayer(actor.Members); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return notification.MarkSeen(tx, by.Player, through) })
}

// Relay gives the handler of notification.RelayJob. It skips a player who has closed their direct messages.
func (s *Service) Relay(sender guild.Sender) jobs.Handler {
	return func(ctx context.Context, key int64) error {
		var to player.Player
		n, err := db.Read(ctx, s.db, func(tx *db.Tx) (n notification.Notification, err error) {
			found, err := tx.Row(selectNotifications+`WHERE n.id = $1`, key).Find(fields(&n)...)
			if found {
				to, err = player.ByID(tx, n.To)
			}
			return n, err
		})
		if err != nil || to.MessagedIn == "" {
			return err
		}
		if err := sender.DirectMessage(ctx, to, n); !guild.IsPermanent(err) {
			return err
		}
		return nil
	}
}
