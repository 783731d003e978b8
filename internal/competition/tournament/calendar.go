package tournament

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// NewCalendarLink gives the actor a secret by which a calendar app reads their fixtures. Any earlier one stops working.
func (s *Service) NewCalendarLink(ctx context.Context, by actor.Actor) (string, error) {
	if err := by.RequirePlayer(actor.Members); err != nil {
		return "", err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) { return auth.NewCalendarLink(tx, by.Player) })
}

// A Calendar is the tournaments of one player.
type Calendar struct {
	Player      id.Player
	Tournaments []View
}

// Calendar reads that of the player whose secret it is given.
func (s *Service) Calendar(ctx context.Context, token string) (Calendar, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (c Calendar, err error) {
		if c.Player, err = auth.CalendarOwner(tx, token); err != nil {
			return c, db.Missing(err, apperr.NotFound("calendar_unknown"))
		}
		c.Tournaments, err = s.entered(tx, actor.Actor{Player: c.Player})
		return c, err
	})
}
