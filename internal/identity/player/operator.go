package player

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
)

// HasOperator reports whether anyone can sign in as the operator.
func HasOperator(tx *db.Tx) (bool, error) {
	var first id.Player
	return tx.Row(`SELECT id FROM players WHERE operator LIMIT 1`).Find(&first)
}

// MakeOperator makes a player an operator.
func MakeOperator(tx *db.Tx, player id.Player) error {
	return tx.Exec(`UPDATE players SET operator = TRUE, suspended = FALSE WHERE id = $1`, player)
}

// List gives the operator the players whose nickname holds some text, the newest first.
func (s *Service) List(ctx context.Context, by actor.Actor, search string,
	request pagination.Request) (pagination.Of[Player], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Player], err error) {
		if err := by.RequireOperator(actor.Read); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		players, err := db.All(tx, (*Player).fields, selectPlayer+`
			WHERE nickname IS NOT NULL AND LOWER(nickname) LIKE $1 ESCAPE '\' ORDER BY id DESC LIMIT $2 OFFSET $3`,
			text.Containing(search), request.Limit+1, request.Offset)
		return pagination.Cut(request, players), err
	})
}

// SetSuspended suspends a player, or lets them back.
func SetSuspended(tx *db.Tx, p Player, suspended bool) (Player, error) {
	if p.Operator {
		return p, apperr.Conflict("operator_unsuspendable")
	}
	p.Suspended = suspended
	return p, tx.Exec(`UPDATE players SET suspended = $2 WHERE id = $1`, p.ID, suspended)
}
