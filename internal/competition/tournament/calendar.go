package tournament

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
)

// NewCalendarLink gives the actor a secret by which a calendar app reads their fixtures. Any earlier one stops working.
func (s *Service) NewCalendarLink(ctx context.Context, by actor.Actor) (string, error) {
	if err := by.RequirePlayer(actor.Members); err != nil {
		return "", err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		token := secret.New()
		return token, tx.Exec(`INSERT INTO calendar_links (player_id, hash) VALUES ($1, $2) `+db.Replacing("player_id", "hash"),
			by.Player, secret.Hash(token))
	})
}

// A Calendar is the tournaments of one player.
type Calendar struct {
	Player      id.Player
	Tournaments []View
}

// Calendar reads that of the player whose secret it is given.
func (s *Service) Calendar(ctx context.Context, token string) (Calendar, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (c Calendar, err error) {
		err = tx.Row(`SELECT id FROM calendar_links JOIN players ON id = player_id WHERE hash = $1 AND NOT suspended`, secret.Hash(token)).
			Scan(&c.Player)
		if err != nil {
			return c, db.Missing(err, apperr.NotFound("calendar_unknown"))
		}
		c.Tournaments, err = s.entered(tx, actor.Actor{Player: c.Player})
		return c, err
	})
}

func deleteCalendarLink(tx *db.Tx, player id.Player) error {
	return tx.Exec(`DELETE FROM calendar_links WHERE player_id = $1`, player)
}
